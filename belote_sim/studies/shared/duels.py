"""Pairs of teams on mirrored deals: the job, and what its tally says about each pair."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.counts import Counts, label
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE, margins, swapped
from belote_sim.engine.mirror import mirrored
from belote_sim.engine.table import Table
from belote_sim.fields import Fields
from belote_sim.game.scoring import DEAL_POINTS, MADE, PASSED
from belote_sim.notation.rules import Rules
from belote_sim.runner.job import Chunk, Tally
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Sample, moments, paired_rate
from belote_sim.strategy.teams import Team
from belote_sim.studies.shared.outcomes import Scores

BothWays = tuple[Keys, Keys]  # the score keys with A sitting N-S, and with A sitting E-W
PairMargins = NDArray[np.int32]  # by duel and deal: A's two margins, added

_RESULT = np.uint32(SCORE.mask("ns", "ew", "outcome", "dealing_team", "taking_team"))
_KEY_BITS = 32  # above them, a counted key has the index of its duel
_EW_TOOK = 4  # the fate of a play is its outcome, plus this if E-W took
_FATES = 2 * _EW_TOOK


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
        sums = np.empty((len(keys), len(numbers)), np.int32)
        results, counts, pairs, fates = [], [], [], []
        for index, (home, away) in enumerate(keys):
            margin = sums[index] = margins(home) - margins(away)
            score = SCORE.field(home, "ns") + SCORE.field(away, "ew")
            pairs.append((np.count_nonzero(margin), *moments(margin), *moments(score)))
            fates.append(np.bincount(_fate(home) + _FATES * _fate(away), minlength=_FATES**2))
            _, at_home, home_counts = label(home & _RESULT)
            _, at_away, away_counts = label(away & _RESULT)
            results += [at_home | index << _KEY_BITS, swapped(at_away) | index << _KEY_BITS]
            counts += [home_counts, away_counts]
        return {
            "scores": Counts.summed(np.concatenate(results), np.concatenate(counts)),
            "pairs": np.array(pairs, np.int64),
            "fates": np.array(fates, np.int64),
            **self.extras(table, numbers, keys, sums),
        }

    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        return {}


def _fate(keys: Keys) -> Keys:
    return SCORE.field(keys, "outcome") + _EW_TOOK * SCORE.field(keys, "taking_team")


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

    def __init__(self, tally: Tally, index: int = 0) -> None:
        self._counts, self._index = tally["scores"], index
        self._fates = tally["fates"][index]
        self.differing, size, total, squares, _, score, score_squares = tally["pairs"][
            index
        ].tolist()
        self.pairs = Sample(size, total, squares, DEAL_POINTS, per=2)
        self._score = Sample(size, score, score_squares, DEAL_POINTS, per=2)

    @cached_property
    def scores(self) -> Scores:
        """Both plays of every deal, with A as team 0."""
        keys, counts = self._counts.keys, self._counts.counts
        first = self._index << _KEY_BITS
        own = slice(*np.searchsorted(keys, [first, first + (1 << _KEY_BITS)]))
        return Scores(Counts(keys[own] - first, counts[own]))

    def rates(self) -> DuelRates:
        """A's, over both plays."""
        away, home = np.divmod(np.arange(_FATES**2), _FATES)
        outcomes = np.array([home, away]) % _EW_TOOK
        took = (outcomes != PASSED) & np.array([home < _EW_TOOK, away >= _EW_TOOK])
        takes, made = took.sum(axis=0), (took & (outcomes == MADE)).sum(axis=0)
        passed, both = (outcomes == PASSED).sum(axis=0), np.full(_FATES**2, 2)
        return DuelRates(
            take_rate=paired_rate(takes, both, self._fates),
            made_rate=paired_rate(made, takes, self._fates),
            passed_rate=paired_rate(passed, both, self._fates),
            score=self._score.estimate(),
        )
