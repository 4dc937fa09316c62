import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, StrategyError, network, player
from belote_sim.network import rank_cards
from tests.support import ROOT


def test_weights_of_the_wrong_size_or_format_are_refused(tmp_path):
    short = player(arrays={"weights": np.zeros(9, np.uint8)})(
        lambda view, weights: rank_cards(view, weights).best
    )
    with pytest.raises(StrategyError, match="wrong size"):
        belote_sim.simulate(short, deals=5, seed=1)
    np.savez(tmp_path / "new.npz", format=2, weights=[0])
    with pytest.raises(InputError, match="format 1"):
        network.load_weights(tmp_path / "new.npz")


def test_weights_of_every_format_come_back_from_their_files(tmp_path):
    chance = np.random.default_rng(1)
    main = network.packed(chance.normal(size=(network.ROWS, 64)), np.ones((network.OUTPUTS, 64)))
    ending = chance.normal(size=(network.ENDING_ROWS, 64)), np.ones((network.ENDING_OUTPUTS, 64))
    both = network.with_endings(main, *ending)
    pair = (network.unpacked(both, is_ending) for is_ending in (False, True))
    longer = [(np.pad(rows, ((network.AUCTION_ROWS, 0), (0, 0))), out) for rows, out in pair]
    for number, weights in enumerate([main, both, network.with_contree(both, *longer)], 1):
        network.save_weights(tmp_path / "own.npz", weights)
        assert np.load(tmp_path / "own.npz")["format"] == number
        assert np.array_equal(network.load_weights(tmp_path / "own.npz"), weights)


def test_unpacked_weights_pack_into_the_same_ones():
    weights = network.without_contree(network.load_weights(ROOT / "strategies/learned.npz"))
    main = network.packed(*network.unpacked(weights))
    assert np.array_equal(network.with_endings(main, *network.unpacked(weights, True)), weights)
    with pytest.raises(InputError, match="no network of the endings"):
        network.unpacked(main, ending=True)
