import shutil

import pytest

import belote_sim
from tests.support import ROOT
from tests.support.studies import SMALL


def test_a_sweep_of_a_rule_says_what_changed_on_the_same_deals():
    result = belote_sim.sweep("points", vary="rules.declarations=false,true", **SMALL)
    before, after = (
        belote_sim.compare("points", "points", rules=rules, keep_deals=True, **SMALL).kept_deals
        for rules in ("classic", "classic:declarations=true")
    )
    (change,), (first, second) = result.changes, result.points
    scores = ["score_ns", "score_ew"]
    differing = (before[scores] != after[scores]).any(axis=1).mean()
    assert change.differing_rate.value == pytest.approx(differing)
    assert change.score.value == pytest.approx(second.score.value - first.score.value)
    assert change.made_rate.value == pytest.approx(second.made_rate.value - first.made_rate.value)
    # Between like teams each contract is the team's once, so the plain paired error applies.
    taken = before.taker.notna() & (before.swapped == 0)
    gaps = after.made[taken].astype(int) - before.made[taken].astype(int)
    reach = change.made_rate.high - change.made_rate.value
    assert reach == pytest.approx(1.96 * gaps.sem(), rel=0.02)
    assert result.best_by == []
    assert "If instead sequences and fours are declared" in result.finding
    assert not {"best", "Margin"} & set(str(result).split())


def test_a_rule_that_changes_no_deal_says_so():
    result = belote_sim.sweep("points", vary="rules.target=501,1000", **SMALL)
    assert result.finding.endswith("a match goes to 1,000, no deal is scored differently.")


def test_a_sweep_of_a_rule_from_the_first_release_can_be_extended(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    folder = shutil.copytree(ROOT / "tests/released/0.1.0/runs/sweep-rules", tmp_path / "run")
    sweep = {"vary": "rules.tie=fails,made", "deals": 300, "seed": 1}
    went_on = belote_sim.sweep("points+heuristic", out=folder, **sweep)
    assert went_on == belote_sim.sweep("points+heuristic", **sweep)
