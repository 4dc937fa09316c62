"""A block of deals in memory: a row for each word of a `Lane`, and a column for each deal.

Rows lie at offsets that are known when compiling, so LLVM can see that they do not overlap.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.game.deal import OVER, Deal, words
from belote_sim.native.values import Intrinsic
from belote_sim.native.words import where

LANES = 128
BOTH_TEAMS = 2
FAULTY = OVER + 1  # the phase of a lane whose strategy failed; its state stays as it was


@dataclass
class Lane(Deal):
    """A deal, and what the engine needs besides."""

    seed: list[int] = words(2)
    series: int = 0
    asked_team: int = 0
    second_case: int = 0  # which call this is: round 1 or 2; leading or following
    # Mixed into every store. If LLVM saw that a lane keeps its old word it would use a masked
    # store, which AMD's AVX2 processors run several times slower.
    zero: int = 0
    auctions: int = 0  # rises with each new auction, so that a bot's memory can be cleared

    number: list[int] = words(2)
    known: list[int] = words(3)  # a position, its five cards and the face-up card, if imposed
    answer: int = 0
    contract: int = 0  # 4 × the passes before the take + the suit, or `NO_CONTRACT`
    first_takes: list[int] = words(2)  # the contract that each team would take if left alone
    polled: int = 0  # four bits for each turn: the suit that it would name, or 4
    score_key: int = 0
    play_key: int = 0
    take_key: int = 0
    asked: int = 0  # this and the next two are filled only for strategies in Python
    options: int = 0  # the legal answers, a bit for each public index
    view: list[int] = words(48)

    def flat(self) -> list[Any]:
        """Every word, in the order of the rows."""
        return [w for v in vars(self).values() for w in (v if isinstance(v, list) else [v])]

    @staticmethod
    def from_flat(flat: Sequence[Any]) -> "Lane":
        values: Any = (list(flat[at]) if isinstance(at, slice) else flat[at] for at in ROW.values())
        return Lane(*values)

    def only_if(self, condition: bool, step: Callable[["Lane"], None]) -> None:
        """Take a step where the condition holds, without branching."""
        after = copy(self)
        step(after)
        pairs = zip(after.flat(), self.flat(), strict=True)
        merged = [old if new is old else where(condition, new, old) for new, old in pairs]
        vars(self).update(vars(Lane.from_flat(merged)))


def _lay_out() -> dict[str, Any]:
    rows: dict[str, Any] = {}
    start = 0
    for name, value in vars(Lane()).items():
        size = len(value) if isinstance(value, list) else 1
        rows[name] = slice(start, start + size) if isinstance(value, list) else start
        start += size
    return rows


ROW = _lay_out()
ROWS = len(Lane().flat())


def rows_of(*fields: str) -> list[int]:
    """The rows that these fields fill."""
    return [int(row) for name in fields for row in np.atleast_1d(np.arange(ROWS)[ROW[name]])]


# These are the same in all lanes: only the first column of their rows is read.
SHARED_ROWS = rows_of(
    "packed_rules", "seed", "series", "asked_team", "second_case", "zero", "auctions"
)


def new_block() -> NDArray[np.uint32]:
    """An empty block, aligned to a cache line."""
    memory = np.zeros(ROWS * LANES + 16, np.uint32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + ROWS * LANES].reshape(ROWS, LANES)


def read_lanes(block: NDArray[np.uint32], lanes: Any) -> Lane:
    """One lane as integers, or several as arrays."""
    columns = block[:, lanes].astype(np.int64)
    flat = columns.tolist() if columns.ndim == 1 else list(columns)
    for row in SHARED_ROWS:
        flat[row] = int(block[row, 0])
    return Lane.from_flat(flat)


def every_lane(step: Callable[[Lane], None]) -> Intrinsic:
    """Make a branch-free step into a loop over a block, which a kernel calls as `step(block)`."""

    def build() -> Any:
        from belote_sim.engine.loops import step_loop

        return step_loop(step)

    return Intrinsic(build)
