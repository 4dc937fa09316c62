"""`expert`, `learned` and `search` are as strong as the manual says, and can be trained again."""

from dataclasses import replace

import numpy as np
import pytest

import belote_sim
from belote_sim import network
from reference.dealing import records
from tests.support import ROOT
from training.reference import Recipe, train

OLD = f"old={ROOT / 'tests/released/0.1.0/old_network/learned.py'}"
BLIND = "expert:watch_score=false"


def margin(a, b, **options):
    return belote_sim.compare(a, b, seed=9, top=0, **options).margin


def test_expert_bids_alike_outside_matches_whether_or_not_it_watches_the_score():
    assert records("expert", "points", deals=500) == records(BLIND, "points", deals=500)


def test_expert_ignores_the_target_in_a_match_of_a_set_length():
    run = {"matches": 300, "seed": 9, "rules": "classic:length=6"}
    rates = [belote_sim.match(team, "points", **run).a.win_rate for team in ("expert", BLIND)]
    assert rates[0] == rates[1]


@pytest.mark.slow
def test_watching_the_score_wins_matches():
    result = belote_sim.match("expert+learned", f"{BLIND}+learned", matches="100k", seed=9)
    assert result.a.win_rate.low > 0.5


def test_expert_bids_better_than_tuned_for_learned():
    assert margin("expert+learned", "tuned+learned", deals="300k").low > 0


@pytest.mark.slow
def test_learned_and_search_beat_the_network_of_the_first_release():
    assert margin("learned", "old.learned", deals="60k", load=OLD).low > 0
    assert margin("search:worlds=64", "old.learned", deals=1500, load=OLD).low > 2


def test_search_takes_the_parameters_of_the_first_release():
    old_form = "search:worlds=4,tricks=3,prior=2,trick_points=true,trust_bids=false"
    assert records(old_form, "greedy", deals=30) != records("learned", "greedy", deals=30)
    assert records("search:tricks=0", "greedy", deals=30) == records("learned", "greedy", deals=30)


@pytest.mark.slow
def test_a_tiny_training_learns_and_goes_on_from_where_it_stopped(tmp_path):
    recipe = replace(
        Recipe(),
        stages=2,
        stages_of_polish=(1, 1),
        stages_with_heuristic=1,
        rounds_a_stage=2,
        lessons_a_round=2,
        bidding_after=(),
        deals_a_last_bidding_step=3000,
        deals_a_boldness=500,
        deals_a_check=100,
    )
    results = ["learned.npz", "expert.npz"]
    train(tmp_path, recipe)
    whole = [dict(np.load(tmp_path / name)) for name in results]
    bidder = (tmp_path / "_expert_model.py").read_text()
    for name in [*results, "network-2.npz", "network-3.npz", "network-4.npz", "bidder-2.py"]:
        (tmp_path / name).unlink()
    train(tmp_path, recipe)
    np.testing.assert_equal([dict(np.load(tmp_path / name)) for name in results], whole)
    assert (tmp_path / "_expert_model.py").read_text() == bidder

    trained = belote_sim.player(arrays={"weights": network.load_weights(tmp_path / results[0])})(
        lambda view, weights: network.rank_cards(view, weights).best
    )
    assert margin(trained, "points+random", deals=3000).low > 10
