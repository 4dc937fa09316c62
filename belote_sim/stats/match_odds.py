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
_AT_ONCE = 4  # outcomes that the inner loop adds, which spares it most loads and stores of its sum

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


def _after(following: Scores, outcome: Scores) -> int:
    """The row of values that a round with this outcome leads to. The other side opens there."""
    return 2 * following[outcome[1]] + 1 - outcome[0]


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

    `outcomes` are (opener, kind of total, A's score), `_in_batches`. `following[row, kind]` is the
    row of `sums` after such a round. The inner loop has no reduction, so it adds alike on every
    CPU.
    """
    for row in range(len(following) - 1, -1, -1):
        low, high = max(0, sums[row] - target + 1), min(target, sums[row] + 1)
        for a in range(high - low):
            played[0, a] = played[1, a] = 0.0
        sums_after = following[row]
        for i in range(0, len(outcomes), _AT_ONCE):
            batch, total = outcomes[i:], played[outcomes[i, 0]]
            v1 = value[_after(sums_after, batch[0]), low + batch[0, 2] :]
            v2 = value[_after(sums_after, batch[1]), low + batch[1, 2] :]
            v3 = value[_after(sums_after, batch[2]), low + batch[2, 2] :]
            v4 = value[_after(sums_after, batch[3]), low + batch[3, 2] :]
            p1, p2, p3, p4 = chances[i], chances[i + 1], chances[i + 2], chances[i + 3]
            for a in range(high - low):
                total[a] = total[a] + p1 * v1[a] + p2 * v2[a] + p3 * v3[a] + p4 * v4[a]
        for side in range(2):
            for a in range(high - low):
                either = played[side, a] + passing[side] * played[1 - side, a]
                value[2 * row + side, low + a] = either / (1 - passing[0] * passing[1])
    return 0


@dataclass
class _Standings:
    sums: Scores
    following: Scores
    won: NDArray[np.bool_]  # by sum and A's score, where the race is over
    extended: tuple[Scores, Scores]  # the places in `won` at which it goes on past the target
    leads: Scores  # A's at each of those, plus the largest total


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
    row, score = np.nonzero(~race.ends(a, b) & (np.maximum(a, b) >= race.target))
    leads = most + np.clip(a - b, -most, most)[row, score]
    return _Standings(sums, following, a > b, (row, score), leads)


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


def _in_batches(outcomes: Scores, chances: Chances) -> tuple[Scores, Chances]:
    """Those of each opener, in their order, filled up with impossible ones to whole batches."""
    order, is_real = [], []
    for side in (0, 1):
        own = np.flatnonzero(outcomes[:, 0] == side)
        order.append(np.resize(own, len(own) + -len(own) % _AT_ONCE))
        is_real.append(np.arange(len(order[-1])) < len(own))
    at = np.concatenate(order)
    return outcomes[at], chances[at] * np.concatenate(is_real)


def win_chance(rounds: Rounds, race: Race) -> float:
    """A's chance, if each side is as likely to open."""
    played, target = rounds.played, race.target
    chances = rounds.weights / np.bincount(rounds.opener, rounds.weights, 2)[rounds.opener]
    passing = np.bincount(rounds.opener[~played], chances[~played], 2).astype(np.float64)
    openers, chances = rounds.opener[played], chances[played]
    a, b = rounds.a[played], rounds.b[played]
    totals, kinds = np.unique(a + b, return_inverse=True)

    standings = _standings(race, tuple(totals.tolist()))
    extra = _after_one_more_round(a - b, openers, chances, passing, int(totals[-1]))
    value = np.empty((len(standings.sums), 2, standings.won.shape[1]))
    for side in (0, 1):
        value[:, side] = standings.won
        value[:, side][standings.extended] = extra[side, standings.leads]
    outcomes, chances = _in_batches(np.column_stack([openers, kinds, a]), chances)
    rows, scratch = value.reshape(-1, value.shape[2]), np.empty((2, target))
    _work_backward(
        rows, standings.sums, standings.following, outcomes, chances, passing, scratch, target
    )
    return float(value[0, :, 0].mean())
