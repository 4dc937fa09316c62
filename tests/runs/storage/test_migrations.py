import json

import pytest

import belote_sim
from belote_sim.runs.storage.migrations import stage_key, upgraded_manifest
from tests.support import ROOT

RUNS = ROOT / "tests/released/0.1.0/runs"


def test_a_role_that_was_filled_in_is_spelled_out():
    stored = json.loads((RUNS / "hands/run.json").read_text())
    stored["arguments"] |= {"teams": ["heuristic"], "against": "folk"}
    arguments = upgraded_manifest(stored)["arguments"]
    assert (arguments["teams"], arguments["against"]) == (["points+heuristic"], "folk+heuristic")
    assert arguments["repeat_with"] == ["ffb"]


@pytest.mark.parametrize(
    ("title", "key"),
    [
        ("0 deals ", "0 main"),
        ("1 worlds ", "1 main"),
        ("0 deals of step 2 1000", "0 step 2 1000"),
        ("0 deals with folk + greedy ", "0 repeat folk + greedy"),
        ("0 worlds of deal 3 12", "0 review 3 12"),
    ],
)
def test_a_stage_that_was_named_by_its_title_gets_its_key(title, key):
    assert stage_key(title, checkpoint_format=1) == key


def test_a_review_gets_its_tricks_from_its_cards():
    deal = belote_sim.load(RUNS / "review").reviews[0]
    assert [card for trick in deal.tricks for card in trick.cards] == [c.card for c in deal.cards]
    assert deal.tricks[0].winner == deal.tricks[1].leader


def test_a_sweep_gets_its_conditions_and_its_best_point_under_each():
    of_rules, of_values = belote_sim.load(RUNS / "sweep-rules"), belote_sim.load(RUNS / "sweep")
    assert of_rules.vary_conditions == ["rules.tie"]
    (best,) = of_values.best_by
    assert (best.params, best.margin) == (of_values.best.params, of_values.best.margin)
    assert "best_by" not in of_values.to_json()
