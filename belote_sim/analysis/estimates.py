"""Means and rates with 95 % intervals. Sums stay integers, so every machine gets the same."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from belote_sim.game.scoring import DEAL_POINTS

ALPHA = 0.05
Z = 1.959963984540054
SMALLEST_SAMPLE = 10  # below this, a mean gets no interval
_SEQUENCE_TIGHTEST_AT = 10_000

Estimate = dict[str, Any]


def estimate(value: float | None, low: float | None = None, high: float | None = None) -> Estimate:
    """Rounded far below any sampling error, which hides the last bits of libraries' functions."""
    figures = {"value": value, "low": low, "high": high}
    return {k: None if v is None else float(f"{v:.12g}") + 0.0 for k, v in figures.items()}


def around(value: float, half_width: float | None) -> Estimate:
    if half_width is None:
        return estimate(value)
    return estimate(value, value - half_width, value + half_width)


def rate(successes: float, trials: float) -> Estimate:
    """A fraction, with Wilson's interval."""
    if not trials:
        return estimate(None)
    value, pull = successes / trials, Z * Z / trials
    centre = (value + pull / 2) / (1 + pull)
    half = Z * math.sqrt(value * (1 - value) / trials + pull / (4 * trials)) / (1 + pull)
    low = centre - half if successes else 0
    return estimate(value, low, centre + half if successes < trials else 1)


def paired_rate(successes: Any, trials: Any, counts: Any) -> Estimate:
    """A fraction whose trials come in dependent pairs: `counts[i]` pairs had `trials[i]` trials
    and `successes[i]` successes. Wilson's interval, for the number of independent trials that
    would be as precise."""
    cells = list(zip(successes.tolist(), trials.tolist(), counts.tolist(), strict=True))
    won, tried = sum(s * n for s, _, n in cells), sum(t * n for _, t, n in cells)
    if won in (0, tried):
        pairs = sum(n for _, t, n in cells if t)
        return rate(pairs if won else 0, pairs)
    value = won / tried
    spread = math.fsum(n * (s - value * t) ** 2 for s, t, n in cells) + 1  # as `Sample` does
    effective = value * (1 - value) * tried**2 / spread
    return rate(value * effective, effective)


@lru_cache(maxsize=1024)
def student(freedom: int, tail: float = ALPHA / 2) -> float:
    """The value that Student's t exceeds with probability `tail`."""
    from scipy.special import stdtrit

    return round(-float(stdtrit(freedom, tail)), 9)


def moments(values: Any) -> tuple[int, int, int]:
    """The size, sum and sum of squares of an array of 32-bit scores, as a `Sample` takes them."""
    return len(values), values.sum(dtype=np.int64), (values * values).sum(dtype=np.int64)


@dataclass(frozen=True)
class Sample:
    """The size, sum and sum of squares of some integers. Each is `per` observations added up.

    `surprise` is a large but ordinary deviation. The spread is taken as if one such observation
    more had been seen, so that a sample whose values happen to agree claims no certainty.
    """

    size: int
    total: int
    squares: int
    per: int = 1
    surprise: int = DEAL_POINTS

    @staticmethod
    def of(values: Any, counts: Any, per: int = 1, surprise: int = DEAL_POINTS) -> "Sample":
        distinct, at = np.unique(values, return_inverse=True)
        weights = np.zeros(len(distinct), np.int64)
        np.add.at(weights, at, counts)
        pairs = list(zip(distinct.tolist(), weights.tolist(), strict=True))
        sums = (sum(value**power * count for value, count in pairs) for power in range(3))
        return Sample(next(sums), next(sums), next(sums), per, surprise)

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
        """With `any_time`, valid however the run chose to stop: the asymptotic confidence
        sequence of Waudby-Smith et al. (arXiv 2103.06476)."""
        if self.size < SMALLEST_SAMPLE:
            return None
        if not any_time:
            return student(self.size - 1) * self.error
        tuning = -2 * math.log(ALPHA) + math.log(1 - 2 * math.log(ALPHA))
        time = self.size * tuning / _SEQUENCE_TIGHTEST_AT
        return self.error * math.sqrt(2 * (time + 1) / time * math.log(math.sqrt(time + 1) / ALPHA))

    def estimate(self, any_time: bool = False) -> Estimate:
        return around(self.mean, self.half_width(any_time)) if self.size else estimate(None)


def mean(values: Any, counts: Any, surprise: int = DEAL_POINTS) -> Estimate:
    """The mean of a histogram."""
    return Sample.of(values, counts, surprise=surprise).estimate()


def columns(name: str, figure: Estimate) -> dict[str, Any]:
    """An estimate as three columns of a table."""
    return {name: figure["value"], f"{name}_low": figure["low"], f"{name}_high": figure["high"]}


class Paired:
    """Several quantities measured on the same deals, from the sums of their products."""

    def __init__(self, products: Any) -> None:
        self._products = products.tolist()

    @staticmethod
    def tally(quantities: Any) -> Any:
        """From a row for each quantity and a column for each deal."""
        rows = np.vstack([np.ones(np.shape(quantities)[1]), quantities])
        return (rows @ rows.T).astype(np.int64)  # exact: a chunk's sums are far below 2⁵³

    def of(self, index: int, surprise: int = DEAL_POINTS) -> Sample:
        sums, at = self._products, index + 1
        return Sample(sums[0][0], sums[0][at], sums[at][at], surprise=surprise)

    def gap(self, first: int, second: int, surprise: int = DEAL_POINTS) -> Sample:
        """The first less the second, deal by deal."""
        one, other = self.of(first), self.of(second)
        squares = one.squares + other.squares - 2 * self._products[first + 1][second + 1]
        return Sample(one.size, one.total - other.total, squares, surprise=surprise)
