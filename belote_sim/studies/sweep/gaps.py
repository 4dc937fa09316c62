"""What the points of a sweep say of each other, since they all played the same deals."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.kernel import IntegerRows, kernel
from belote_sim.native.words import FULL
from belote_sim.stats.equilibrium import Floats, Solution, reach_of_sampling, solve
from belote_sim.stats.samples import ALPHA, SMALLEST_SAMPLE, Sample
from belote_sim.stats.student import student
from belote_sim.studies.shared.duels.mirrored import PairMargins
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.sweep.layout import Matrix
from belote_sim.studies.sweep.result import Equilibrium, Weighted

_LONGEST_RUN = 256


@kernel("the sweep's tallies")
def _add_squared_gaps(sums: PairMargins, gaps: IntegerRows, run: int) -> int:
    """The squares of a `run` of deals must add up within 32 bits."""
    for start in range(0, sums.shape[1], run):
        for i in range(len(sums)):
            first = sums[i, start : start + run]
            for j in range(i + 1, len(sums)):
                second = sums[j, start : start + run]
                total = np.uint32(0)
                for k in range(len(first)):
                    total = np.uint32(total + (first[k] - second[k]) * (first[k] - second[k]))
                gaps[i, j] += total
    return 0


def squared_gaps(sums: PairMargins) -> NDArray[np.int64]:
    """For each two rows, the sum of the squares of their differences, above the diagonal."""
    gaps = np.zeros((len(sums), len(sums)), np.int64)
    widest = max(int(sums.max()) - int(sums.min()), 1)
    _add_squared_gaps(sums, gaps, min(FULL // widest**2, _LONGEST_RUN))
    return gaps


class Margins:
    """Each point's sample of margins, and the `squared_gaps` between the points."""

    def __init__(self, samples: list[Sample], gaps: NDArray[np.int64]) -> None:
        self._samples, self._squares = samples, (gaps + gaps.T).tolist()
        self.deals = samples[0].size

    def ranked(self, points: list[int]) -> list[int]:
        return sorted(points, key=lambda point: -self._samples[point].total)

    def are_level(self, points: list[int]) -> bool:
        return len({self._samples[point].total for point in points}) == 1

    def _gap(self, first: int, second: int) -> Sample:
        lead = self._samples[first].total - self._samples[second].total
        surprise = max(self._samples[point].surprise for point in (first, second))
        return Sample(self.deals, lead, self._squares[first][second], surprise, per=2)

    def contenders(self, points: list[int]) -> list[int]:
        """Those that no other of them beats on the same deals, by Bonferroni's one-sided bound.

        The truly best point is among them at least 95 times in 100.
        """
        if self.deals < SMALLEST_SAMPLE or len(points) == 1:
            return points
        errors, leaders = student(self.deals - 1, ALPHA / (len(points) - 1)), self.ranked(points)

        def beats(rival: int, point: int) -> bool:
            gap = self._gap(rival, point)
            return gap.mean > errors * gap.error

        return [point for point in points if not any(beats(rival, point) for rival in leaders)]

    def covariance(self, points: list[int]) -> Floats:
        """Of the points' mean margins."""
        own = np.array([self._samples[point].variance for point in points])
        of_gaps = np.array([[self._gap(one, other).variance for other in points] for one in points])
        return (own[:, None] + own - of_gaps) / (2 * self.deals)

    def equilibrium(self, matrix: Matrix) -> Equilibrium:
        cells = [point for row in matrix.indices for point in row]
        payoffs = np.array([[self._samples[point].mean for point in row] for row in matrix.indices])
        found = solve(payoffs)
        ends: tuple[Solution, ...] = ()
        if self.deals >= SMALLEST_SAMPLE:
            ends = reach_of_sampling(payoffs, self.covariance(cells))
        low, high = [end.value for end in ends] or (None, None)
        return Equilibrium(
            given=matrix.given,
            value=found.value,
            low=low,
            high=high,
            team=_mix(matrix.rows, found.rows, [end.rows for end in ends]),
            against=_mix(matrix.columns, found.columns, [end.columns for end in ends]),
        )


def _mix(choices: list[Params], weights: Floats, ends: list[Floats]) -> list[Weighted]:
    mix = []
    for index, params in enumerate(choices):
        low, high = [float(end[index]) for end in ends] or (None, None)
        if weights[index] or high:
            mix.append(Weighted(params=params, weight=float(weights[index]), low=low, high=high))
    return sorted(mix, key=lambda choice: -choice.weight)
