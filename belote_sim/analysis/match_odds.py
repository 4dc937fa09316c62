"""The chance of winning a match, from the joint distribution of a deal's two scores.

Exact by dynamic programming, provided that deals are independent: no points are held, and the
strategies ignore the match score. A deal hands out one of a few totals (162, 182, 252, ...), so a
standing is indexed by the sum of the two match scores, of which few can occur, and by A's score.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.outcomes import Scores
from belote_sim.game.rules import PackedRules
from belote_sim.game.scoring import match_ends
from belote_sim.native.kernel import FloatRows, Floats, IntegerRows, Integers, kernel
from belote_sim.native.values import words_of
from belote_sim.notation.rules import Rules

MAX_TARGET = 2001  # beyond it, playing matches is cheaper
_LOST, _WON, _EXTRA_DEAL = range(3)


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
    """Fill in `value[2 * row + dealing team, A's score]` wherever neither team has the target.

    `outcomes` are (dealing team, kind of total, A's score). `following[row, kind]` is the row of
    `sums` after such a deal. The inner loop has no reduction, so it adds alike on every CPU.
    """
    for row in range(len(following) - 1, -1, -1):
        low, high = max(0, sums[row] - target + 1), min(target, sums[row] + 1)
        for a in range(high - low):
            played[0, a] = played[1, a] = 0.0
        for i in range(len(outcomes)):
            team, chance = outcomes[i, 0], chances[i]
            after = value[2 * following[row, outcomes[i, 1]] + 1 - team, low + outcomes[i, 2] :]
            total = played[team]
            for a in range(high - low):
                total[a] += chance * after[a]
        for team in range(2):
            for a in range(high - low):
                either = played[team, a] + passing[team] * played[1 - team, a]
                value[2 * row + team, low + a] = either / (1 - passing[0] * passing[1])
    return 0


@dataclass
class _Grid:
    sums: NDArray[np.int64]
    following: NDArray[np.int64]
    endings: NDArray[np.int64]  # `_LOST`, `_WON`, or `_EXTRA_DEAL` + the largest total + A's lead


@lru_cache(maxsize=8)
def _grid(packed: tuple[int, ...], totals: tuple[int, ...]) -> _Grid:
    rules, most = PackedRules(*packed), max(totals)
    reached, frontier = {0}, {0}
    while frontier:
        live = (s for s in frontier if s <= 2 * rules.target - 2)
        frontier = {s + total for s in live for total in totals} - reached
        reached |= frontier
    sums = np.array(sorted(reached))
    following = np.searchsorted(sums, sums[sums <= 2 * rules.target - 2, None] + np.array(totals))
    a: Any = np.arange(rules.target + most)[None, :]
    b: Any = sums[:, None] - a
    going_on = _EXTRA_DEAL + most + np.clip(a - b, -most, most)
    return _Grid(sums, following, np.where(match_ends(rules, a, b, False), a > b, going_on))


def _after_one_more_deal(
    margins: Any, teams: Any, chances: Any, passing: Any, most: int
) -> NDArray[np.float64]:
    """A's chance by dealing team and lead, when the next deal that breaks the tie decides."""
    by_margin = np.zeros((2, 2 * most + 1))
    np.add.at(by_margin, (teams, most - margins), chances)  # index: the lead that it cancels
    ties, wins = by_margin, np.cumsum(by_margin, axis=1) - by_margin
    stays = passing + ties[:, most]
    moves = 1 - stays[0] * stays[1]
    level = (wins[:, most] + stays * wins[::-1, most]) / moves if moves > 1e-12 else np.full(2, 0.5)
    decided = wins + ties * level[::-1, None]
    return (decided + passing[:, None] * decided[::-1]) / (1 - passing[0] * passing[1])


def win_chance(scores: Scores, rules: Rules, tilt: float = 0.0) -> float:
    """A's chance in a match. With `tilt`, each result is weighted by 1 + tilt × its margin."""
    weights = scores.counts * (1 + tilt * scores.margin)
    teams, played = scores.dealing_team, scores.played
    chances = weights / np.bincount(teams, weights, 2)[teams]
    passing = np.bincount(teams[~played], chances[~played], 2).astype(np.float64)
    teams, chances = teams[played], chances[played]
    totals, kinds = np.unique((scores.ns + scores.ew)[played], return_inverse=True)

    grid = _grid(tuple(words_of(rules.packed)), tuple(totals.tolist()))
    extra = _after_one_more_deal(scores.margin[played], teams, chances, passing, int(totals[-1]))
    value = np.empty((len(grid.sums), 2, grid.endings.shape[1]))
    for team in (0, 1):
        value[:, team] = np.r_[0.0, 1.0, extra[team]].take(grid.endings)
    target = rules.packed.target
    outcomes = np.column_stack([teams, kinds, scores.ns[played]])
    rows = value.reshape(-1, value.shape[2])
    _work_backward(
        rows, grid.sums, grid.following, outcomes, chances, passing, np.empty((2, target)), target
    )
    return float(value[0, :, 0].mean())
