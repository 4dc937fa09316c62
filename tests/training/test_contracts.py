from dataclasses import replace

import numpy as np
import pytest

from belote_sim import network
from belote_sim.bidders import contree_expert
from tests.support import ROOT
from training import contracts


@pytest.mark.slow
def test_a_training_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    shipped = network.load_weights(ROOT / "strategies/learned.npz")
    face_up = network.without_contree(shipped)
    recipe = replace(contracts.ContractsRecipe(), rounds=3, lessons_a_round=2, deals_a_lesson=64)
    whole = contracts.train_contracts(shipped, contree_expert, tmp_path, recipe)
    assert np.array_equal(network.without_contree(whole), face_up)
    (tmp_path / "contracts.npz").unlink()
    train_round, played = contracts._train_round, []

    def stopping_once(models, weights, bidder, number, recipe):
        played.append(number)
        if played == [0, 1, 2]:
            raise KeyboardInterrupt
        train_round(models, weights, bidder, number, recipe)

    monkeypatch.setattr(contracts, "_train_round", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        contracts.train_contracts(face_up, contree_expert, tmp_path, recipe)
    resumed = contracts.train_contracts(face_up, contree_expert, tmp_path, recipe)
    assert np.array_equal(resumed, whole)
    assert played == [0, 1, 2, 2]
