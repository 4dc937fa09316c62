"""What the auction decides. Branch-free."""

from __future__ import annotations

from typing import Any, NamedTuple

from belote_sim.game import bits
from belote_sim.native.words import one_of_four, where

TURNS = 8  # of speaking: two rounds of four
PASSED_CODE = 4 * TURNS  # above the code of every take


def may_take(suit: int, face_up: int, first_round: bool) -> bool:
    """The face-up suit may be named in the first round, and the others in the second."""
    return (suit != 0) & ((suit & face_up != 0) == first_round)


def take_code(passes: Any, suit_index: Any) -> Any:
    """A take as one small number, or arrays of takes as such. An earlier take has a lower code."""
    return 4 * passes + suit_index


class Contract(NamedTuple):
    """The take that ended the auction: how many passes came before it, and the suit that it named.

    A deal in which nobody takes has eight passes and no trumps.
    """

    passes: int
    trumps: int

    @staticmethod
    def from_code(code: int) -> Contract:
        trumps = where(code == PASSED_CODE, 0, one_of_four(code, bits.SUIT_CARDS))
        return Contract(code >> 2, trumps)

    @property
    def code(self) -> int:
        """Its `take_code`, or `PASSED_CODE`."""
        code = take_code(self.passes, bits.suit_index(self.trumps))
        return where(self.is_taken, code, PASSED_CODE)

    @property
    def is_taken(self) -> bool:
        return self.trumps != 0

    @property
    def position(self) -> int:
        """The taker's, from 0 for the forehand."""
        return self.passes & 3

    @property
    def in_second_round(self) -> bool:
        return self.passes >= 4
