"""Sets of cards as 32-bit words. Every trick that rests on the layout is in this file.

Bit `4 * strength + suit` is a card, with suits in the order ♠ ♥ ♦ ♣ and strengths in the plain
order 7 8 9 J Q K 10 A. A card is a set of one; a suit, and the trumps, are the set of their cards.

Trumps rank as plain cards do, except that the nine and jack (the *majors*) move to the top. So the
layout never depends on the contract, and a comparison needs only one more mask. Here `trumps` is
one suit, or 0: `denominations` builds no trump and all trump on that.

All functions are branch-free (see `native.words`).
"""

from collections.abc import Mapping, Sequence

from belote_sim.native.words import (
    FULL,
    count_bits,
    either,
    highest_bit,
    lowest_bit,
    where,
)

PACK = FULL
RANK_LETTERS = "789TJQKA"  # the public order
SUIT_LETTERS = "SHDC"
_STRENGTHS = "789JQKTA"
_EVERY_RANK = 0x1111_1111

SUIT_CARDS = tuple(_EVERY_RANK << suit for suit in range(4))
RANK_CARDS = tuple(0xF << 4 * _STRENGTHS.index(rank) for rank in RANK_LETTERS)
SEVENS, EIGHTS, NINES, TENS, JACKS, QUEENS, KINGS, ACES = RANK_CARDS
CARDS = tuple(suit & rank for suit in SUIT_CARDS for rank in RANK_CARDS)  # by public index
_MAJORS = NINES | JACKS

PLAIN_POINTS = {"7": 0, "8": 0, "9": 0, "J": 2, "Q": 3, "K": 4, "T": 10, "A": 11}
_TRUMP_JACK, _TRUMP_NINE = 20, 14


def suit_of(card: int) -> int:
    """The whole suit of one card. Multiplying copies the card to every higher strength."""
    return ((card * _EVERY_RANK & FULL) >> 28) * _EVERY_RANK


def suits_of(cards: int) -> int:
    """Every card of each suit that occurs in `cards`."""
    for shift in (16, 8, 4):
        cards = cards | cards >> shift
    return (cards & 0xF) * _EVERY_RANK


def as_nibble(suit: int) -> int:
    """A suit in four bits."""
    return suit & 0xF


def from_nibble(nibble: int) -> int:
    return nibble * _EVERY_RANK


def suit_index(suit: int) -> int:
    """0 to 3 for ♠ ♥ ♦ ♣, and 4 for no suit."""
    return count_bits((suit - 1) & ~suit & 0xF)


def rank_index(card: int) -> int:
    """0 to 7 for 7 8 9 10 J Q K A."""
    index = 0
    for bit in (1, 2, 4):
        ranks = sum(cards for rank, cards in enumerate(RANK_CARDS) if rank & bit)
        index = index | where(card & ranks, bit, 0)
    return index


def card_index(card: int) -> int:
    """The public index: 8 × suit + rank, and 32 for no card."""
    return 8 * suit_index(suit_of(card)) + rank_index(card)


def _weaker(cards: int) -> int:
    """The cards that some card of `cards` beats in its own suit, in the plain order."""
    below = cards >> 4
    for shift in (4, 8, 16):
        below = below | below >> shift
    return below


def above(card: int, trumps: int) -> int:
    """The cards of the same suit that beat `card`."""
    stronger = card * (_EVERY_RANK - 1) & FULL
    among_trumps = where(card & _MAJORS, stronger & _MAJORS, stronger | trumps & _MAJORS)
    return where(card & trumps, among_trumps, stronger)


def beating(best: int, trumps: int) -> int:
    """The cards that would take a trick from `best`."""
    return above(best, trumps) | where(best & trumps, 0, trumps)


def outranked_by(rivals: int, trumps: int) -> int:
    """The cards that some rival beats in their own suit."""
    majors = trumps & _MAJORS
    by_majors = where(rivals & majors, trumps & ~majors | (rivals & majors) >> 4, 0)
    return _weaker(rivals & ~majors) & ~majors | by_majors


def outranked_among_trumps(rivals: int) -> int:
    """`outranked_by`, if every suit ranks as trumps do."""
    majors = rivals & _MAJORS
    return (_weaker(rivals) | suits_of(majors)) & ~_MAJORS | majors >> 4 & NINES


def singletons(cards: int) -> int:
    """The cards that are alone in their suit."""
    return cards & ~suits_of(cards & _weaker(cards))


def pattern(cards: int) -> int:
    """Cards of one suit as 8 bits, in the plain order from the seven."""
    held = (cards + 7 * _EVERY_RANK) >> 3 & _EVERY_RANK
    two_a_byte = (held | held >> 3) & 0x0303_0303
    return (two_a_byte * 0x0104_1040 & FULL) >> 24  # multiplying gathers them in the top byte


def without_twins(cards: int, in_play: int, trumps: int) -> int:
    """Drop each worthless card that only a worthless card of the same hand is just above."""
    sevens = SEVENS & (cards >> 4 | cards >> 8 & ~(in_play >> 4 | trumps))
    return cards & ~(sevens | EIGHTS & cards >> 4 & ~trumps)


