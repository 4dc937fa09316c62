"""Worlds come in batches. Those of one batch are chosen among the same draws and may repeat, so
it is the batches that are independent, and intervals are worked out from their totals."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs.worlds import likely_hands
from belote_sim.errors import InputError
from belote_sim.notation.spelling import parse_count
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.samples import SMALLEST_SAMPLE, Sample, Z, rate, student
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

MAX_WORLDS = 10**6
_FEWEST_BATCHES, _LARGEST_BATCH = 25, 100
# Chosen among too few draws, worlds would lean towards uniform ones.
_LEAST_DRAWS, _DRAWS_A_WORLD = 400, 16


def parse_worlds(worlds: int | str) -> int:
    if (count := parse_count(worlds, "worlds")) > MAX_WORLDS:
        raise InputError(f"worlds must be at most {MAX_WORLDS:,}, not {count:,}.")
    return count


@dataclass(frozen=True)
class Batches:
    """`count` batches of `size` worlds."""

    count: int
    size: int = 1

    @classmethod
    def covering(cls, worlds: int) -> Self:
        size = min(max(worlds // _FEWEST_BATCHES, 1), _LARGEST_BATCH)
        return cls(math.ceil(worlds / size), size)

    def hands(
        self, view: PlayView, salts: NDArray[np.int64], bids: bool = True, play: bool = True
    ) -> NDArray[np.int64]:
        """The hands of the left, of partner and of the right, in the worlds of these batches."""
        draws = _LEAST_DRAWS + _DRAWS_A_WORLD * self.size if bids or play else self.size
        drawn = [likely_hands(view, self.size, salt, draws, bids, play) for salt in salts.tolist()]
        left, partner = np.concatenate(drawn).astype(np.int64).T
        return np.array([left, partner, word_of(view.unseen) & ~(left | partner)])

    def totals(self, by_world: NDArray[np.integer] | NDArray[np.bool_]) -> NDArray[np.int64]:
        """Each row's sum over each batch."""
        return by_world.reshape(len(by_world), -1, self.size).sum(axis=2, dtype=np.int64)

    def by_world(self, totals: Sample) -> Sample:
        """A sample of batches' totals, as one whose mean is that of a world."""
        return replace(totals, per=self.size, surprise=math.ceil(totals.surprise / self.size))

    def share(self, totals: Sample) -> Estimate:
        """The share of the worlds in which something holds, from how many in each batch. Its
        interval is Wilson's, for the number of independent worlds that would be as precise."""
        sample = self.by_world(totals)
        value, effective = sample.mean, float(sample.size * self.size)
        if self.size > 1 and sample.size < SMALLEST_SAMPLE:
            return estimate(value)
        if self.size > 1 and sample.variance:
            as_precise = value * (1 - value) * sample.size / sample.variance
            effective = min(effective, as_precise * (Z / student(sample.size - 1)) ** 2)
        return rate(value * effective, effective)
