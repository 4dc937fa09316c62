from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from belote_sim import NO_CARD, Card
from belote_sim.game import bits
from belote_sim.native.words import nth_bit
from reference import referee
from tests.support.cards import cards

hands = st.sets(st.sampled_from(referee.PACK))
trump_suits = st.sampled_from(["S", "H", "D", "C", None])


@given(hands, trump_suits)
def test_cards_go_from_plain_to_trumps_by_points_then_strength_then_suit(hand, trumps):
    def place(c):
        return (
            c[1] == trumps,
            referee.worth(c, trumps),
            referee.strength(c, trumps),
            "SHDC".index(c[1]),
        )

    expected = [Card.parse(card) for card in sorted(hand, key=place)]
    held = cards(hand, trumps)
    assert list(held) == expected
    assert held.lowest() == (expected[0] if hand else NO_CARD)
    assert held.highest() == (expected[-1] if hand else NO_CARD)


@given(hands, trump_suits)
def test_a_set_is_worth_the_sum_of_its_cards(hand, trumps):
    held = cards(hand, trumps)
    assert held.points == sum(referee.worth(c, trumps) for c in hand) == sum(c.points for c in held)
    assert len(held) == len(hand)


@given(hands, hands, trump_suits)
def test_a_master_is_above_every_rival_of_its_suit(hand, rivals, trumps):
    def beaten(c):
        own = referee.strength(c, trumps)
        return any(r[1] == c[1] and referee.strength(r, trumps) > own for r in rivals)

    assert cards(hand, trumps).unbeaten_by(cards(rivals)) == cards(c for c in hand if not beaten(c))


@given(hands, hands)
def test_singletons_and_shared_suits(hand, other):
    suits = [card[1] for card in hand]
    assert cards(hand).singletons == cards(c for c in hand if suits.count(c[1]) == 1)
    assert cards(other).in_suits_of(cards(hand)) == cards(c for c in other if c[1] in suits)


@given(st.integers(0, 2**32 - 1), st.integers(0, 32))
def test_the_nth_bit_is_found(word, n):
    assert nth_bit(word, n) == [*(1 << i for i in range(32) if word >> i & 1), *[0] * 33][n]


def test_arrays_follow_the_same_arithmetic_as_integers():
    sets = np.random.default_rng(1).integers(0, 2**32, 200)
    for function in (bits.points, bits.lowest, bits.highest, bits.outranked_by):
        trumps = bits.SUIT_CARDS[2]
        assert function(sets, trumps).tolist() == [function(s, trumps) for s in sets.tolist()]


@given(hands, hands, st.sampled_from("SHDC"))
def test_touching_cards_have_no_card_in_play_between_them(hand, others, trumps):
    over, under = set(), set()
    for suit in "SHDC":
        in_play = [card for card in hand | others if card[1] == suit]
        for lower, higher in pairwise(sorted(in_play, key=lambda c: referee.strength(c, trumps))):
            if {lower, higher} <= hand:
                over.add(higher)
                under.add(lower)
    trump_cards = bits.SUIT_CARDS["SHDC".index(trumps)]
    found = bits.touching(cards(hand)._cards, cards(hand | others)._cards, trump_cards)
    assert found == (cards(over)._cards, cards(under)._cards)
