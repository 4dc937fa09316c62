"""What no trump and all trump do to the gain of a face-up take.

For each turn there are three sums: the gain of naming no trump, that of naming all trump, and the
change in the gain of taking a suit, since a pass now leaves two more contracts open. Each adds up
an item for each suit's holding, for the aces and tens, for the jacks and nines, and for the face-up
card.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import denominations
from belote_sim.game.face_up import TURNS
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits
from belote_sim.views.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, Cards, Suit
from belote_sim.views.words import word_of

HOLDINGS, COUNTS = 256, 5
_, ACES_AND_TENS, JACKS_AND_NINES, FACE_UP, ITEMS = accumulate(
    (HOLDINGS, COUNTS**2, COUNTS**2, 8), initial=0
)
KINDS = len(denominations.KINDS)
SHAPE = TURNS, KINDS, ITEMS


def _counts(tops: Cards, seconds: Cards) -> int:
    return COUNTS * count_bits(word_of(tops)) + count_bits(word_of(seconds))


@traced
def aces_and_tens(cards: Cards) -> int:
    return ACES_AND_TENS + _counts(cards.aces, cards.tens)


@traced
def jacks_and_nines(cards: Cards) -> int:
    return JACKS_AND_NINES + _counts(cards.jacks, cards.nines)


@traced
def _start(turn: int, named: Suit) -> int:
    return (turn * KINDS + denominations.kind_of(word_of(named))) * ITEMS


def value_take(
    items: NDArray[np.int32], turn: int, cards: Cards, face_up: Card, named: Suit
) -> int:
    """What naming no trump or all trump gains over a pass, in `CALL_UNIT`s a point. For a suit,
    what `contracts=all` adds to its gain. `cards` are the five with the face-up one, and `turn` is
    the number of passes."""
    start = _start(turn, named)
    return (
        items[np.uint32(start + cards.pattern(SPADES))]
        + items[np.uint32(start + cards.pattern(HEARTS))]
        + items[np.uint32(start + cards.pattern(DIAMONDS))]
        + items[np.uint32(start + cards.pattern(CLUBS))]
        + items[np.uint32(start + aces_and_tens(cards))]
        + items[np.uint32(start + jacks_and_nines(cards))]
        + items[np.uint32(start + FACE_UP + face_up.rank)]
    )
