"""A's chance in a match, for a duel: computed where that is exact, and played out otherwise."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis import match_odds
from belote_sim.analysis.duels import Duel, DuelResult
from belote_sim.analysis.estimates import Estimate, estimate, paired_rate, rate
from belote_sim.engine.compiling import reads_match_score
from belote_sim.engine.matches import Stalled, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.notation.spelling import MAX_COUNT
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import NotPlayed, Session

_TILT = 1e-5
_CERTAIN = 1e-9
_POINTS_PER_DEAL = 70  # what a team scores, roughly: it only sizes the run of matches
_MOST_MATCHES = 100_000
# The margin accounts for most of the error in a computed chance, and this for the rest.
_BEYOND_THE_MARGIN = 1.06


class MatchChance(NamedTuple):
    """`method` is "computed", "played", or "none" when the deals cannot tell."""

    chance: Estimate
    method: str
    matches: int = 0


@dataclass
class MirroredMatches:
    duel: Duel
    first: int  # the number of its first match
    chunk_limit: int = 1 << 15

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        (a, b, rules), numbers = self.duel, numbers + self.first
        home = play_matches(table, rules, LineUp.of(a, b), numbers)
        away = play_matches(table, rules, LineUp.of(b, a), numbers)
        wins = (home.ns > home.ew).astype(np.int64) + (away.ew > away.ns)
        return Chunk({"wins": np.bincount(wins, minlength=3)})


def match_chance(
    session: Session,
    duel: Duel,
    result: DuelResult,
    any_time: bool = False,
    effort: float = 1,
    fresh: bool = False,
) -> MatchChance:
    """If matches must be played, they take about `effort` times the deals of the duel.

    `fresh` ones share no deal with the others.
    """
    half_width = result.pairs.half_width(any_time)
    if half_width is None or not result.scores.played.any():
        return MatchChance(estimate(None), "none")
    strategies = (*duel.a.strategies, *duel.b.strategies)
    rules = duel.rules.packed
    length = 1 + rules.target / _POINTS_PER_DEAL
    if not (
        rules.tie_is_held
        or rules.target > match_odds.MAX_TARGET
        or any(map(reads_match_score, strategies))
    ):
        return MatchChance(_computed(duel, result, half_width, length), "computed")

    taken = result.scores.count(result.scores.played) / 2
    count = math.ceil(min(taken / length, _MOST_MATCHES) * effort)
    try:
        variant = f"{duel} {effort} {fresh}"
        job = MirroredMatches(duel, MAX_COUNT * fresh)
        wins = session.play("pairs of matches", job, count, variant=variant)["wins"]
    except (Stalled, NotPlayed):
        return MatchChance(estimate(None), "none")
    return MatchChance(
        paired_rate(np.arange(3), np.full(3, 2), wins), "played", 2 * int(wins.sum())
    )


def _computed(duel: Duel, result: DuelResult, half_width: float, length: float) -> Estimate:
    """The margin's interval, carried over by the slope of the match odds against the margin."""
    scores = result.scores
    chance = match_odds.win_chance(scores, duel.rules)
    if not _CERTAIN < chance < 1 - _CERTAIN:
        matches = result.pairs.size / length
        return rate(round(chance) * matches, matches)
    tilted = match_odds.win_chance(scores, duel.rules, _TILT)
    shift = _TILT * max(scores.margin_variance, 1) / (1 + _TILT * result.pairs.mean)
    odds = math.log(chance / (1 - chance))
    slope = abs(tilted - chance) / (chance * (1 - chance) * shift)
    reach = min(_BEYOND_THE_MARGIN * slope * half_width, 50)
    bounds = (1 / (1 + math.exp(-odds - sign * reach)) for sign in (0, -1, 1))
    return estimate(*(round(bound, 9) for bound in bounds))
