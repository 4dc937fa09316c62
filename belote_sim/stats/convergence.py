"""The running estimate of a mean, at sample sizes that do not depend on the run."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.stats.samples import Ints, Sample, moments

_STEPS = (10, 13, 16, 20, 25, 32, 40, 50, 64, 80)
POINTS = np.array([step * 10**power for power in range(13) for step in _STEPS])


def stretch_sums(numbers: NDArray[np.int64], values: Ints) -> NDArray[np.int64]:
    """The size, sum and sum of squares of `values` in each stretch between two `POINTS`."""
    sums = np.zeros((len(POINTS), 3), np.int64)
    first, last = np.searchsorted(POINTS, numbers[[0, -1]], side="right")
    for stretch, part in enumerate(np.split(values, POINTS[first:last] - numbers[0]), first):
        sums[stretch] = moments(part)
    return sums


def whole_sample(sums: NDArray[np.int64], surprise: int, per: int) -> Sample:
    size, total, squares = sums.astype(object).sum(axis=0)
    return Sample(size, total, squares, surprise, per)


def growing_samples(sums: NDArray[np.int64], surprise: int, per: int) -> list[Sample]:
    """The sample as it stood at the end of each stretch."""
    return [whole_sample(sums[: end + 1], surprise, per) for end in np.flatnonzero(sums[:, 0])]
