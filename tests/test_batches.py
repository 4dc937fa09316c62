import numpy as np
import pytest

import belote_sim
from belote_sim import Cards, Game, StrategyError, bidder, player
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue


def drawn(batch):
    """A legal answer that depends on the seat's own draw, so that mixing up two lanes shows."""
    order = (np.arange(batch.legal.shape[1]) + batch.random(7)[:, None]) % 7
    return (batch.legal * (1 + order)).argmax(axis=1)


def played(team, deals, rules="classic"):
    """Every card of some deals against the default team, with this one on each side."""
    ours, theirs = Catalogue().team(team), Catalogue().team("points")
    line_ups = [LineUp.of(ours, theirs), LineUp.of(theirs, ours)]
    numbered = Deals.numbered(chance.MAIN, np.arange(deals))
    wanted = ["score_key", "trick_numbers", "leads"]
    return Table(1, []).play(parse_rules(rules), line_ups, numbered, wanted)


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


def test_a_batch_takes_sets_of_cards_by_keyword_too():
    @player(batch=True)
    def at_random(batch):
        return batch.pick(cards=batch.legal)

    assert np.array_equal(played(at_random, 20), played("points+random", 20))


def test_a_batch_does_not_offer_to_narrow_its_legal_cards_as_a_view_does():
    @player(batch=True)
    def narrowing(batch):
        return batch.only(batch.trumps).legal.argmax(axis=1)

    with pytest.raises(StrategyError, match="A batch has no 'only'"):
        played(narrowing, 20)


def test_a_run_reaches_batches_of_thousands():
    sizes = []

    @player(batch=True)
    def noting(batch):
        sizes.append(len(batch))
        return batch.legal.argmax(axis=1)

    belote_sim.simulate(noting, deals="20k", seed=1, workers=1)
    assert max(sizes) > 1000


def test_a_strategy_that_counts_on_the_first_releases_128_decisions_still_plays():
    @player(batch=True)
    def cramped(batch):
        room = np.zeros(128, int)
        room[: len(batch)] = drawn(batch)
        return room[: len(batch)]

    assert np.array_equal(played(cramped, 1000), played(player(batch=True)(drawn), 1000))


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


@pytest.mark.parametrize("role", ["bidder", "player"])
def test_the_hidden_hands_are_those_of_the_left_the_partner_and_the_right(role):
    data = belote_sim.decisions(role=role, deals=12, seed=1, hidden_hands=True)
    bidding, playing = Catalogue().team("points").strategies
    expected = []
    for number in range(12):
        game = Game.deal(seed=1, number=number)
        fives = [Cards.parse(game.record()["hands"][seat]) for seat in "NESW"]
        while not game.is_over:
            view = game.view()
            others = view.left, view.partner, view.right
            if game.is_bidding and role == "bidder":
                expected.append([fives[seat] for seat in others])
            elif not game.is_bidding and role == "player":
                expected.append([game.open_view().hand_of(seat) for seat in others])
            game = game.after(bidding(view) if game.is_bidding else playing(view))
    found = [[set(np.flatnonzero(hand)) for hand in hands] for hands in data.hidden_hands]
    assert found == [[{card.index for card in hand} for hand in hands] for hands in expected]
    assert belote_sim.decisions(role=role, deals=1, seed=1).hidden_hands is None
