from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from belote_sim.game import bits, denominations
from belote_sim.notation.cards import write_suit
from belote_sim.search import layout
from reference import referee

words = st.integers(0, bits.PACK)


def places(cards):
    return {place for place in range(32) if cards >> place & 1}


def by_suit(cards):
    return [[place for place in sorted(places(cards)) if place // 8 == suit] for suit in range(4)]


def test_each_suit_is_a_byte_in_the_referees_order_and_the_trumps_are_last():
    for trumps in denominations.DENOMINATIONS:
        named = write_suit(trumps)
        pack = zip(bits.CARDS, referee.PACK, strict=True)
        at = {layout.place_of(card, trumps): name for card, name in pack}
        assert [referee.strength(at[place], named) for place in range(32)] == [*range(8)] * 4
        assert all(at[place][1] == at[place & 24][1] for place in range(32))
        assert named in ("NT", "AT", at[31][1])


@given(words, words)
def test_the_bit_tricks_do_what_lists_of_cards_do(some, others):
    cards = some & others  # sparse, so that suits are often empty
    suits = [suit for suit in by_suit(cards) if suit]
    assert places(layout.tops(cards)) == {suit[-1] for suit in suits}
    assert places(layout.bottoms(cards)) == {suit[0] for suit in suits}
    assert places(layout.suits_of(cards)) == {(s[0] & 24) + n for s in suits for n in range(8)}
    assert places(layout.outranked_by(cards)) == {p for s in suits for p in range(s[0] & 24, s[-1])}


@given(words, words)
def test_cards_touch_when_no_other_card_in_play_lies_between(some, in_play):
    cards = some & in_play
    pairs = [pair for suit in by_suit(in_play) for pair in pairwise(suit)]
    own = [pair for pair in pairs if set(pair) <= places(cards)]
    over, under = layout.touching(cards, in_play)
    assert (places(under), places(over)) == ({low for low, _ in own}, {high for _, high in own})
