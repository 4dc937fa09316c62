import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, StrategyError, network, player
from belote_sim.network import rank_cards


def test_weights_of_the_wrong_size_or_format_are_refused(tmp_path):
    short = player(arrays={"weights": np.zeros(9, np.uint8)})(
        lambda view, weights: rank_cards(view, weights).best
    )
    with pytest.raises(StrategyError, match="wrong size"):
        belote_sim.simulate(short, deals=5, seed=1)
    np.savez(tmp_path / "new.npz", format=2, weights=[0])
    with pytest.raises(InputError, match="format 1"):
        network.load_weights(tmp_path / "new.npz")


def test_weights_of_both_formats_come_back_from_their_files(tmp_path):
    chance = np.random.default_rng(1)
    main = network.packed(chance.normal(size=(network.ROWS, 64)), np.ones((network.OUTPUTS, 64)))
    ending = chance.normal(size=(network.ENDING_ROWS, 64)), np.ones((network.ENDING_OUTPUTS, 64))
    for number, weights in enumerate([main, network.with_endings(main, *ending)], 1):
        network.save_weights(tmp_path / "own.npz", weights)
        assert np.load(tmp_path / "own.npz")["format"] == number
        assert np.array_equal(network.load_weights(tmp_path / "own.npz"), weights)
