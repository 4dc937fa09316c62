"""The count at which taking starts to pay."""

import math

import numpy as np
from numpy.typing import NDArray

from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.stats.estimate import Estimate, around, estimate
from belote_sim.stats.samples import Sample, Z
from belote_sim.studies.hands.figures import BreakEven
from belote_sim.studies.shared.advice.takes import position_of, round_of

Sums = NDArray[np.int64]  # its last axis: the takes, their gain, its squares, and those made

FEWEST = 20
_NEAR = 6  # counts either side of the break-even, through which its line is fitted


def best_threshold(by_count: Sums) -> int:
    """The threshold that would have gained most on these very takes."""
    gain_from = by_count[::-1, 1].cumsum()[::-1]  # of taking at each count and above
    return int(np.argmax(gain_from))


def break_evens(sums: Sums) -> list[BreakEven]:
    return [
        BreakEven(round=round_of(turn), position=position_of(turn), count=break_even(by_count))
        for turn, by_count in enumerate(sums)
    ]


def break_even(by_count: Sums) -> Estimate:
    """Where a line through the nearby counts' gains crosses zero, by the delta method."""
    best = best_threshold(by_count)
    near = range(max(best - _NEAR, 0), min(best + _NEAR, len(by_count)))
    counts = np.array(near, object)  # Python's integers, which cannot overflow
    hands, gains, squares, _ = by_count[near].astype(object).T
    size, total = hands.sum(), gains.sum()
    count_sum, count_squares = hands @ counts, hands @ counts**2
    if size < FEWEST or size * count_squares == count_sum**2:
        return estimate(None)
    spread = count_squares - count_sum**2 / size
    slope = (gains @ counts - count_sum * total / size) / spread
    noise = Sample(size, total, squares.sum(), DEAL_POINTS).error
    if slope <= Z * noise * math.sqrt(size / spread):
        return estimate(None)
    offset = -total / size / slope
    half_width = Z * noise / slope * math.sqrt(1 + size * offset**2 / spread)
    return around(count_sum / size + offset, half_width)
