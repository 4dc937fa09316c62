"""The count at which taking starts to pay."""

import math
from dataclasses import dataclass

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


@dataclass
class _Line:
    """The gain against the count, fitted to the takes whose counts are `near` the break-even."""

    near: range
    size: int
    centre: float  # their mean count
    gain: float  # their mean gain
    spread: float  # the sum of the squares of their counts, from the centre
    slope: float
    noise: float  # the standard error of `gain`

    @property
    def offset(self) -> float:
        """From the centre to where the line crosses zero."""
        return -self.gain / self.slope

    def gain_at(self, count: int) -> float:
        return self.gain + self.slope * (count - self.centre)

    def pull_at(self, count: int) -> float:
        """How far the crossing falls if a take of this count gains a point more."""
        return (1 / self.size + self.offset * (count - self.centre) / self.spread) / self.slope


def _line_through(by_count: Sums) -> _Line | None:
    """None unless the gain surely rises with the count."""
    best = best_threshold(by_count)
    near = range(max(best - _NEAR, 0), min(best + _NEAR, len(by_count)))
    counts = np.array(near, object)  # Python's integers, which cannot overflow
    hands, gains, squares, _ = by_count[near].astype(object).T
    size, total = hands.sum(), gains.sum()
    count_sum, count_squares = hands @ counts, hands @ counts**2
    if size < FEWEST or size * count_squares == count_sum**2:
        return None
    spread = count_squares - count_sum**2 / size
    slope = (gains @ counts - count_sum * total / size) / spread
    noise = Sample(size, total, squares.sum(), DEAL_POINTS).error
    if slope <= Z * noise * math.sqrt(size / spread):
        return None
    return _Line(near, size, count_sum / size, total / size, spread, slope, noise)


def break_even(by_count: Sums) -> Estimate:
    """Where a line through the nearby counts' gains crosses zero, by the delta method."""
    if not (line := _line_through(by_count)):
        return estimate(None)
    reach = math.sqrt(1 + line.size * line.offset**2 / line.spread)
    return around(line.centre + line.offset, Z * line.noise / line.slope * reach)


def moves(before: Sums, after: Sums, shared: Sums) -> list[BreakEven]:
    """How far each turn's break-even moves from one table to another, on the same deals.

    `shared` has the takes that came up at both: their number, their gain at each, and the product.
    """
    return [
        BreakEven(round=round_of(turn), position=position_of(turn), count=_move(*sums))
        for turn, sums in enumerate(zip(before, after, shared, strict=True))
    ]


def _move(before: Sums, after: Sums, shared: Sums) -> Estimate:
    old, new = _line_through(before), _line_through(after)
    if not (old and new):
        return estimate(None)
    with_itself = [0, 1, 1, 2]  # its own sums, as `shared` would have them
    variance = (
        _covariance(old, old, before[:, with_itself])
        + _covariance(new, new, after[:, with_itself])
        - 2 * _covariance(old, new, shared)
    )
    surprise = DEAL_POINTS / min(line.size * line.slope for line in (old, new))  # as in `Sample`
    move = new.centre + new.offset - (old.centre + old.offset)
    return around(move, Z * math.sqrt(max(variance, 0) + surprise**2))


def _covariance(one: _Line, other: _Line, shared: Sums) -> float:
    """Of the two crossings, by the delta method."""

    def at(count: int) -> float:
        hands, gain, other_gain, products = shared[count].tolist()
        usual, other_usual = one.gain_at(count), other.gain_at(count)
        off_the_lines = products - usual * other_gain - other_usual * (gain - hands * usual)
        return float(one.pull_at(count) * other.pull_at(count) * off_the_lines)

    return math.fsum(at(count) for count in one.near if count in other.near)
