"""The calls of Contrée as words, and which of them may be made. Branch-free.

A bid has its suit, or other denomination, in the low four bits, and its level in the eight above.
A double and a redouble have a bit each above those, so that one word can hold a *standing* bid with
its doubling.
"""

from typing import NamedTuple

from belote_sim.game import bits, denominations
from belote_sim.game.auction import PASS
from belote_sim.game.contract import CAPOT
from belote_sim.game.rules import PackedRules
from belote_sim.native.words import no, where

LEVELS = (*range(80, 161, 10), CAPOT)
DOUBLE, REDOUBLE = 1 << 12, 1 << 13
_HIGHEST_LEVEL = 0xFF


def bid(level: int, suit: int) -> int:
    """Any level gives a word, so that one which does not exist can be refused by name."""
    return where(level > _HIGHEST_LEVEL, _HIGHEST_LEVEL, level) << 4 | bits.as_nibble(suit)


def level_of(call: int) -> int:
    return call >> 4 & _HIGHEST_LEVEL


def suit_of(call: int) -> int:
    return bits.from_nibble(call & 0xF)


def undoubled(standing: int) -> int:
    return standing & DOUBLE - 1


def doubling_of(standing: int) -> int:
    return where(standing & REDOUBLE, 2, where(standing & DOUBLE, 1, 0))


def tens_of(level: int) -> int:
    """`level // 10` for a level that a word can hold. SIMD lanes cannot divide."""
    return level * 205 >> 11


def rung_of(level: int) -> int:
    """The place of a level among `LEVELS`."""
    return where(level == CAPOT, len(LEVELS) - 1, tens_of(level) - LEVELS[0] // 10)


def level_at(rung: int) -> int:
    return where(rung == len(LEVELS) - 1, CAPOT, LEVELS[0] + 10 * rung)


# Every call, in the order of its public index.
_BIDS = (bid(level, named) for named in denominations.DENOMINATIONS for level in LEVELS)
CALLS = (PASS, DOUBLE, REDOUBLE, *_BIDS)
SUIT_CALLS = CALLS[: -len(denominations.NO_SUIT) * len(LEVELS)]


def under(rules: PackedRules) -> tuple[int, ...]:
    """Those of `CALLS` that exist under rules that are known now."""
    return CALLS if rules.has_all_contracts else SUIT_CALLS


def index_of(call: int) -> int:
    of_a_bid = 3 + len(LEVELS) * denominations.place_of(suit_of(call)) + rung_of(level_of(call))
    return where(level_of(call), of_a_bid, doubling_of(call))


class Objection(NamedTuple):
    rule: str
    applies: bool


def objections(
    rules: PackedRules, standing: int, holder: int, seat: int, call: int
) -> list[Objection]:
    """The rules that a seat's call may break. `holder` made the standing bid."""
    level, suit, is_theirs = level_of(call), call & 0xF, (holder ^ seat) & 1 != 0
    doubles, redoubles, is_doubled = call == DOUBLE, call == REDOUBLE, standing & DOUBLE != 0
    bids = (call != PASS) & no(doubles | redoubles)
    is_in_tens = (level == 10 * tens_of(level)) & (level >= LEVELS[0]) & (level <= LEVELS[-2])
    is_no_suit = suit | 1 == bits.as_nibble(denominations.ALL_TRUMP)
    is_whole = (call < DOUBLE) & (suit != 0) & ((suit & suit - 1 == 0) | is_no_suit)
    return [
        Objection("a bid names a level and a suit", bids & no(is_whole)),
        Objection(denominations.NEEDS_THE_RULE, is_no_suit & no(rules.has_all_contracts)),
        Objection(
            "the levels are 80, 90, ... 160 and capot", bids & no(is_in_tens | (level == CAPOT))
        ),
        Objection(
            "after a double, the only calls are a pass and a redouble",
            is_doubled & (bids | doubles),
        ),
        Objection(
            "a bid must be above the standing bid's level", bids & (level <= level_of(standing))
        ),
        Objection(
            "only the opponents' standing bid may be doubled",
            doubles & no((standing != 0) & is_theirs),
        ),
        Objection(
            "only the team that was doubled may redouble",
            redoubles & no(is_doubled & no(is_theirs)),
        ),
    ]


def may_call(rules: PackedRules, standing: int, holder: int, seat: int, call: int) -> bool:
    is_barred = False
    for objection in objections(rules, standing, holder, seat, call):
        is_barred = is_barred | objection.applies
    return no(is_barred)
