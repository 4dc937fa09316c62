"""The chance of winning a race to a target, from the joint distribution of a round's two scores.

Exact by dynamic programming, provided that rounds are independent. The sides take turns to open a
round, and a round hands out one of a few totals. So a standing is indexed by the sum of the two
scores, of which few can occur, and by A's score.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.kernel import FloatRows, Floats, IntegerRows, Integers, kernel

MAX_TARGET = 2001  # beyond it, playing matches is cheaper
_LOST, _WON, _EXTRA_ROUND = range(3)

Scores = NDArray[np.int64]
Chances = NDArray[np.float64]


class Race(Protocol):
    """How a match is won. Equal races must hash alike."""

    @property
    def target(self) -> int: ...

    def ends(self, a: Scores, b: Scores) -> NDArray[np.bool_]:
        """Whether it is over at these scores. If not, with the target reached, the next round
        that leaves them unequal decides."""

    def __hash__(self) -> int: ...


class Rounds(NamedTuple):
    """Each way in which a round can go. One that is not `played` scores nothing."""

    opener: Scores  # 0 for A, 1 for B
    a: Scores
    b: Scores
    played: NDArray[np.bool_]
    weights: Chances


@kernel("the match odds")
def _work_backward(
    value: FloatRows,
    sums: Integers,
    following: IntegerRows,
    outcomes: IntegerRows,
    chances: Floats,
    passing: Floats,
    played: FloatRows,
    target: int,
) -> int:
    """Fill in `value[2 * row + opener, A's score]` wherever neither side has the target.

    `outcomes` are (opener, kind of total, A's score). `following[row, kind]` is the row of
    `sums` after such a round. The inner loop has no reduction, so it adds alike on every CPU.
    """
    for row in range(len(following) - 1, -1, -1):
        low, high = max(0, sums[row] - target + 1), min(target, sums[row] + 1)
        for a in range(high - low):
            played[0, a] = played[1, a] = 0.0
        for i in range(len(outcomes)):
            side, chance = outcomes[i, 0], chances[i]
            after = value[2 * following[row, outcomes[i, 1]] + 1 - side, low + outcomes[i, 2] :]
            total = played[side]
            for a in range(high - low):
                total[a] += chance * after[a]
        for side in range(2):
            for a in range(high - low):
                either = played[side, a] + passing[side] * played[1 - side, a]
                value[2 * row + side, low + a] = either / (1 - passing[0] * passing[1])
    return 0


@dataclass
class _Standings:
    sums: Scores
    following: Scores
    endings: Scores  # `_LOST`, `_WON`, or `_EXTRA_ROUND` + the largest total + A's lead


@lru_cache(maxsize=8)
def _standings(race: Race, totals: tuple[int, ...]) -> _Standings:
    most, last_open = max(totals), 2 * race.target - 2  # the sum when both are a point short
    reached, frontier = {0}, {0}
    while frontier:
        still_open = [standing for standing in frontier if standing <= last_open]
        frontier = {standing + total for standing in still_open for total in totals} - reached
        reached |= frontier
    sums = np.array(sorted(reached))
    following = np.searchsorted(sums, sums[sums <= last_open, None] + np.array(totals))
    a = np.arange(race.target + most)[None, :]
    b = sums[:, None] - a
    going_on = _EXTRA_ROUND + most + np.clip(a - b, -most, most)
    return _Standings(sums, following, np.where(race.ends(a, b), a > b, going_on))


def _after_one_more_round(
    margins: Scores, openers: Scores, chances: Chances, passing: Chances, most: int
) -> Chances:
    """A's chance by opener and lead, when the next round that breaks the tie decides."""
    ties = np.zeros((2, 2 * most + 1))
    np.add.at(ties, (openers, most - margins), chances)  # by the lead that the round cancels
    wins = np.cumsum(ties, axis=1) - ties
    stays = passing + ties[:, most]
    moves = 1 - stays[0] * stays[1]
    level = np.full(2, 0.5)
    if moves > 1e-12:
        level = (wins[:, most] + stays * wins[::-1, most]) / moves
    decided = wins + ties * level[::-1, None]
    return (decided + passing[:, None] * decided[::-1]) / (1 - passing[0] * passing[1])


def win_chance(rounds: Rounds, race: Race) -> float:
    """A's chance, if each side is as likely to open."""
    played, target = rounds.played, race.target
    chances = rounds.weights / np.bincount(rounds.opener, rounds.weights, 2)[rounds.opener]
    passing = np.bincount(rounds.opener[~played], chances[~played], 2).astype(np.float64)
    openers, chances, a, b = (
        rounds.opener[played],
        chances[played],
        rounds.a[played],
        rounds.b[played],
    )
    totals, kinds = np.unique(a + b, return_inverse=True)

    standings = _standings(race, tuple(totals.tolist()))
    extra = _after_one_more_round(a - b, openers, chances, passing, int(totals[-1]))
    value = np.empty((len(standings.sums), 2, standings.endings.shape[1]))
    for side in (0, 1):
        value[:, side] = np.r_[0.0, 1.0, extra[side]].take(standings.endings)
    rows, outcomes = value.reshape(-1, value.shape[2]), np.column_stack([openers, kinds, a])
    scratch = np.empty((2, target))
    _work_backward(
        rows, standings.sums, standings.following, outcomes, chances, passing, scratch, target
    )
    return float(value[0, :, 0].mean())
