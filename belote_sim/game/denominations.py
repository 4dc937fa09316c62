"""What a contract names: a suit, no trump or all trump. Branch-free.

Each is one word, which a deal calls its `trumps`. A suit is the set of its cards, but the other two
are no set of cards. Three facts tell them apart: what ruffs, how a suit ranks, and what a card is
worth. The functions of `bits` know only a suit, or 0 for plain cards, and these know all six.
"""

from belote_sim.game import bits
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import count_bits, where

# Like a suit, each repeats four bits. They are above every suit, which `only_a_suit` relies on.
NO_TRUMP, ALL_TRUMP = bits.from_nibble(0xC), bits.from_nibble(0xD)
NO_SUIT = (NO_TRUMP, ALL_TRUMP)
DENOMINATIONS = (*bits.SUIT_CARDS, *NO_SUIT)
BY_INDEX = (*bits.SUIT_CARDS, 0, *NO_SUIT)  # a pass is 4

KINDS = ("suit", "no trump", "all trump")
NEEDS_THE_RULE = "no trump and all trump need the rule contracts=all"

_NO_TRUMP_POINTS = bits.PLAIN_POINTS | {"A": 19}
_ALL_TRUMP_POINTS = {"7": 0, "8": 0, "Q": 1, "K": 3, "T": 5, "A": 6, "9": 9, "J": 14}


def under(rules: PackedRules) -> tuple[int, ...]:
    """Those that may be named, under rules that are known now."""
    return DENOMINATIONS if rules.has_all_contracts else bits.SUIT_CARDS


def by_index_under(rules: PackedRules) -> tuple[int, ...]:
    """The same with a pass, each at its index."""
    return BY_INDEX[: len(under(rules)) + 1]


def names_no_suit(denomination: int) -> bool:
    return denomination >= NO_TRUMP


def only_a_suit(suit: int) -> int:
    """The same suit, or 0. LLVM then knows it for one, and drops the code for the other two."""
    return where(suit < bits.SUIT_CARDS[-1], suit, bits.SUIT_CARDS[-1])


def index_of(denomination: int) -> int:
    """Its place in `BY_INDEX`."""
    return where(names_no_suit(denomination), 5 + (denomination & 1), bits.suit_index(denomination))


def at_index(index: int) -> int:
    """`BY_INDEX[index]`."""
    return bits.from_nibble(0xDC0_8421 >> 4 * index & 0xF)


def place_of(denomination: int) -> int:
    """Its place in `DENOMINATIONS`."""
    index = index_of(denomination)
    return index - (index >> 2)


def kind_of(denomination: int) -> int:
    """Its place in `KINDS`."""
    return where(names_no_suit(denomination), 1 + (denomination & 1), 0)


# The three facts.


def ruffing(denomination: int) -> int:
    """The cards that beat those of another suit."""
    return where(names_no_suit(denomination), 0, denomination)


def ranked_as_trumps(denomination: int) -> int:
    """The cards of the suits in which the jack and the nine are highest."""
    return where(denomination == ALL_TRUMP, bits.PACK, ruffing(denomination))


def points(cards: int, denomination: int) -> int:
    """The card points in a set. Every pack makes 152."""
    scales = zip(*map(bits.weights_of, (_NO_TRUMP_POINTS, _ALL_TRUMP_POINTS)), strict=True)
    weights = [
        where(
            denomination == NO_TRUMP, no_trump, where(denomination == ALL_TRUMP, all_trump, plain)
        )
        for plain, (no_trump, all_trump) in zip(bits.PLAIN_WEIGHTS, scales, strict=True)
    ]
    return bits.weighed(cards, weights) + bits.extra_for_trumps(cards & ruffing(denomination))


# What follows from them.


def trumps_of_trick(led: int, denomination: int) -> int:
    """A trick is played as if this suit, or none, were trumps. At all trump it is the suit led:
    so a follower must rise, and nobody can ruff."""
    return ranked_as_trumps(denomination) & where(names_no_suit(denomination), led, bits.PACK)


def beating(best: int, denomination: int) -> int:
    """The cards that would take a trick from `best`."""
    return bits.beating(best, trumps_of_trick(bits.suit_of(best), denomination))


def outranked_by(rivals: int, denomination: int) -> int:
    """The cards that some rival beats in their own suit."""
    in_every_suit = bits.outranked_among_trumps(rivals)
    otherwise = bits.outranked_by(rivals, ruffing(denomination))
    return where(denomination == ALL_TRUMP, in_every_suit, otherwise)


def lowest(cards: int, denomination: int) -> int:
    return bits.lowest(cards, ranked_as_trumps(denomination))


def highest(cards: int, denomination: int) -> int:
    return bits.highest(cards, ranked_as_trumps(denomination))


def belote_cards(denomination: int) -> int:
    """The kings and queens that can make a belote."""
    return bits.belote_cards(ranked_as_trumps(denomination))


def count_trumps(cards: int, denomination: int) -> int:
    return count_bits(cards & ranked_as_trumps(denomination))
