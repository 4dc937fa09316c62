"""The names of the seats, which depend on the way round that play goes.

The game numbers its seats 0 to 3 in the order of play, from N. So seat 1 is E at a clockwise table,
and W at a counterclockwise one. `Rules.seating` and `seating_of` name and read them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from belote_sim.errors import InputError, quoted
from belote_sim.game.rules import PackedRules
from belote_sim.language import say_as
from belote_sim.notation.spelling import plain_letters

T = TypeVar("T")

COMPASS = "NESW"
TEAMS = ("NS", "EW")

_SPELLINGS = {
    spelling: names[0]
    for names in ("N NORTH NORD", "E EAST EST", "S SOUTH SUD", "W WEST O OUEST")
    for spelling in names.split()
}
_FRENCH = ("NORD", "EST", "SUD", "O", "OUEST")


def show_seat(letter: str) -> str:
    return say_as("seat", "W") if letter == "W" else letter


def is_french(seat: str) -> bool:
    return plain_letters(seat) in _FRENCH


@dataclass(frozen=True)
class Seating:
    """`names[seat]` is a seat's letter."""

    direction: str
    names: str

    def parse(self, text: str) -> int:
        if (letter := _SPELLINGS.get(plain_letters(text))) is None:
            raise InputError(f"{quoted(text)} is not a seat. Write N, E, S or W.")
        return self.names.index(letter)

    def by_name(self, of_each_seat: Sequence[T]) -> dict[str, T]:
        """With the keys N, E, S and W, in that order."""
        return {name: of_each_seat[self.names.index(name)] for name in COMPASS}

    def __str__(self) -> str:
        return f"{self.direction} ({' '.join(self.names)})"


CLOCKWISE = Seating("clockwise", COMPASS)
COUNTERCLOCKWISE = Seating("counterclockwise", "NWSE")


def seating_of(rules: PackedRules) -> Seating:
    return COUNTERCLOCKWISE if rules.is_counterclockwise else CLOCKWISE
