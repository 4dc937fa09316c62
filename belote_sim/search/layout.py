"""Sets of cards as the solver lays them out, and the bit tricks that rest on it. Branch-free.

A suit is a byte, with its cards in the contract's order of strength, and the suit that ruffs is
the top byte. So of the cards that count in a trick, the highest bit wins, and two sets of them
compare as their best cards do. A card's *place* is the number of its bit.

The search so needs no code for any one contract.
"""

from belote_sim.game import bits, denominations
from belote_sim.native.values import traced
from belote_sim.native.words import FULL, count_bits

PLACES = 32
PLACE_MASK = PLACES - 1
SUITS, RANKS = 4, 8
ONE_SUIT = 0xFF
_WEAKEST, _ALL_BUT_STRONGEST = 0x0101_0101, 0x7F7F_7F7F


@traced
def place_of(card: int, trumps: int) -> int:
    """Where a card of the game's own layout goes."""
    suit, last = bits.suit_of(card), bits.suit_index(denominations.ruffing(trumps))
    byte = (bits.suit_index(suit) - last - 1) & (SUITS - 1)
    return RANKS * byte + RANKS - 1 - count_bits(denominations.beating(card, trumps) & suit)


def suit_at(place: int) -> int:
    return ONE_SUIT << (place & -RANKS)


def suits_of(cards: int) -> int:
    """Every card of each suit that occurs in `cards`."""
    carried = (cards & _ALL_BUT_STRONGEST) + _ALL_BUT_STRONGEST | cards
    return (carried >> 7 & _WEAKEST) * ONE_SUIT


def _down_from(cards: int, through: int) -> int:
    """The cards that are reached by going down a suit from one of `cards`, past only `through`."""
    reached, open_steps = cards >> 1 & _ALL_BUT_STRONGEST, through >> 1 & _ALL_BUT_STRONGEST
    for shift in (1, 2, 4):
        reached = reached | reached >> shift & open_steps
        open_steps = open_steps & open_steps >> shift
    return reached


def outranked_by(rivals: int) -> int:
    """The cards that some rival beats in their own suit."""
    return _down_from(rivals, FULL)


def tops(cards: int) -> int:
    """The strongest card of each suit."""
    return cards & ~outranked_by(cards)


def bottoms(cards: int) -> int:
    """The weakest card of each suit."""
    return cards & ((~cards & _ALL_BUT_STRONGEST) + _WEAKEST ^ ~cards & ~_ALL_BUT_STRONGEST)


def touching(cards: int, in_play: int) -> tuple[int, int]:
    """Those of `cards` whose next lower card in play is among them; and whose next higher is."""
    gaps = ~in_play & _ALL_BUT_STRONGEST
    carried_up = ((cards & _ALL_BUT_STRONGEST) << 1) + gaps
    return cards & carried_up, cards & _down_from(cards, gaps)
