"""Means and rates with 95 % intervals. Sums stay integers, so every machine gets the same."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.stats.estimate import Estimate, around, estimate
from belote_sim.stats.student import student

ALPHA = 0.05
Z = 1.959963984540054
SMALLEST_SAMPLE = 10  # below this, a mean gets no interval
_SEQUENCE_TIGHTEST_AT = 10_000

Ints = NDArray[np.integer]


def rate(successes: float, trials: float) -> Estimate:
    """A fraction, with Wilson's interval."""
    if not trials:
        return estimate(None)
    value, pull = successes / trials, Z * Z / trials
    centre = (value + pull / 2) / (1 + pull)
    half = Z * math.sqrt(value * (1 - value) / trials + pull / (4 * trials)) / (1 + pull)
    low = centre - half if successes else 0
    high = centre + half if successes < trials else 1
    return estimate(value, low, high)


def paired_rate(successes: Ints, trials: Ints, counts: Ints) -> Estimate:
    """A fraction whose trials come in dependent pairs.

    `counts[i]` pairs had `trials[i]` trials and `successes[i]` successes.
    """
    cells = np.array([successes, trials, counts]).T[counts > 0].tolist()
    all_won = sum(won * pairs for won, _, pairs in cells)
    all_tried = sum(tried * pairs for _, tried, pairs in cells)
    if all_won in (0, all_tried):
        with_trials = sum(pairs for _, tried, pairs in cells if tried)
        return rate(with_trials if all_won else 0, with_trials)
    value = all_won / all_tried
    squares = math.fsum(pairs * (won - value * tried) ** 2 for won, tried, pairs in cells)
    return _dependent_rate(value, all_tried, squares)


def _dependent_rate(value: float, trials: int, squares: float) -> Estimate:
    """With Wilson's interval, for the number of independent trials that would be as precise."""
    effective = value * (1 - value) * trials**2 / (squares + 1)  # one surprise, as in `Sample`
    return rate(value * effective, effective)


def errors_at_any_time(size: int, alpha: float = ALPHA) -> float:
    """How many standard errors a mean stays within, at every size at once: the asymptotic
    confidence sequence of Waudby-Smith et al. (arXiv 2103.06476)."""
    tuning = -2 * math.log(alpha) + math.log(1 - 2 * math.log(alpha))
    time = size * tuning / _SEQUENCE_TIGHTEST_AT
    return math.sqrt(2 * (time + 1) / time * math.log(math.sqrt(time + 1) / alpha))


def moments(values: Ints) -> tuple[int, int, int]:
    """The size, sum and sum of squares of small integers, as a `Sample` takes them."""
    total, squares = values.sum(dtype=np.int64), (values * values).sum(dtype=np.int64)
    return len(values), int(total), int(squares)


@dataclass(frozen=True)
class Sample:
    """The size, sum and sum of squares of some integers. Each is `per` observations added up.

    `surprise` is a large but ordinary deviation. The spread is taken as if one such observation
    more had been seen, so that a sample whose values happen to agree claims no certainty.
    """

    size: int
    total: int
    squares: int
    surprise: int
    per: int = 1

    @staticmethod
    def of(values: ArrayLike, counts: ArrayLike, surprise: int, per: int = 1) -> "Sample":
        """From a histogram."""
        values, counts = np.asarray(values, np.int64), np.asarray(counts, np.int64)
        size = int(counts.sum())
        if size * int(np.abs(values).max(initial=0)) ** 2 >> 63:  # only Python's integers hold it
            values = values.astype(object)
        total, squares = int(values @ counts), int(values**2 @ counts)
        return Sample(size, total, squares, surprise, per)

    @property
    def mean(self) -> float:
        return self.total / (self.size * self.per)

    @property
    def variance(self) -> float:
        """As observed."""
        spread = self.size * self.squares - self.total**2
        return spread / (self.size * max(self.size - 1, 1) * self.per**2)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return math.sqrt((self.variance + self.surprise**2 / max(self.size - 1, 1)) / self.size)

    def half_width(self, any_time: bool = False) -> float | None:
        """With `any_time`, valid however the run chose to stop."""
        if self.size < SMALLEST_SAMPLE:
            return None
        return (
            errors_at_any_time(self.size) if any_time else student(self.size - 1, ALPHA / 2)
        ) * self.error

    def estimate(self, any_time: bool = False) -> Estimate:
        return around(self.mean, self.half_width(any_time)) if self.size else estimate(None)


class Paired:
    """Several quantities measured on the same trials, from the sums of their products."""

    def __init__(self, products: Ints, surprise: int) -> None:
        self._products, self._surprise = products.tolist(), surprise

    @staticmethod
    def tally(quantities: Sequence[ArrayLike]) -> NDArray[np.int64]:
        """From each quantity's value on every trial."""
        rows = np.vstack([np.ones(np.size(quantities[0])), *quantities])
        return (rows @ rows.T).astype(np.int64)  # exact: a chunk's sums are far below 2⁵³

    def of(self, index: int) -> Sample:
        sums, at = self._products, index + 1
        return Sample(sums[0][0], sums[0][at], sums[at][at], self._surprise)

    def gap(self, first: int, second: int, surprise: int) -> Sample:
        """The first less the second, trial by trial."""
        one, other = self.of(first), self.of(second)
        squares = one.squares + other.squares - 2 * self._products[first + 1][second + 1]
        return Sample(one.size, one.total - other.total, squares, surprise)

    def share(self, part: int, whole: int) -> Estimate:
        """One count as a share of another."""
        won, tried = self.of(part), self.of(whole)
        if won.total in (0, tried.total):
            return rate(won.total, tried.total)
        value, product = won.total / tried.total, self._products[part + 1][whole + 1]
        squares = won.squares - 2 * value * product + value**2 * tried.squares
        return _dependent_rate(value, tried.total, squares)

    def gap_of_ratios(self, first: tuple[int, int], second: tuple[int, int]) -> Estimate:
        """One ratio of two quantities less another, by the delta method, with one surprise."""
        size, *totals = self._products[0]
        at = [*first, *second]
        part, whole, other_part, other_whole = (totals[quantity] for quantity in at)
        if not (whole and other_whole):
            return estimate(None)
        ratio, other_ratio = part / whole, other_part / other_whole
        if size < SMALLEST_SAMPLE:
            return estimate(ratio - other_ratio)
        slopes = [1 / whole, -ratio / whole, -1 / other_whole, other_ratio / other_whole]
        terms = list(zip(at, slopes, strict=True))
        variance = math.fsum(
            slope * other_slope * self._products[1 + quantity][1 + other]
            for quantity, slope in terms
            for other, other_slope in terms
        )
        error = math.sqrt(max(variance, 0) + (self._surprise / min(whole, other_whole)) ** 2)
        return around(ratio - other_ratio, student(size - 1, ALPHA / 2) * error)
