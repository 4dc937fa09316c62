from dataclasses import replace

import numpy as np
import pytest

from belote_sim import network
from belote_sim.bidders import contree_expert
from belote_sim.network.weights import SIZE_WITH_CONTREE, SIZE_WITH_ENDINGS
from tests.support import ROOT
from training import contracts, no_suit, pairs


def train_contracts(weights, folder, recipe):
    return contracts.train_contracts(weights, contree_expert, folder, recipe)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("train", "recipe", "kept"),
    [
        (train_contracts, contracts.RECIPE, SIZE_WITH_ENDINGS),
        (no_suit.train_no_suit, no_suit.RECIPE, SIZE_WITH_CONTREE),
    ],
)
def test_a_training_that_is_stopped_goes_on_to_the_same_weights(
    train, recipe, kept, tmp_path, monkeypatch
):
    shipped = network.load_weights(ROOT / "strategies/learned.npz")
    recipe = replace(recipe, rounds=3, lessons_a_round=3, deals_a_lesson=64)
    whole = train(shipped, tmp_path / "whole", recipe)
    assert np.array_equal(whole[:kept], shipped[:kept])
    fits = []

    def stopping_in_the_third_round(*arguments, fit=pairs.fit):
        fits.append(fit(*arguments))
        if len(fits) == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(pairs, "fit", stopping_in_the_third_round)
    with pytest.raises(KeyboardInterrupt):
        train(shipped, tmp_path, recipe)
    assert np.array_equal(train(shipped, tmp_path, recipe), whole)
    assert len(fits) == 7
