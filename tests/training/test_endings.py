import numpy as np
import pytest

from belote_sim import network
from belote_sim.bidders import expert
from tests.support import ROOT
from training import endings


@pytest.mark.slow
def test_a_training_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    main = network.load_weights(ROOT / "tests/released/0.2.0/old_network/learned.npz")
    recipe = endings.EndingsRecipe(rounds=3, rounds_of_watching=1, deals_a_lesson=64)
    whole = endings.train_endings(main, expert, tmp_path, recipe)
    (tmp_path / "endings.npz").unlink()
    train_round, played = endings._train_round, []

    def stopping_once(model, main, bidder, number, recipe):
        played.append(number)
        if played == [0, 1, 2]:
            raise KeyboardInterrupt
        train_round(model, main, bidder, number, recipe)

    monkeypatch.setattr(endings, "_train_round", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        endings.train_endings(main, expert, tmp_path, recipe)
    assert np.array_equal(endings.train_endings(main, expert, tmp_path, recipe), whole)
    assert played == [0, 1, 2, 2]
