"""Pairs of teams on mirrored deals: the job, and what its tally says about each pair."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import SCORE, swapped
from belote_sim.engine.mirror import mirrored
from belote_sim.engine.table import Table
from belote_sim.fields import Fields
from belote_sim.game.scoring import MADE, PASSED
from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import Integers, Words, kernel
from belote_sim.native.values import traced
from belote_sim.notation.rules import Rules
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk, Tally
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Sample, paired_rate
from belote_sim.studies.shared.duels.outcomes import Scores
from belote_sim.studies.shared.duels.stakes import stakes_of

BothWays = tuple[Keys, Keys]  # the score keys with A sitting N-S, and with A sitting E-W
PairMargins = NDArray[np.int32]  # by duel and deal: A's two margins, added

_RESULT = SCORE.mask("ns", "ew", "outcome", "dealing_team", "taking_team")
_KEY_BITS = 32  # above them, a counted key has the index of its duel
_EW_TOOK = 4  # the fate of a play is its outcome, plus this if E-W took
_FATES = 2 * _EW_TOOK

_Margins = Annotated[NDArray[np.int32], ArrayKind("int32", (None,))]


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
        pairs, fates = (np.zeros((len(keys), size), np.int64) for size in (7, _FATES**2))
        results, scores = np.empty(2 * len(numbers), np.uint32), []
        for index, (home, away) in enumerate(keys):
            _add_up(home, away, sums[index], results, pairs[index], fates[index])
            scores.append(Counts.of(results))
        marked = [own.keys | index << _KEY_BITS for index, own in enumerate(scores)]
        return {
            "scores": Counts(np.concatenate(marked), np.concatenate([s.counts for s in scores])),
            "pairs": pairs,
            "fates": fates,
            **self.extras(table, numbers, keys, sums),
        }

    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        return {}


@traced
def _at_home(key: int) -> int:
    return key & _RESULT


@traced
def _away(key: int) -> int:
    return swapped(key & _RESULT)


@traced
def _score(home: int, away: int) -> int:
    return SCORE.of(home, "ns") + SCORE.of(away, "ew")


@traced
def _fates(home: int, away: int) -> int:
    first, second = (
        SCORE.of(key, "outcome") + _EW_TOOK * SCORE.of(key, "taking_team") for key in (home, away)
    )
    return first + _FATES * second


@kernel("the duels' tallies")
def _add_up(
    home: Words, away: Words, sums: _Margins, results: Words, pair: Integers, fates: Integers
) -> int:
    """Fill in a duel's `PairMargins` and the `results` of all its plays, with A as team 0, and
    count the fates of each deal's two plays. The counting has a loop to itself, or the
    rest could not run in SIMD lanes.

    `pair` gets how many margins are not zero, and then the `moments` of A's margins and scores.
    """
    differing = margins = margin_squares = scores = score_squares = 0
    for deal in range(len(sums)):
        score = _score(home[deal], away[deal])
        margin = score - _score(away[deal], home[deal])
        sums[deal], results[deal] = margin, _fates(home[deal], away[deal])
        differing += margin != 0
        margins, margin_squares = margins + margin, margin_squares + margin * margin
        scores, score_squares = scores + score, score_squares + score * score
    for deal in range(len(sums)):
        fates[results[deal]] += 1
    for deal in range(len(sums)):
        results[deal], results[len(sums) + deal] = _at_home(home[deal]), _away(away[deal])
    pair[0] = differing
    pair[1], pair[2], pair[3] = len(sums), margins, margin_squares
    pair[4], pair[5], pair[6] = len(sums), scores, score_squares
    return 0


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
        first = self._index << _KEY_BITS
        own = slice(*np.searchsorted(keys, [first, first + (1 << _KEY_BITS)]))
        return Scores(Counts(keys[own] - first, counts[own]), self.pairs.surprise)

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
