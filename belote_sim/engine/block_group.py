"""Many blocks side by side, which Python steps together.

The driver takes one block from the shuffle to the score, so a call to a strategy covers at most its
128 deals. Python is dear by the call and cheap by the deal. In a group each order is carried out in
every block before the next, and so one call can cover thousands.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.block import LANES, ROW, ROWS, Block, field_rows, new_blocks
from belote_sim.engine.deals import Indices
from belote_sim.engine.driver import put_question
from belote_sim.engine.plans import Order
from belote_sim.engine.stepping import Steps
from belote_sim.game import chance
from belote_sim.game.rules import PackedRules
from belote_sim.native.intrinsics import call_routine, pointer_to
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, kernel
from belote_sim.native.values import words_of


@kernel("the engine for Python")
def _call_in_each(blocks: WordRows, entries: IntegerRows, order: Integers) -> int:
    for index in range(len(blocks)):
        put_question(pointer_to(blocks[index]), pointer_to(order), 0)
        call_routine(entries[index, 0], entries[index, 1])
    return 0


class Call:
    """A routine, ready to carry out an order in every block. Each block has an entry of its own."""

    def __init__(self, blocks: Block, entries: Sequence[tuple[int, int]]) -> None:
        self._order = np.zeros(len(Order._fields), np.int64)
        self._arguments = blocks.reshape(len(blocks), -1), np.array(entries, np.int64), self._order
        self._call = _call_in_each.bound(*self._arguments)

    def __call__(self, order: Order) -> None:
        self._order[:] = order
        self._call()


class BlockGroup:
    """`size` lanes, numbered through the blocks. The last block may have spare ones."""

    def __init__(self, size: int, rules: PackedRules, seed: int, series: int) -> None:
        self.size = size
        self.blocks = new_blocks(-(-size // LANES))
        self._words = self.blocks.reshape(-1)
        self.rules = rules
        shared = [*words_of(rules), *chance.split(seed), series]
        self.blocks[:, field_rows("packed_rules", "seed", "series"), 0] = shared

    def call_of(self, steps: Steps) -> Call:
        return Call(self.blocks, [steps.entry(block) for block in self.blocks])

    def block_of(self, lane: int) -> Block:
        return self.blocks[lane // LANES]

    def row(self, field: str) -> NDArray[np.uint32]:
        """The word of a field in each lane. It is for reading only."""
        return self.blocks[:, ROW[field]].reshape(-1)[: self.size]

    def read(self, rows: Sequence[int], lanes: Indices | None = None) -> NDArray[np.uint32]:
        """The words of these rows in some lanes or in all, indexed by row and lane."""
        if lanes is None:
            return self.blocks.swapaxes(0, 1)[rows].reshape(len(rows), -1)[:, : self.size]
        return self._words.take(self._places(rows, lanes))

    def write(self, rows: Sequence[int], words: ArrayLike, lanes: Indices | None = None) -> None:
        """The reverse of `read`."""
        self._words[self._places(rows, np.arange(self.size) if lanes is None else lanes)] = words

    def set_spare_lanes(self, field: str, word: int) -> None:
        self.blocks[-1, ROW[field], self.size % LANES or LANES :] = word

    @staticmethod
    def _places(rows: Sequence[int], lanes: Indices) -> Indices:
        in_first_row = lanes + lanes // LANES * ((ROWS - 1) * LANES)
        return np.multiply(rows, LANES)[:, None] + in_first_row
