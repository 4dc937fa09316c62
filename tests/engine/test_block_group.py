import numpy as np
import pytest

import belote_sim
from belote_sim import Game, StrategyError, bidder, player
from tests.support.bots import played


def drawn(batch):
    """A legal answer that depends on the seat's own draw, so that mixing up two lanes shows."""
    order = (np.arange(batch.legal.shape[1]) + batch.random(7)[:, None]) % 7
    return (batch.legal * (1 + order)).argmax(axis=1)


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_batches_of_thousands_play_as_small_ones_do(rules):
    sizes = []

    def noting(batch):
        sizes.append(len(batch))
        return drawn(batch)

    large = played((bidder(batch=True)(noting), player(batch=True)(noting)), 8300, rules)
    assert max(sizes) > 4000
    sizes.clear()
    small = played((bidder(batch=500)(noting), player(batch=100)(noting)), 8300, rules)
    assert max(sizes) == 500
    assert np.array_equal(large, small)


def test_a_batch_strategy_plays_as_its_compiled_twin_in_every_block_of_a_group():
    @player(batch=True)
    def at_random(batch):
        return batch.pick(batch.legal)

    assert np.array_equal(played(at_random, 8300), played("points+random", 8300))


def test_a_run_reaches_batches_of_thousands():
    sizes = []

    @player(batch=True)
    def noting(batch):
        sizes.append(len(batch))
        return batch.legal.argmax(axis=1)

    belote_sim.simulate(noting, deals="20k", seed=1, workers=1)
    assert max(sizes) > 1000


def test_an_error_in_a_large_batch_is_reported_and_not_tried_again():
    @player(batch=True)
    def cramped(batch):
        if len(batch) > 128:
            raise MemoryError("no room")
        return drawn(batch)

    with pytest.raises(StrategyError, match="no room"):
        played(cramped, 1000)


@pytest.mark.parametrize("most", [-1, 2.5, "many"])
def test_the_size_of_a_batch_is_a_whole_number(most):
    with pytest.raises(StrategyError, match="batch is True, or the most decisions"):
        player(batch=most)(drawn)


def test_a_fault_in_a_later_block_is_told_of_its_own_deal():
    hand = Game.deal(seed=1, number=300).bid_view().hand

    @bidder(batch=True)
    def fussy(batch):
        is_that_hand = batch.hand[:, [card.index for card in hand]].all(axis=1)
        return np.where(is_that_hand, 9, 4)

    with pytest.raises(StrategyError, match=r"returned 9, not an index.*\nThis was deal 300 "):
        belote_sim.decisions(fussy, fussy, role="bidder", deals=1000, seed=1)


def test_ctrl_c_inside_a_strategy_is_not_taken_for_its_fault():
    @player(batch=True)
    def interrupted(batch):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        belote_sim.decisions(interrupted, deals=5, seed=1)
