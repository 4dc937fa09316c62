from dataclasses import replace

import numpy as np
import pytest

import belote_sim
from belote_sim import network
from tests.support.studies import margin
from training.endings import EndingsRecipe
from training.reference import Recipe, train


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
        endings=EndingsRecipe(rounds=2, rounds_of_watching=1, lessons_a_round=2),
    )
    results = ["learned.npz", "expert.npz"]
    train(tmp_path, recipe)
    whole = [dict(np.load(tmp_path / name)) for name in results]
    bidder = (tmp_path / "_expert_model.py").read_text()
    for name in [
        *results,
        "network-2.npz",
        "network-3.npz",
        "network-4.npz",
        "bidder-2.py",
        "endings.npz",
    ]:
        (tmp_path / name).unlink()
    train(tmp_path, recipe)
    np.testing.assert_equal([dict(np.load(tmp_path / name)) for name in results], whole)
    assert (tmp_path / "_expert_model.py").read_text() == bidder

    trained = belote_sim.player(arrays={"weights": network.load_weights(tmp_path / results[0])})(
        lambda view, weights: network.rank_cards(view, weights).best
    )
    assert margin(trained, "points+random", deals=3000).low > 10
