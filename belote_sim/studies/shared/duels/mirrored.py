"""Pairs of teams on mirrored deals: the job, and what its tally says about each pair."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.mirror import mirrored
from belote_sim.engine.table import Table
from belote_sim.fields import Fields
from belote_sim.game.scoring import MADE, PASSED
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk, Tally
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Sample, paired_rate
from belote_sim.studies.shared.duels.duel_tallies import EW_TOOK, FATES, KEY_BITS, tally_duels
from belote_sim.studies.shared.duels.duel_tallies import BothWays as BothWays
from belote_sim.studies.shared.duels.duel_tallies import PairMargins as PairMargins
from belote_sim.studies.shared.duels.outcomes import Scores
from belote_sim.studies.shared.duels.stakes import stakes_of


class Duel(NamedTuple):
    a: Team
    b: Team
    rules: Rules

    @property
    def key(self) -> str:
        """What tells it from other duels in a checkpoint."""
        return f"{self.a}|{self.b}|{self.rules}"

    @property
    def has_memory(self) -> bool:
        return self.a.has_memory or self.b.has_memory


@dataclass
class DuelsJob:
    """Tallies each duel. Subclasses tally more by extending `extras`."""

    duels: list[Duel]
    series: int

    @property
    def chunk_limit(self) -> int:
        return min(1 << 17, (1 << 21) // len(self.duels))

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        keys = self.keys(table, table.deals(self.series, numbers))
        return Chunk(self.tally(table, numbers, keys))

    def keys(self, table: Table, deals: Deals) -> list[BothWays]:
        by_rules = defaultdict(list)
        for index, duel in enumerate(self.duels):
            by_rules[str(duel.rules)].append(index)
        keys: dict[int, BothWays] = {}
        for group in by_rules.values():
            pairs = [(self.duels[index].a, self.duels[index].b) for index in group]
            played = mirrored(table, self.duels[group[0]].rules, pairs, deals)
            keys.update(zip(group, played, strict=True))
        return [keys[index] for index in range(len(self.duels))]

    def tally(self, table: Table, numbers: Numbers, keys: list[BothWays]) -> Tally:
        tally, sums = tally_duels(keys)
        return tally | self.extras(table, numbers, keys, sums)

    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        return {}


def rate_over_both_plays(counts: NDArray[np.int64]) -> Estimate:
    """The share of the plays in which something happens. `counts` has the number of pairs in which
    it happened in neither play, in one, and in both."""
    return paired_rate(np.arange(3), np.full(3, 2), counts)


class DuelRates(Fields):
    take_rate: Estimate
    """The share of the deals that the team took."""
    made_rate: Estimate
    """The share of its takes that it made."""
    passed_rate: Estimate
    """The share of the deals that nobody took."""
    score: Estimate
    """Its mean score on a deal."""


class DuelResult:
    """One duel of a tally. The sample is the pair: a deal's two plays are not independent."""

    def __init__(self, tally: Tally, rules: Rules, index: int = 0) -> None:
        swing = stakes_of(rules).swing
        self._counts, self._index = tally["scores"], index
        self._fates = tally["fates"][index]
        _, size, total, squares, _, score, score_squares = tally["pairs"][index].tolist()
        self.pairs = Sample(size, total, squares, swing, per=2)
        self._score = Sample(size, score, score_squares, swing, per=2)

    @cached_property
    def scores(self) -> Scores:
        """Both plays of every deal, with A as team 0."""
        keys, counts = self._counts.keys, self._counts.counts
        first = self._index << KEY_BITS
        own = slice(*np.searchsorted(keys, [first, first + (1 << KEY_BITS)]))
        return Scores(Counts(keys[own] - first, counts[own]), self.pairs.surprise)

    def rates(self) -> DuelRates:
        """A's, over both plays."""
        away, home = np.divmod(np.arange(FATES**2), FATES)
        outcomes = np.array([home, away]) % EW_TOOK
        took = (outcomes != PASSED) & np.array([home < EW_TOOK, away >= EW_TOOK])
        takes, made = took.sum(axis=0), (took & (outcomes == MADE)).sum(axis=0)
        passed, both = (outcomes == PASSED).sum(axis=0), np.full(FATES**2, 2)
        return DuelRates(
            take_rate=paired_rate(takes, both, self._fates),
            made_rate=paired_rate(made, takes, self._fates),
            passed_rate=paired_rate(passed, both, self._fates),
            score=self._score.estimate(),
        )
