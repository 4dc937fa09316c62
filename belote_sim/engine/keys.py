"""What happened on a deal, packed into words that can be counted."""

from copy import copy
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits, calls, chance, denominations, scoring
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import PASSED_CODE, TURNS, take_code
from belote_sim.native.words import where

Whole = TypeVar("Whole", bound=np.integer)

# The most that one team can declare: four jacks and four nines in one hand, and two more fours.
MOST_DECLARED = 550
_MOST_TRICK_POINTS = scoring.DEAL_POINTS + scoring.CAPOT_BONUS
_MOST_BELOTES = 4 * scoring.BELOTE  # at all trump
_MOST_SCORED = _MOST_TRICK_POINTS + MOST_DECLARED + _MOST_BELOTES + 10  # with room to round up
MOST_HELD = _MOST_SCORED // 2
_MOST_AT_STAKE = 4 * 500  # a redoubled capot
_MOST_SCORED_BY_A_BID = _MOST_AT_STAKE + MOST_DECLARED + _MOST_BELOTES
_LAST_RUNG = len(calls.LEVELS) - 1
_IN_FIRST_ROUND = len(denominations.BY_INDEX) << 1


class Key:
    """Named fields in one word. Each is declared by the largest value that it can take."""

    def __init__(self, **largest: int) -> None:
        self._fields: dict[str, tuple[int, int]] = {}
        shift = 0
        for name, value in largest.items():
            self._fields[name] = (shift, (1 << value.bit_length()) - 1)
            shift += value.bit_length()
        if shift > 32:
            raise OverflowError(f"a key has 32 bits, and these fields need {shift}")

    def pack(self, **values: Any) -> Any:
        """From integers, arrays or traced words.

        Traced code cannot raise, so there the declared ranges are trusted. The tests pack the
        highest-scoring deals as integers, to hold those to the rules.
        """
        for name, (_, mask) in self._fields.items():
            value = values[name]
            is_known = isinstance(value, int | np.integer | np.ndarray)
            if is_known and np.any((value < 0) | (value > mask)):
                raise OverflowError(f"the field {name} of a key holds 0 to {mask}")
        return self.placed(**values)

    def placed(self, **values: Any) -> Any:
        """Some of the fields at their bits, unchecked."""
        return sum(value << self._fields[name][0] for name, value in values.items())

    def field(self, keys: NDArray[Whole], name: str) -> NDArray[Whole]:
        shift, mask = self._fields[name]
        return np.bitwise_and(keys >> shift if shift else keys, mask)

    def of(self, key: chance.Whole, name: str) -> chance.Whole:
        """`field`, for branch-free code."""
        shift, mask = self._fields[name]
        return key >> shift & mask

    def mask(self, *names: str) -> int:
        """The bits of these fields."""
        return sum(self._fields[name][1] << self._fields[name][0] for name in names)

    def unpack(self, keys: NDArray[Whole]) -> dict[str, NDArray[Whole]]:
        return {name: self.field(keys, name) for name in self._fields}

    @property
    def zeros(self) -> dict[str, int]:
        """A value of 0 for every field."""
        return dict.fromkeys(self._fields, 0)


# Teams are 0 for N-S and 1 for E-W. Fields that a passed deal lacks are 0. A score's `bid` is the
# rung of a level; or else tells the take, but for the bit of its turn that the two teams give.
SCORE = Key(
    ns=_MOST_SCORED_BY_A_BID,
    ew=_MOST_SCORED_BY_A_BID,
    outcome=scoring.HELD,
    dealing_team=1,
    taking_team=1,
    bid=15,
)
PLAY = Key(
    taker_points=_MOST_TRICK_POINTS,
    outcome=scoring.HELD,
    taking_team=1,
    capot=2,
    belote=3,
    held=MOST_HELD,
    declaring=2,
    declared=MOST_DECLARED // 10,
)
TAKE = Key(passes=TURNS, outcome=scoring.HELD, taking_team=1, face_up=7, trumps_held=8, no_suit=1)


# Contrée's, in place of `TAKE`. `gain` is what its double earned the defence, above `NO_GAIN`.
BID = Key(
    rung=_LAST_RUNG,
    doubling=2,
    outcome=scoring.HELD,
    taking_team=1,
    taker_points=_MOST_TRICK_POINTS,
)
NO_GAIN = 2 * _MOST_AT_STAKE
DOUBLE = Key(rung=_LAST_RUNG, doubling=2, outcome=scoring.HELD, taking_team=1, gain=2 * NO_GAIN)


# Under `contracts=all`. `lead` is the taker's score less the defence's, above `NO_LEAD`.
NO_LEAD = _MOST_SCORED_BY_A_BID
KIND = Key(
    kind=len(denominations.KINDS) - 1,
    outcome=scoring.HELD,
    taking_team=1,
    doubling=2,
    taker_points=_MOST_TRICK_POINTS,
    lead=2 * NO_LEAD,
)


