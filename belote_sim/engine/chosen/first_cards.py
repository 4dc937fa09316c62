"""What a condition on a deal may look at."""

from collections.abc import Callable
from dataclasses import dataclass

from belote_sim.native.values import Value
from belote_sim.views.cards import Card, Cards


@dataclass(slots=True, eq=False, repr=False)
class FirstCards(Value):
    """A deal before its first bid, as a `given` function sees it. There are no trumps yet."""

    _north: int
    _east: int
    _south: int
    _west: int
    _face_up: int

    @property
    def north(self) -> Cards:
        """North's first five cards, or all eight in Contrée."""
        return Cards(self._north, 0)

    @property
    def east(self) -> Cards:
        """East's first five cards, or all eight in Contrée."""
        return Cards(self._east, 0)

    @property
    def south(self) -> Cards:
        """South's first five cards, or all eight in Contrée."""
        return Cards(self._south, 0)

    @property
    def west(self) -> Cards:
        """West's first five cards, or all eight in Contrée."""
        return Cards(self._west, 0)

    @property
    def face_up(self) -> Card:
        """The card that is turned up; `NO_CARD` in Contrée."""
        return Card(self._face_up, 0)

    def __repr__(self) -> str:
        hands = f"N {self.north}, E {self.east}, S {self.south}, W {self.west}"
        return f"{hands} and {self.face_up} face up" if self.face_up else hands


Predicate = Callable[[FirstCards], object]
