"""Pairs of teams on mirrored deals: the job, and what its tally says about each pair."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.estimates import Estimate, Sample, moments, paired_rate
from belote_sim.analysis.outcomes import Scores
from belote_sim.engine.contracts import Keys
from belote_sim.engine.counts import Counts, label
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import SCORE, margins, swapped
from belote_sim.engine.mirror import mirrored
from belote_sim.engine.table import Table
from belote_sim.game.scoring import MADE, PASSED
from belote_sim.notation.rules import Rules
from belote_sim.runner.job import Chunk, Tally
from belote_sim.strategy.teams import Team

_RESULT = np.uint32(SCORE.mask("ns", "ew", "outcome", "dealing_team", "taking_team"))
_FATES = 8


class Duel(NamedTuple):
    a: Team
    b: Team
    rules: Rules

    def __str__(self) -> str:
        return f"{self.a} against {self.b} under {self.rules}"


@dataclass
class DuelsJob:
    """Tallies each duel. Subclasses tally more by extending `extras`."""

    duels: list[Duel]
    series: int

    @property
    def chunk_limit(self) -> int:
        return min(1 << 17, (1 << 21) // len(self.duels))

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        keys = self.keys(table, Deals.numbered(self.series, numbers))
        return Chunk(self.tally(table, numbers, keys))

    def keys(self, table: Table, deals: Deals) -> list[tuple[Keys, Keys]]:
        by_rules = defaultdict(list)
        for index, duel in enumerate(self.duels):
            by_rules[str(duel.rules)].append(index)
        keys: dict[int, tuple[Keys, Keys]] = {}
        for group in by_rules.values():
            pairs = [self.duels[index][:2] for index in group]
            played = mirrored(table, self.duels[group[0]].rules, pairs, deals)
            keys.update(zip(group, played, strict=True))
        return [keys[index] for index in range(len(self.duels))]

    def tally(
        self, table: Table, numbers: NDArray[np.int64], keys: list[tuple[Keys, Keys]]
    ) -> Tally:
        sums = np.empty((len(keys), len(numbers)), np.int32)  # A's two margins, added
        found, counts, pairs, fates = [], [], [], []
        for index, (home, away) in enumerate(keys):
            pair = sums[index] = margins(home) - margins(away)
            score = SCORE.field(home, "ns") + SCORE.field(away, "ew")
            pairs.append((np.count_nonzero(pair), *moments(pair), *moments(score)))
            fates.append(np.bincount(_fate(home) + _FATES * _fate(away), minlength=_FATES**2))
            (_, at_home, home_counts), (_, at_away, away_counts) = (
                label(side & _RESULT) for side in (home, away)
            )
            found += [at_home | index << 32, swapped(at_away) | index << 32]
            counts += [home_counts, away_counts]
        return {
            "scores": Counts.summed(np.concatenate(found), np.concatenate(counts)),
            "pairs": np.array(pairs, np.int64),
            "fates": np.array(fates, np.int64),
            **self.extras(table, numbers, keys, sums),
        }

    def extras(
        self,
        table: Table,
        numbers: NDArray[np.int64],
        keys: list[tuple[Keys, Keys]],
        sums: NDArray[np.int32],
    ) -> Tally:
        return {}


class DuelResult:
    """One duel of a tally. The sample is the pair: a deal's two plays are not independent."""

    def __init__(self, tally: Tally, index: int = 0) -> None:
        self._counts, self._index = tally["scores"], index
        self._fates = tally["fates"][index]
        self.differing, *sums = tally["pairs"][index].tolist()
        self.pairs = Sample(sums[0], sums[1], sums[2], per=2)
        self._score = Sample(sums[3], sums[4], sums[5], per=2)

    @cached_property
    def scores(self) -> Scores:
        """Both plays of every deal, with A as team 0."""
        keys, counts = self._counts.keys, self._counts.counts
        own = slice(*np.searchsorted(keys, [self._index << 32, self._index + 1 << 32]))
        return Scores(Counts(keys[own] & 0xFFFF_FFFF, counts[own]))

    def rates(self) -> dict[str, Estimate]:
        """A's rates and mean score over both plays."""
        cells = np.arange(_FATES**2)
        home, away = cells % _FATES, cells // _FATES
        outcomes = np.array([home & 3, away & 3])
        took = (outcomes != PASSED) & np.array([home < 4, away >= 4])
        takes, both = took.sum(axis=0), np.full(len(cells), 2)
        return {
            "take_rate": paired_rate(takes, both, self._fates),
            "made_rate": paired_rate((took & (outcomes == MADE)).sum(axis=0), takes, self._fates),
            "passed_rate": paired_rate((outcomes == PASSED).sum(axis=0), both, self._fates),
            "score": self._score.estimate(),
        }


def _fate(keys: Keys) -> Any:
    """The outcome, plus 4 if E-W took."""
    return SCORE.field(keys, "outcome") | SCORE.field(keys, "taking_team") << 2