def higher_twins(cards: int, in_play: int, trumps: int) -> int:
    """Each worthless card that only a worthless card of the same hand is just below."""
    nines = NINES & ~trumps & (cards << 4 | cards << 8 & ~(in_play << 4))
    return cards & (nines | EIGHTS & cards << 4)


def touching(cards: int, in_play: int, trumps: int) -> tuple[int, int]:
    """Those of `cards` whose next lower card in play is among them; and whose next higher is."""
    moving = trumps & ~(SEVENS | EIGHTS)

    def majors_on_top(some: int) -> int:
        moved = some & moving
        return some ^ moved | (moved & ~_MAJORS) >> 8 | (moved & _MAJORS) << 16

    def back(some: int) -> int:
        moved = some & moving
        return some ^ moved | moved << 8 & FULL | moved >> 16 & _MAJORS

    cards, gaps = majors_on_top(cards), ~majors_on_top(in_play) & FULL
    over, under, rising, falling = cards << 4, cards >> 4, gaps << 4, gaps >> 4
    for shift in (4, 8, 16):  # across 1, 2 and 4 more gaps
        over, under = over | over << shift & rising, under | under >> shift & falling
        rising, falling = rising & rising << shift, falling & falling >> shift
    return back(cards & over), back(cards & under)


def lowest(cards: int, trumps: int) -> int:
    """Plain cards before trumps, then by points, strength and suit."""
    return lowest_bit(either(cards & ~trumps, either(cards & ~_MAJORS, cards)))


def highest(cards: int, trumps: int) -> int:
    """The other end of the order of `lowest`."""
    return highest_bit(either(cards & trumps & _MAJORS, either(cards & trumps, cards)))


def weights_of(scale: Mapping[str, int]) -> list[int]:
    """The points of each rank, as `weighed` takes them."""
    return [int.from_bytes(bytes(scale[r] for r in _STRENGTHS[half::2]), "big") for half in (0, 1)]


PLAIN_WEIGHTS = tuple(weights_of(PLAIN_POINTS))


def weighed(cards: int, weights: Sequence[int]) -> int:
    """The points in a set, on a scale that is the same in all suits.

    With a count in each byte, the top byte of a product is the counts' weighted sum.
    """
    pairs = cards - (cards >> 1 & 0x5555_5555)
    counts = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
    sums = 0
    for half in (0, 1):
        sums = sums + (counts >> 4 * half & 0x0F0F_0F0F) * weights[half]
    return (sums & FULL) >> 24


def points(cards: int, trumps: int) -> int:
    """The card points in a set."""
    return weighed(cards, PLAIN_WEIGHTS) + extra_for_trumps(cards & trumps)


def extra_for_trumps(trumps: int) -> int:
    """What some trumps of one suit are worth beyond their plain points."""
    jack = where(trumps & JACKS, _TRUMP_JACK - PLAIN_POINTS["J"], 0)
    return jack + where(trumps & NINES, _TRUMP_NINE, 0)


def belote_cards(trumps: int) -> int:
    """The king and queen of trumps."""
    return trumps & (KINGS | QUEENS)


def mates(cards: int) -> int:
    """The queen of each king among these, and the king of each queen."""
    return (cards & KINGS) >> 4 | (cards & QUEENS) << 4


def in_public_order(cards: int) -> int:
    """The same set with a bit for each public index."""
    public = 0
    for suit, suit_cards in enumerate(SUIT_CARDS):
        held = pattern(cards & suit_cards)  # the ten moves down, from above the king
        public = public | (held & 0x87 | held >> 3 & 8 | (held & 0x38) << 1) << 8 * suit
    return public


def first_in_public_order(cards: int) -> int:
    """The card with the lowest public index."""
    first_suit = (lowest_bit(suits_of(cards)) & 0xF) * _EVERY_RANK
    return from_sequence_order(lowest_bit(in_sequence_order(cards & first_suit)))


def fours(cards: int) -> int:
    """The cards whose rank is there in all four suits."""
    pairs = cards & cards >> 2
    return (pairs & pairs >> 1 & _EVERY_RANK) * 0xF


def in_sequence_order(cards: int) -> int:
    """Another layout, for runs: each *level* is four bits, in the order 7 8 9 10 J Q K A."""
    return cards & 0xF000_0FFF | cards >> 12 & 0xF000 | (cards & 0x00FF_F000) << 4


def from_sequence_order(cards: int) -> int:
    return cards & 0xF000_0FFF | (cards & 0xF000) << 12 | cards >> 4 & 0x00FF_F000


def next_lower(cards: int) -> int:
    """The cards one level below these, in the same suits."""
    return cards >> 4


def topping(cards: int, length: int) -> int:
    """The cards that have the `length - 1` levels below them there too."""
    tops = cards
    for step in range(1, length):
        tops = tops & cards << 4 * step
    return tops


def level_of(card: int) -> int:
    return count_bits((card - 1) & FULL) >> 2


def cards_of_level(level: int) -> int:
    return 0xF << 4 * level
