"""What the network of Contrée's calls is told, and which calls it may make. Branch-free.

Each fact picks one row of a table. Nothing names a suit, so all four are valued alike.
No trump and all trump have a second table, whose rows are common to the four suits.
"""

from itertools import accumulate

from belote_sim.game import bits, calls, denominations
from belote_sim.game.ladder import BID_RUNGS
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, highest_bit, lowest_bit, where
from belote_sim.views.auction import AuctionView
from belote_sim.views.cards import Suit
from belote_sim.views.words import ladder_of, word_of

_RUNGS = len(calls.LEVELS)
_JUMPS = 4  # a bid is so many levels above the one before it, or more
_BIDS = 1 + _RUNGS * _JUMPS
_SIZES = (256, 6 * 4 * 3, 4 * _BIDS, 4 * _BIDS, (1 + _RUNGS) * 4, 4 * 3, 4 * 4, 5, 3, 2, 2)
_HOLDING, _SHAPE, _FIRST_BID, _LAST_BID, *_COMMON, ROWS = accumulate(_SIZES, initial=0)
COMMON_FACTS = len(_COMMON)
# Each of no trump and all trump has rows for the first bids, the last bids, and the honours.
_HONOURS = _COMMON[0] - _FIRST_BID
_ROWS_A_CONTRACT = _HONOURS + 5 * 5 * 3
NO_SUIT_ROWS = len(denominations.NO_SUIT) * _ROWS_A_CONTRACT


def _at_most(number: int, most: int) -> int:
    return where(number > most, most, number)


def _count(truth: bool) -> int:
    return where(truth, 1, 0)


def _height(rungs: int) -> int:
    """How many levels there are up to the highest of these."""
    return where(rungs, count_bits((highest_bit(rungs) - 1) & BID_RUNGS) + 1, 0)


def _is_ours(view: AuctionView) -> bool:
    return (view.level != 0) & ((view.holder ^ view.seat) & 1 == 0)


def _role(view: AuctionView, named: Suit) -> int:
    """Whose standing bid names it: nobody's, theirs or ours."""
    return where(word_of(view.standing.suit) == word_of(named), 1 + _count(_is_ours(view)), 0)


def _levels_above(view: AuctionView) -> int:
    above = BID_RUNGS << where(view.level, calls.rung_of(view.level) + 1, 0) & BID_RUNGS
    return where(view.is_doubled, 0, above)


@traced
def every_level_bid(view: AuctionView) -> int:
    return sum(ladder_of(view).called_by(seat) for seat in range(4)) & BID_RUNGS


@traced
def holding_row(view: AuctionView, suit: Suit) -> int:
    return _HOLDING + view.hand.pattern(suit)


@traced
def shape_row(view: AuctionView, suit: Suit) -> int:
    """Its length, jack and nine, and whose standing bid it is."""
    own = word_of(view.hand.of(suit))
    majors = 2 * _count(own & bits.JACKS != 0) + _count(own & bits.NINES != 0)
    return _SHAPE + (_at_most(count_bits(own), 5) * 4 + majors) * 3 + _role(view, suit)


def _bid(rung: int, every_level: int) -> int:
    """A bid's level and its jump, or 0 for none."""
    height = _height(rung)
    jump = _at_most(height - _height(every_level & (rung - 1)), _JUMPS)
    return where(rung, (height - 1) * _JUMPS + jump, 0)


@traced
def first_bid_row(view: AuctionView, suit: Suit, step: int, every_level: int) -> int:
    """Of the seat that is `step` places on, in this suit. It counts only if that seat bid it."""
    levels = view.levels_bid((view.seat + step) & 3, suit)
    return _FIRST_BID + step * _BIDS + _bid(lowest_bit(levels), every_level)


@traced
def last_bid_row(view: AuctionView, suit: Suit, step: int, every_level: int) -> int:
    """The same for its latest bid there, if that is not its first."""
    levels = view.levels_bid((view.seat + step) & 3, suit)
    return _LAST_BID + step * _BIDS + _bid(highest_bit(levels & (levels - 1)), every_level)


@traced
def common_row(view: AuctionView, index: int) -> int:
    """One of the facts that are the same for every suit."""
    rules, holder = view.rules, (view.holder - view.seat) & 3
    facts = (
        where(view.level, (calls.rung_of(view.level) + 1) * 4 + holder, 0),
        (view.position - 1) * 3 + _at_most(view.round - 1, 2),
        (2 * _count(view.is_doubled) + _count(_is_ours(view))) * 4 + view.passes,
        count_bits(word_of(view.hand.aces)),
        where(rules.only_the_bid_scores, 2, _count(rules.only_the_bid_is_doubled)),
        _count(rules.capot_bid == 250),
        _count(rules.declarations),
    )
    rows = (start + fact for start, fact in zip(_COMMON, facts, strict=True))
    return sum(where(index == at, row, 0) for at, row in enumerate(rows))


@traced
def natural_levels(view: AuctionView, suit: Suit) -> int:
    """The legal levels in a suit, as `levels_bid` has them, if a person would understand the bid.

    So that it has no code of its own, it names a suit only with three cards of it, or the jack and
    the nine; and raises partner's only with a card of it.
    """
    own = word_of(view.hand.of(suit))
    has_majors = (own & bits.JACKS != 0) & (own & bits.NINES != 0)
    supports = (view.levels_bid(view.partner, suit) != 0) & (own != 0)
    return where((count_bits(own) >= 3) | has_majors | supports, _levels_above(view), 0)


def _honours(view: AuctionView, named: Suit) -> tuple[int, int]:
    """How many aces and tens it holds for no trump, or jacks and nines for all trump."""
    hand, is_no_trump = word_of(view.hand), word_of(named) == denominations.NO_TRUMP
    tops = where(is_no_trump, bits.ACES, bits.JACKS)
    return count_bits(hand & tops), count_bits(hand & where(is_no_trump, bits.TENS, bits.NINES))


def _first_row(named: Suit) -> int:
    return (denominations.kind_of(word_of(named)) - 1) * _ROWS_A_CONTRACT


@traced
def honours_row(view: AuctionView, named: Suit) -> int:
    """In the second table, as is the next."""
    tops, seconds = _honours(view, named)
    return _first_row(named) + _HONOURS + (tops * 5 + seconds) * 3 + _role(view, named)


@traced
def no_suit_row(named: Suit, bid_row: int) -> int:
    """From what `first_bid_row` or `last_bid_row` gives for no trump or all trump."""
    return _first_row(named) + bid_row - _FIRST_BID


@traced
def natural_no_suit_levels(view: AuctionView, named: Suit) -> int:
    """It names no trump only with two aces, and raises it only with an ace or a ten. At all trump,
    jacks and nines take their place."""
    tops, seconds = _honours(view, named)
    supports = (view.levels_bid(view.partner, named) != 0) & (tops + seconds != 0)
    return where((tops >= 2) | supports, _levels_above(view), 0)
