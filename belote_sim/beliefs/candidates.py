"""Uniform deals of the hidden cards, for the beliefs to weigh."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.game import chance
from belote_sim.native.kernel import WordRows
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import Pointer, traced
from belote_sim.native.words import as_one
from belote_sim.search.sampler import Hidden, count_ways, new_ways, numbered_way

Words = NDArray[np.int64]

_draw = traced(chance.stream_draw)


def fraction(stream: int, step: int) -> float:
    """A draw between 0 and 1."""
    return (_draw(stream, step) + 0.5) / 2**32


def spread_hands(ways: Pointer, count: int, hidden: Hidden, hands: WordRows, stream: int) -> None:
    """Give each line a hand for the left and for partner, declarations aside. It takes one from
    each equal stretch of the `count` ways, which is steadier than any from all."""
    lines = len(hands)
    for line in range(lines):
        within = fraction(stream, line) if lines < count else 0.5
        number = min(int((line + within) * count / lines), count - 1)
        left, partner = numbered_way(ways, hidden, number)
        hands[line, 0], hands[line, 1] = left, partner


@subroutine("the candidates")
def _count_and_spread(hidden: Hidden, hands: WordRows, stream: int) -> int:
    ways = new_ways(0)
    count = count_ways(ways, hidden)
    spread_hands(ways, count, hidden, hands, stream)
    return count


def ways_to_deal(hidden: Hidden) -> int:
    """Declarations aside."""
    return _count_and_spread(hidden, np.empty((0, 2), np.uint32), 0)


def candidates(hidden: Hidden, count: int, stream: int) -> Words:
    """The hands of the left, of partner and of the right: in `count` of the `ways_to_deal`, less
    those that would have declared otherwise."""
    hands = np.empty((count, 2), np.uint32)
    _count_and_spread(hidden, hands, stream)
    left, partner = hands.T.astype(np.int64)
    dealt = np.array([left, partner, hidden.unseen & ~(left | partner)])
    if not hidden.own_eight:
        return dealt
    return dealt[:, np.asarray(hidden.declares_as_shown(as_one(left), as_one(partner)))]
