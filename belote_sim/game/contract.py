"""What an auction decides, which is all that play and scoring see of it. Branch-free."""

from typing import NamedTuple

NOBODY = 4
"""Stands for a seat where there is none, such as the winner of a trick that has no card yet."""
CAPOT = 250  # the level of a bid for all eight tricks


class Contract(NamedTuple):
    """The `denomination` is a word of `denominations`. The `level` is the points that were
    promised, or 0 for a take that promises only to beat the defence. `doubling` counts a double and
    a redouble."""

    taker: int
    denomination: int
    level: int = 0
    doubling: int = 0

    @property
    def is_taken(self) -> bool:
        return self.taker != NOBODY


NO_CONTRACT = Contract(NOBODY, 0)
