"""A's chance in a match, for a duel: computed where that is exact, and played out otherwise."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.compiling import reads_match_score
from belote_sim.engine.deals import Numbers
from belote_sim.engine.matches import Stalled, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.game.scoring import match_ends
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.notation.spelling import MAX_COUNT
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import NotPlayed, Session, Stage
from belote_sim.stats import match_odds
from belote_sim.stats.estimate import Estimate, estimate
from belote_sim.stats.samples import rate
from belote_sim.studies.shared.duels.mirrored import Duel, DuelResult, rate_over_both_plays
from belote_sim.studies.shared.duels.outcomes import Scores
from belote_sim.studies.shared.duels.stakes import stakes_of

_TILT = 1e-5  # the small step over which the slope of the odds is measured
_CERTAIN = 1e-9  # a chance this near to 0 or 1 has no slope that can be measured
_MOST_STEPS_IN_CONTREE = 400  # to the target: its deals have many more results to go through
_MOST_MATCHES = 100_000
# The margin accounts for most of the error in a computed chance, and this for the rest.
_BEYOND_THE_MARGIN = 1.06


class MatchChance(NamedTuple):
    """`method` is "computed", "played", or "none" when the deals cannot tell."""

    chance: Estimate
    method: str
    matches: int = 0


def unknown_chance() -> MatchChance:
    return MatchChance(estimate(None), "none")


@dataclass
class MirroredMatches:
    duel: Duel
    first: int  # the number of its first match
    chunk_limit: int = 1 << 15

    def play(self, table: Table, numbers: Numbers) -> Chunk:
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
        return unknown_chance()
    length = duel.rules.packed.length or 1 + duel.rules.packed.target / stakes_of(duel.rules).score
    is_chosen = bool(session.table.source.choice)  # then a match is a race of such deals
    if _is_a_race(duel.rules) and (is_chosen or _has_independent_deals(duel)):
        return MatchChance(_computed(duel, result, half_width, length), "computed")
    if is_chosen:
        return unknown_chance()

    taken = result.scores.count(result.scores.played) / 2
    count = math.ceil(min(taken / length, _MOST_MATCHES) * effort)
    key = f"{duel.key} {session.table.key_of(duel.a, duel.b)}"
    stage = Stage(f"odds {key} {effort} {fresh}", "pairs of matches")
    try:
        wins = session.play(stage, MirroredMatches(duel, MAX_COUNT if fresh else 0), count)["wins"]
    except (Stalled, NotPlayed):
        return unknown_chance()
    return MatchChance(rate_over_both_plays(wins), "played", 2 * int(wins.sum()))


def _is_a_race(rules: Rules) -> bool:
    """Whether a match is of shuffled deals, and goes to a target that is near enough for its
    odds to be computed."""
    if rules.packed.length or rules.packed.pack_is_only_cut:
        return False
    if rules.packed.is_contree:
        return _race(str(rules)).target <= _MOST_STEPS_IN_CONTREE
    return rules.packed.target <= match_odds.MAX_TARGET


def _has_independent_deals(duel: Duel) -> bool:
    """No points are held, and nobody looks at the match score."""
    if duel.rules.packed.tie_is_held:
        return False
    return not any(map(reads_match_score, (*duel.a.strategies, *duel.b.strategies)))


@dataclass(frozen=True)
class _Race:
    """A match, counted in the steps by which scores move."""

    rules: str

    @cached_property
    def step(self) -> int:
        rules = parse_rules(self.rules).packed
        return 10 if rules.only_the_bid_scores else rules.rounding

    @cached_property
    def target(self) -> int:
        return math.ceil(parse_rules(self.rules).packed.target / self.step)

    def ends(self, a: Any, b: Any) -> NDArray[np.bool_]:
        rules = parse_rules(self.rules).packed
        return np.asarray(match_ends(rules, a * self.step, b * self.step, False))


_race = lru_cache(maxsize=8)(_Race)


def win_chance(scores: Scores, rules: Rules, tilt: float = 0.0) -> float:
    """A's chance in a match. With `tilt`, each result is weighted by 1 + tilt × its margin."""
    weights = scores.counts * (1 + tilt * scores.margin.astype(np.float64))
    race = _race(str(rules))
    a, b = scores.ns // race.step, scores.ew // race.step
    deals = match_odds.Rounds(scores.dealing_team, a, b, scores.played, weights)
    return match_odds.win_chance(deals, race)


def _computed(duel: Duel, result: DuelResult, half_width: float, length: float) -> Estimate:
    """The margin's interval, carried over by the slope of the match odds against the margin."""
    scores = result.scores
    chance = win_chance(scores, duel.rules)
    if not _CERTAIN < chance < 1 - _CERTAIN:
        matches = result.pairs.size / length
        return rate(round(chance) * matches, matches)
    tilted = win_chance(scores, duel.rules, _TILT)
    shift = _TILT * max(scores.margin_variance, 1) / (1 + _TILT * result.pairs.mean)
    log_odds = math.log(chance / (1 - chance))
    slope = abs(tilted - chance) / (chance * (1 - chance) * shift)
    reach = min(_BEYOND_THE_MARGIN * slope * half_width, 50)
    figures = (log_odds, log_odds - reach, log_odds + reach)
    return estimate(*(round(1 / (1 + math.exp(-figure)), 9) for figure in figures))
