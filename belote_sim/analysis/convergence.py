"""The running estimate of a mean, at deal numbers that do not depend on the run."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.estimates import Sample, columns, moments
from belote_sim.analysis.study import Rows

_STEPS = (10, 13, 16, 20, 25, 32, 40, 50, 64, 80)
POINTS = np.array([step * 10**power for power in range(13) for step in _STEPS])


def stretch_sums(numbers: NDArray[np.int64], values: Any) -> NDArray[np.int64]:
    """The size, sum and sum of squares of `values` in each stretch between two `POINTS`."""
    sums = np.zeros((len(POINTS), 3), np.int64)
    first, last = np.searchsorted(POINTS, numbers[[0, -1]], side="right")
    for stretch, part in enumerate(np.split(values, POINTS[first:last] - numbers[0]), first):
        sums[stretch] = moments(part)
    return sums


def whole_sample(sums: NDArray[np.int64], per: int = 1) -> Sample:
    size, total, squares = sums.astype(object).sum(axis=0)
    return Sample(size, total, squares, per)


def convergence(sums: NDArray[np.int64], per: int = 1, any_time: bool = False) -> Rows:
    samples = [whole_sample(sums[: end + 1], per) for end in np.flatnonzero(sums[:, 0])]
    return [{"deals": s.size, **columns("margin", s.estimate(any_time))} for s in samples]
