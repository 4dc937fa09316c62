"""Learns the weights by which the solver orders its cards: `python -m training.ordering`.

It solves random deals with the weights left in place from one to the next, and averages them.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import bits, denominations
from belote_sim.native.frames import ArrayKind
from belote_sim.native.intrinsics import pointer_to
from belote_sim.native.kernel import Integers, kernel
from belote_sim.native.values import words_of
from belote_sim.notation.rules import parse_rules
from belote_sim.search import bounds, features, ordering, solver
from belote_sim.search.memory import LEARNING_RATE, WEIGHTS

DEALS = 4_000
WARM_UP = DEALS // 4  # the deals whose weights stay out of the average
Memory = Annotated[NDArray[np.int32], ArrayKind("int32", (None,))]


@kernel("the solver's trainer")
def _solve(memory: Memory, settings: int, trumps: int, dealt: Integers) -> int:
    hands = (dealt[0], dealt[1], dealt[2], dealt[3])
    start = solver.Root(settings, trumps, hands, 0, our_points=0, our_tricks=0, their_tricks=0)
    return solver.solve_in(pointer_to(memory), bounds.new_table(0), start, 0)


def _weights_for(trumps: int) -> NDArray[np.int16]:
    chance = np.random.default_rng(1)
    settings = words_of(parse_rules("classic").packed)[0]
    memory = np.zeros(solver.MEMORY_SIZE, np.int32)
    memory[LEARNING_RATE] = 1
    weights, total = memory[WEIGHTS:], np.zeros(features.COUNT)
    for number in range(DEALS):
        _solve(memory, settings, trumps, chance.permutation(bits.CARDS).reshape(4, 8).sum(axis=1))
        if number >= WARM_UP:
            total += weights
    return np.rint(total / (DEALS - WARM_UP)).astype(np.int16)


def main() -> None:
    one_of_each_kind = (bits.SUIT_CARDS[0], *denominations.NO_SUIT)
    np.save(ordering.WEIGHTS_FILE, [_weights_for(trumps) for trumps in one_of_each_kind])


if __name__ == "__main__":
    main()
