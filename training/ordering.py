"""Learns the weights by which the solver orders its cards: `python -m training.ordering`.

It solves random deals with the weights left in place from one to the next, and averages them.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits
from belote_sim.native.frames import ArrayKind
from belote_sim.native.intrinsics import pointer_to
from belote_sim.native.kernel import Integers, kernel
from belote_sim.native.values import words_of
from belote_sim.notation.rules import parse_rules
from belote_sim.search import ordering, solver
from belote_sim.search.memory import TRAINING, WEIGHTS

DEALS = 40_000
Memory = Annotated[NDArray[np.int32], ArrayKind("int32", (None,))]


@kernel("the solver's trainer")
def _solve(memory: Memory, settings: int, trumps: int, dealt: Integers) -> int:
    hands = dealt[0], dealt[1], dealt[2], dealt[3]
    table = solver.new_table(0)
    return solver.solve_in(pointer_to(memory), table, (settings, trumps), hands, 0, (0, 0, 0), 0)


def main() -> None:
    chance = np.random.default_rng(1)
    settings = words_of(parse_rules("classic").packed)[0]
    memory = np.zeros(WEIGHTS + ordering.WEIGHT_COUNT, np.int32)
    memory[TRAINING] = 1
    weights, total = memory[WEIGHTS:], np.zeros(ordering.WEIGHT_COUNT)
    for number in range(DEALS):
        hands = chance.permutation(bits.CARDS).reshape(4, 8).sum(axis=1)
        _solve(memory, settings, bits.SUIT_CARDS[number % 4], hands)
        weights[ordering.HISTORY :] = 0
        total += weights * (number >= DEALS // 4)
    np.save(ordering.WEIGHTS_FILE, np.rint(total / (DEALS * 3 // 4)).astype(np.int16))


if __name__ == "__main__":
    main()
