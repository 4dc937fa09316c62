import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, StrategyError, network, player
from belote_sim.network import rank_cards
from belote_sim.network.weights import SIZE_WITH_CONTREE
from tests.support import ROOT
from tests.support.network import views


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
    added = (with_pair(both, *longer) for with_pair in (network.with_contree, network.with_no_suit))
    for number, weights in enumerate([main, both, *added], 1):
        network.save_weights(tmp_path / "own.npz", weights)
        assert np.load(tmp_path / "own.npz")["format"] == number
        assert np.array_equal(network.load_weights(tmp_path / "own.npz"), weights)


def test_unpacked_weights_pack_into_the_same_ones():
    weights = network.without_contree(network.load_weights(ROOT / "strategies/learned.npz"))
    main = network.packed(*network.unpacked(weights))
    assert np.array_equal(network.with_endings(main, *network.unpacked(weights, True)), weights)
    with pytest.raises(InputError, match="no network of the endings"):
        network.unpacked(main, ending=True)


def test_each_pair_of_networks_is_replaced_without_a_change_to_the_others():
    shipped = network.load_weights(ROOT / "strategies/learned.npz")
    pair = [network.unpacked(shipped, ending, with_auction=True) for ending in (False, True)]
    assert np.array_equal(network.with_contree(shipped, *pair), shipped)
    changed = network.with_no_suit(shipped, *pair)
    assert np.array_equal(changed[:SIZE_WITH_CONTREE], shipped[:SIZE_WITH_CONTREE])


def test_face_up_networks_play_contree_as_before_once_those_of_no_suit_are_added():
    face_up = network.without_contree(network.load_weights(ROOT / "strategies/learned.npz"))
    pair = (network.unpacked(face_up, ending, with_auction=True) for ending in (False, True))
    longer = network.with_no_suit(face_up, *pair)
    for view in views("contree", 2):
        before, after = rank_cards(view, face_up), rank_cards(view, longer)
        assert all(before.shortfall(card) == after.shortfall(card) for card in view.legal)
