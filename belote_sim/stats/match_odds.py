"""The chance of winning a race to a target, from the joint distribution of a round's two scores.

Exact by dynamic programming, provided that rounds are independent. The sides take turns to open a
round, and a round hands out one of a few totals. So a standing is indexed by the sum of the two
scores, of which few can occur, and by A's score.
"""

import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.intrinsics import pointer_to
from belote_sim.native.kernel import FloatRows, Floats, IntegerRows, Integers, kernel

MAX_TARGET = 2001  # beyond it, playing matches is cheaper
_AT_ONCE = 8  # outcomes that the inner loop adds, which spares it most loads and stores of its sum
_SPARE = 7  # scores past the last that it may go over, so as to end on a whole vector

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


def _after(following: Scores, outcome: Scores, width: int) -> int:
    """Where the values start that a round with this outcome leads to. The other side opens."""
    return (2 * following[outcome[1]] + 1 - outcome[0]) * width + outcome[2]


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
        after, v, width = following[row], pointer_to(value[0, low:]), value.shape[1]
        for i in range(0, len(outcomes), _AT_ONCE):
            batch, total = outcomes[i:], played[outcomes[i, 0]]
            at1, at2 = _after(after, batch[0], width), _after(after, batch[1], width)
            at3, at4 = _after(after, batch[2], width), _after(after, batch[3], width)
            at5, at6 = _after(after, batch[4], width), _after(after, batch[5], width)
            at7, at8 = _after(after, batch[6], width), _after(after, batch[7], width)
            p1, p2, p3, p4 = chances[i], chances[i + 1], chances[i + 2], chances[i + 3]
            p5, p6, p7, p8 = chances[i + 4], chances[i + 5], chances[i + 6], chances[i + 7]
            for a in range((high - low + _SPARE) & ~_SPARE):
                so_far = total[a] + p1 * v[at1 + a] + p2 * v[at2 + a]
                so_far = so_far + p3 * v[at3 + a] + p4 * v[at4 + a] + p5 * v[at5 + a]
                total[a] = so_far + p6 * v[at6 + a] + p7 * v[at7 + a] + p8 * v[at8 + a]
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
    a = np.arange(race.target + most + _SPARE)[None, :]
    b = sums[:, None] - a
    row, score = np.nonzero(~race.ends(a, b) & (np.maximum(a, b) >= race.target))
    leads = most + np.clip(a - b, -most, most)[row, score]
    return _Standings(sums, following, a > b, (row, score), leads)


@lru_cache(maxsize=1)
def _values(race: Race, totals: tuple[int, ...], thread: int) -> tuple[Chances, Scores]:
    """The rows to work backward in, and their places that are `extended`, by opener. Filling them
    takes half as long as the work, which changes nothing where the race is over. So a sweep's next
    point uses them again."""
    standings = _standings(race, totals)
    value, (row, score) = np.repeat(standings.won, 2, axis=0).astype(np.float64), standings.extended
    return value, np.ravel((2 * row + np.array([[0], [1]])) * value.shape[1] + score)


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
        order.append(own.take(np.arange(len(own) + -len(own) % _AT_ONCE), mode="wrap"))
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

    of_race = race, tuple(totals.tolist())
    standings, (value, extended) = _standings(*of_race), _values(*of_race, threading.get_ident())
    extra = _after_one_more_round(a - b, openers, chances, passing, int(totals[-1]))
    value.ravel()[extended] = extra.take(standings.leads, axis=1).ravel()
    outcomes, chances = _in_batches(np.column_stack([openers, kinds, a]), chances)
    scratch = np.zeros((2, target + _SPARE))
    _work_backward(
        value, standings.sums, standings.following, outcomes, chances, passing, scratch, target
    )
    return float(value[:2, 0].mean())
