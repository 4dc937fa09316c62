"""A block of deals in memory: a row for each word of a `Lane`, and a column for each deal.

Rows lie at offsets that are known when compiling, so LLVM can see that they do not overlap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from belote_sim.game.deal import Deal, Phase, words

Block = NDArray[np.uint32]

LANES = 128
FAULTY = Phase.OVER + 1  # the phase of a lane whose strategy failed; its state stays as it was
# The cards add to these fields, but no rule of the play looks at them.
NEGLIGIBLE = ("ruled_out", "trick_numbers")


@dataclass
class Lane(Deal):
    """A deal, and what the engine needs besides. Its words are integers, arrays or traced."""

    seed: list[int] = words(2)
    series: int = 0
    step: int = 0  # which step to take, in the lanes from `first_lane` to before `end_lane`
    first_lane: int = 0
    end_lane: int = 0
    asked_bits: int = 0  # a call is for the seats that agree with `asked_seat` in these bits
    asked_seat: int = 0
    second_case: int = 0  # which call this is: round 1 or 2; leading, following or last
    neglected: int = 0  # a bit for each of the `NEGLIGIBLE` fields that nobody will read
    # Added to the address of every store. If LLVM saw that a lane keeps its old word it would use
    # a masked store, which AMD's AVX2 processors run several times slower.
    zero: int = 0

    number: list[int] = words(2)
    origin: int = 0  # the column in which the deal began
    known: list[int] = words(3)  # a position, its five cards and the face-up card, if imposed
    answer: int = 0
    contract_code: int = 0
    first_takes: list[int] = words(2)  # the code of what each team would take if left alone
    polled: int = 0  # four bits for each turn: the index of what it would name, or 4
    score_key: int = 0
    play_key: int = 0
    take_key: int = 0
    double_key: int = 0
    kind_key: int = 0
    asked: int = 0  # this and the next two are filled for strategies in Python
    options: int = 0  # the legal answers, a bit for each public index
    view: list[int] = words(60)  # or the network's position features, and its answer

    def expecting(self, condition: bool) -> bool:
        """The condition, with the hint that most vectors of lanes meet it in all their lanes."""
        return condition

    def flat(self) -> list[Any]:
        """Every word, in the order of the rows."""
        flat = []
        for value in vars(self).values():
            flat += value if isinstance(value, list) else [value]
        return flat

    @classmethod
    def from_flat(cls, flat: Sequence[object]) -> Self:
        lane = cls()
        for name, rows in ROWS_OF.items():
            own = [flat[row] for row in rows]
            setattr(lane, name, own if len(own) > 1 else own[0])
        return lane


def _lay_out() -> dict[str, range]:
    rows, start = {}, 0
    for name, value in vars(Lane()).items():
        size = len(value) if isinstance(value, list) else 1
        rows[name] = range(start, start + size)
        start += size
    return rows


ROWS_OF = _lay_out()
ROW = {name: rows[0] for name, rows in ROWS_OF.items()}  # the first row of each field
ROWS = len(Lane().flat())


def field_rows(*fields: str) -> list[int]:
    """The rows that these fields fill."""
    return [row for name in fields for row in ROWS_OF[name]]


# These are the same in all lanes: only the first column of their rows is read.
SHARED = (
    *("packed_rules", "seed", "series", "step", "first_lane", "end_lane"),
    *("asked_bits", "asked_seat", "second_case", "neglected", "zero"),
)
SHARED_ROWS = field_rows(*SHARED)


def new_blocks(count: int) -> Block:
    """Empty blocks, aligned to a cache line, whose steps are for all their lanes."""
    size = count * ROWS * LANES
    memory = np.zeros(size + 16, np.uint32)
    start = -memory.ctypes.data % 64 // 4
    blocks = memory[start : start + size].reshape(count, ROWS, LANES)
    blocks[:, ROW["end_lane"], 0] = LANES
    return blocks


def new_block() -> Block:
    return new_blocks(1)[0]


def read_lane(block: Block, index: int) -> Lane:
    """One lane, as integers."""
    flat = block[:, index].tolist()
    for row in SHARED_ROWS:
        flat[row] = int(block[row, 0])
    return Lane.from_flat(flat)
