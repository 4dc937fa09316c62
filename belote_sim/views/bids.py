"""The calls of Contrée as strategies see them, in Python and in compiled code."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from belote_sim.game import calls
from belote_sim.game.contract import CAPOT
from belote_sim.game.contree import CONTREE
from belote_sim.native.values import Constructible, Value
from belote_sim.notation.calls import parse_call, write_call
from belote_sim.views.cards import Suit
from belote_sim.views.seats import as_word


@dataclass(slots=True, eq=False, repr=False, init=False)
class Bid(Value, metaclass=Constructible):
    """A call of Contrée: `Bid(80, HEARTS)`, `Bid.capot(suit)`, `DOUBLE` or `REDOUBLE`.

    Where there is none, a view gives one that is false, and equal to `PASS`. `str` spells it as a
    record does. Any level makes a `Bid`: `may_call` says whether it is legal.
    """

    _call: int

    __stands_for__ = (Suit,)  # so that a bidder may return PASS here and a bid there

    if TYPE_CHECKING:

        def __init__(self, level: int, suit: Suit) -> None: ...

    @staticmethod
    def __make__(level: int, suit: Suit) -> Bid:
        if not isinstance(suit, Suit):
            raise TypeError(f"A bid is Bid(level, suit), as in Bid(80, HEARTS), not of {suit!r}.")
        return bid_of(calls.bid(as_word(level), suit._cards))

    @classmethod
    def __from_words__(cls, *words: object) -> Self:
        made = object.__new__(cls)
        (made._call,) = words  # type: ignore[assignment]
        return made

    @staticmethod
    def capot(suit: Suit) -> Bid:
        """The bid for all eight tricks."""
        return Bid(CAPOT, suit)

    @staticmethod
    def parse(text: str) -> Bid:
        """The call written as `100H`, `capot pique` or `coinche`. In compiled code, of a constant
        text only."""
        return bid_of(parse_call(text, CONTREE))

    @property
    def level(self) -> int:
        """80 to 160, and 250 for a capot; 0 if it is no bid."""
        return calls.level_of(self._call)

    @property
    def suit(self) -> Suit:
        """The suit that it names, or `NO_TRUMP` or `ALL_TRUMP`; `PASS` if it is no bid."""
        return Suit(calls.suit_of(self._call))

    @property
    def is_capot(self) -> bool:
        return self.level == CAPOT

    @property
    def index(self) -> int:
        """0 for a pass, 1 and 2 for a double and a redouble, and else 3 + 10 × the suit's index +
        the level's, from 0 for 80 to 9 for a capot. No trump follows from 43, and all trump
        from 53."""
        return calls.index_of(self._call)

    def __bool__(self) -> bool:
        return self._call != 0

    def __eq__(self, other: object) -> bool:
        return self._call == call_of(other) if isinstance(other, Bid | Suit) else False

    def __hash__(self) -> int:
        return hash(self._call)

    def __reduce__(self) -> tuple[object, tuple[int]]:
        return bid_of, (self._call,)

    def __repr__(self) -> str:
        return write_call(self._call, CONTREE)


def bid_of(call: int) -> Bid:
    """From its word."""
    return Bid.__from_words__(call)


def call_of(answer: Bid | Suit) -> int:
    """The word of a bidder's answer, under either auction."""
    return answer._call if isinstance(answer, Bid) else answer._cards


DOUBLE = bid_of(calls.DOUBLE)
"""The call that doubles the opponents' standing bid: *coinche* or *contre*."""
REDOUBLE = bid_of(calls.REDOUBLE)
"""The call that answers a double, and ends the auction: *surcoinche* or *surcontre*."""
