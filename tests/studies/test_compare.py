import json
from functools import partial

import numpy as np
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.commands.reports import command_line
from reference import referee
from tests.support import write
from tests.support.bots import version


def test_a_comparison_is_the_mean_of_each_deal_played_both_ways(tmp_path):
    arguments = {"deals": 4000, "seed": 1, "keep_deals": True}
    home = belote_sim.simulate("points", "folk+greedy", **arguments).kept_deals.margin
    away = -belote_sim.simulate("folk+greedy", "points", **arguments).kept_deals.margin
    file = tmp_path / "most.jsonl"
    result = belote_sim.compare("points", "folk+greedy", differences=file, top=3, **arguments)
    pairs = (home + away) / 2
    assert result.margin.value == pytest.approx(pairs.mean())
    assert result.margin.high - result.margin.value == pytest.approx(1.96 * pairs.sem(), rel=0.01)
    assert result.variance_saved == pytest.approx(
        1 - 2 * pairs.var() / np.var([*home, *away], ddof=1)
    )
    assert result.differing_deals == (pairs != 0).sum()
    assert sum(part.value for part in result.sources.values()) == pytest.approx(result.margin.value)
    assert list(result.kept_deals.query("swapped == 1").margin) == list(-away)

    most = list(pairs.abs().sort_values(ascending=False, kind="stable").index[:3])
    assert list(result.differences.deal) == most
    written = [referee.judge(json.loads(line))["score"] for line in file.open()]
    assert [s["NS"] - s["EW"] for s in written] == [m for n in most for m in (home[n], -away[n])]


def test_the_margin_is_traced_to_the_part_of_the_game_that_differs():
    from tests.support import shipped

    heuristic, greedy = shipped("player", "heuristic"), shipped("player", "greedy")

    @belote_sim.player
    def only_defends_well(view):
        return greedy(view) if view.we_took else heuristic(view, True, True, True)

    sources = belote_sim.compare(only_defends_well, "greedy", deals="50k", seed=1).sources
    assert sources.in_defence.low > 1
    assert (sources.as_taker.value, sources.bid_differently.value) == (0, 0)
    sources = belote_sim.compare("points", "folk", deals="50k", seed=1).sources
    assert (sources.as_taker.value, sources.in_defence.value) == (0, 0)


def test_teams_that_never_differ_are_reported_as_such():
    result = belote_sim.compare("points", "points+heuristic", until_decided=True, seed=1)
    assert (result.verdict, result.differing_deals, result.match_win.value) == ("undecided", 0, 0.5)
    assert "never differed" in result.finding


def test_undecided_says_where_the_difference_may_lie_and_what_would_tell():
    result = belote_sim.compare("random", "random:salt=1", deals=2000, seed=1)
    assert result.verdict == "undecided"
    assert "not the same as equal" in result.finding
    assert f"{result.more_deals_needed:,} more deals" in result.finding


def test_a_clear_difference_stops_early_and_a_precision_is_reached():
    decided = belote_sim.compare("random", "points", until_decided=True, deals="1G", seed=1)
    assert (decided.verdict, decided.stopped_early) == ("b", True)
    assert decided.deals < 1000
    precise = belote_sim.compare("heuristic", "greedy", precision=0.4, seed=1).margin
    assert 0.35 < precise.high - precise.value <= 0.4
    assert "cap" in str(belote_sim.compare("heuristic", "greedy", precision=0.01, deals=500))


@pytest.mark.parametrize("change", [{"high": 1}, {"weights": 1}, {}])
def test_two_versions_that_differ_only_in_a_helper_or_in_weights_are_told_apart(tmp_path, change):
    load = [f"old={version(tmp_path / 'old')}", f"new={version(tmp_path / 'new', **change)}"]
    result = belote_sim.compare(
        "new.bot", "old.bot", load=load, deals=200, seed=1, workers=1, out=tmp_path / "out"
    )
    assert bool(result.differing_deals) == bool(change)
    assert (tmp_path / "old/loads.log").read_text() == "x"
    assert (
        belote_sim.compare("new.bot", "old.bot", load=load, deals=200, seed=1, workers=2) == result
    )
    write(tmp_path / "old/weights.txt", "7")
    with pytest.raises(InputError, match=r"player old\.bot \(its source or data\) has changed"):
        belote_sim.compare("new.bot", "old.bot", load=load, deals=200, out=tmp_path / "out")


def test_against_a_third_team_the_margin_is_the_paired_difference():
    run = {"deals": 3000, "seed": 1}
    both = belote_sim.compare(
        "points", "points:threshold=50", against="folk", keep_deals=True, **run
    )
    alone = [
        belote_sim.compare(team, "folk", **run).margin for team in ("points", "points:threshold=50")
    ]
    assert [both.a.margin, both.b.margin] == alone
    kept = both.kept_deals
    gaps = (kept.margin * (1 - 2 * kept.swapped) * (1 - 2 * kept.is_b)).groupby(kept.deal).sum() / 2
    assert both.margin.value == pytest.approx(gaps.mean())
    assert both.margin.high - both.margin.value == pytest.approx(1.96 * gaps.sem(), rel=0.02)


def test_a_source_of_nothing_is_left_out_of_a_comparisons_page():
    bidding = belote_sim.compare("points", "folk", deals=2000, seed=1)
    assert "Where the margin comes from" not in str(bidding)
    assert len(bidding.plot("sources").axes[0].get_yticklabels()) == 1
    play = str(belote_sim.compare("heuristic", "greedy", deals=2000, seed=1))
    assert "Card play as taker" in play and "Deals bid differently" not in play


def test_a_comparison_that_grows_after_it_was_seen_is_judged_by_the_wider_interval(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    compare = partial(belote_sim.compare, "random", "random:salt=1", seed=1, top=0)
    first = compare(deals=300, out=tmp_path)
    assert compare(deals=300, out=tmp_path).interval == first.interval == "fixed"
    longer, plain = compare(deals=900, out=tmp_path), compare(deals=900)
    assert longer.interval == "any_time"
    assert longer.margin.value == plain.margin.value
    assert longer.margin.high > plain.margin.high
    assert longer == compare(deals=900, out=tmp_path) == compare(deals=900, extended=True)
    assert "--extended" in command_line(longer._run.manifest)
    assert compare(deals=900, out=tmp_path, overwrite=True) == plain


def test_the_differences_can_be_the_losses_alone():
    options = {"deals": 300, "seed": 1, "workers": 1, "top": 300}
    both, lost = (
        belote_sim.compare("heuristic", "greedy", losses=losses, **options)
        for losses in (False, True)
    )
    gaps = both.differences.margin_as_ns + both.differences.margin_as_ew
    assert lost.differences.deal.tolist() == both.differences.deal[gaps < 0].tolist() != []
    assert (lost.margin, lost.differing_deals) == (both.margin, both.differing_deals)
