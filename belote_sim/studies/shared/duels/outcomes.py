"""Rates and means of what happened on some deals, read from counted keys."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.counts import Counts
from belote_sim.engine.keys import SCORE, Key
from belote_sim.game.scoring import DEAL_POINTS, PASSED
from belote_sim.stats.convergence import growing_samples
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, rate

Values = NDArray[np.int64]
Marks = NDArray[np.bool_]


class Outcomes:
    """Counted keys, whose fields are attributes: arrays with an item for each distinct key.

    `swing` is that of the rules' `Stakes`.
    """

    def __init__(self, counts: Counts, key: Key, swing: int) -> None:
        self.keys, self.counts = counts.keys, counts.counts
        self.total, self._swing = counts.total, swing
        self._fields = key.unpack(counts.keys)

    def __getattr__(self, name: str) -> Values:
        return self._fields[name]

    @property
    def played(self) -> Marks:
        return self.outcome != PASSED

    def count(self, chosen: Marks) -> int:
        return int(self.counts[chosen].sum())

    def rate(self, chosen: Marks, among: Marks | None = None) -> Estimate:
        if among is None:
            return rate(self.count(chosen), self.total)
        return rate(self.count(chosen & among), self.count(among))

    def mean(self, points: Values, among: Marks | None = None) -> Estimate:
        chosen = slice(None) if among is None else among
        return Sample.of(points[chosen], self.counts[chosen], self._swing).estimate()

    def taken_by(self, team: int) -> Marks:
        return self.played & (self.taking_team == team)


class Scores(Outcomes):
    """Counted score keys, in which team 0 (N-S) is A."""

    def __init__(self, counts: Counts, swing: int = DEAL_POINTS) -> None:
        super().__init__(counts, SCORE, swing)

    @property
    def margin(self) -> Values:
        return self.ns - self.ew

    @property
    def margin_variance(self) -> float:
        return Sample.of(self.margin, self.counts, self._swing).variance


def convergence_rows(sums: Values, swing: int, per: int = 1, any_time: bool = False) -> list[Row]:
    """The margin as deals were added, from its `stretch_sums`."""
    samples = growing_samples(sums, swing, per)
    return [Row.of(deals=sample.size, margin=sample.estimate(any_time)) for sample in samples]