def _rung(deal: Deal) -> int:
    return where(deal.level, calls.rung_of(deal.level), 0)


def score_key(deal: Deal) -> int:
    ns, ew = deal.score
    half = deal.passes >> 1 & 1  # of its round
    take = where(deal.passes < 4, _IN_FIRST_ROUND, denominations.index_of(deal.trumps) << 1) | half
    return SCORE.pack(
        ns=ns,
        ew=ew,
        outcome=deal.outcome,
        dealing_team=deal.dealer & 1,
        taking_team=deal.taker & 1,
        bid=where(deal.contract.is_taken, where(deal.level, _rung(deal), take), 0),
    )


def forget_suits(score_keys: NDArray[np.uint32]) -> None:
    """Of face-up deals under `contracts=suits`. There are then fewer distinct keys to count."""
    score_keys |= np.uint32(SCORE.placed(bid=3 << 1))


def passed_keys(dealers: NDArray[Whole]) -> NDArray[Whole]:
    """The score keys of passed deals."""
    return SCORE.placed(dealing_team=dealers & 1)


def margins(score_keys: NDArray[Whole]) -> NDArray[np.int32]:
    """The score of N-S less that of E-W."""
    return (SCORE.field(score_keys, "ns") - SCORE.field(score_keys, "ew")).astype(np.int32)


def contract_codes(score_keys: NDArray[Whole]) -> NDArray[Whole]:
    """Of face-up deals."""
    bid, dealing, taking = (
        SCORE.field(score_keys, n) for n in ("bid", "dealing_team", "taking_team")
    )
    passes = (bid < _IN_FIRST_ROUND) * bid.dtype.type(4) | (bid & 1) << 1 | (dealing == taking)
    codes = take_code(passes, bid >> 1)
    return np.where(SCORE.field(score_keys, "outcome") == scoring.PASSED, PASSED_CODE, codes)


def swapped(key: chance.Whole) -> chance.Whole:
    """The score key of the same result with the teams' names exchanged."""
    either = SCORE.of(key, "ns") ^ SCORE.of(key, "ew")
    was_taken = where(SCORE.of(key, "outcome") == scoring.PASSED, 0, 1)
    return key ^ SCORE.placed(ns=either, ew=either, dealing_team=1, taking_team=was_taken)


def play_key(deal: Deal) -> int:
    """`capot` and `declaring` are 0 for nobody, or 1 + the team. `belote` has a bit for each team,
    and `declared` is tens."""
    of_ew = deal.belotes & deal.owners[0]
    capot = where(deal.ns_tricks == scoring.TRICKS, 1, where(deal.ns_tricks == 0, 2, 0))
    key = PLAY.pack(
        taker_points=deal.taker_first(deal.points)[0],
        outcome=deal.outcome,
        taking_team=deal.taker & 1,
        capot=capot,
        belote=where(deal.belotes ^ of_ew, 1, 0) | where(of_ew, 2, 0),
        held=deal.held,
        declaring=where(deal.declared[0], 1, where(deal.declared[1], 2, 0)),
        declared=(deal.declared[0] + deal.declared[1]) // 10,
    )
    return where(deal.contract.is_taken, key, 0)


def take_key(deal: Deal) -> int:
    return TAKE.pack(
        passes=deal.passes,
        outcome=deal.outcome,
        taking_team=deal.taker & 1,
        face_up=bits.rank_index(deal.face_up),
        trumps_held=denominations.count_trumps(deal.dealt_to(deal.taker), deal.trumps),
        no_suit=where(denominations.names_no_suit(deal.trumps), 1, 0),
    )


def kind_key(deal: Deal) -> int:
    taker, defence = deal.taker_first(deal.score)
    return KIND.pack(
        kind=denominations.kind_of(deal.trumps),
        outcome=deal.outcome,
        taking_team=deal.taker & 1,
        doubling=deal.doubling,
        taker_points=deal.taker_first(deal.points)[0],
        lead=NO_LEAD + taker - defence,
    )


def _terms(deal: Deal) -> dict[str, int]:
    return {
        "rung": _rung(deal),
        "doubling": deal.doubling,
        "outcome": deal.outcome,
        "taking_team": deal.taker & 1,
    }


def bid_key(deal: Deal) -> int:
    return BID.pack(**_terms(deal), taker_points=deal.taker_first(deal.points)[0])


def double_key(deal: Deal) -> int:
    """0 unless it was doubled. The gain is against the same tricks without the double."""
    undoubled = copy(deal)
    undoubled.doubling = 0
    undoubled.settle()
    (taker, defence), (plain_taker, plain_defence) = (
        deal.taker_first(each.score) for each in (deal, undoubled)
    )
    gain = NO_GAIN + (defence - taker) - (plain_defence - plain_taker)
    return where(deal.doubling, DOUBLE.pack(**_terms(deal), gain=gain), 0)
