"""Plays every pair of a tournament, and rates the teams."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import InputError, quoted
from belote_sim.game import chance
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, Session
from belote_sim.stats.estimate import Estimate, around, bounded, estimate, taken_from
from belote_sim.stats.ratings import fit_ratings
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import SMALLEST_SAMPLE, Z
from belote_sim.studies.shared.duels.contracts import tables_of_meetings
from belote_sim.studies.shared.duels.match_chance import MatchChance, match_chance
from belote_sim.studies.shared.duels.mirrored import (
    BothWays,
    Duel,
    DuelResult,
    DuelsJob,
    PairMargins,
)
from belote_sim.studies.shared.duels.of_matches import StudyOfMatches
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of
from belote_sim.studies.tournament import USUAL_DEALS, Tournament
from belote_sim.studies.tournament.result import Meeting, Rated, TournamentResult
from belote_sim.studies.tournament.scores import mean_score, plays_of, score_rows

MAX_TEAMS = 24
_BATCHES = 256
_RESAMPLES = 1000
_SUREST = 1e-4  # a clean sweep would have an infinite rating
_EVEN = (0.5, 0.5, 0.5)  # for two teams that never take

Pair = tuple[int, int]


class TournamentJob(DuelsJob):
    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        """A row with the size of each batch of deals, and one with each pair's total in it."""
        batch = (numbers >> 2) % _BATCHES  # each has all four dealers
        rows = [np.bincount(batch, weights, _BATCHES) for weights in (None, *sums)]
        return {"batches": np.array(rows).astype(np.int64)}


class TournamentStudy(StudyOfMatches[TournamentResult]):
    def __init__(self, request: Tournament, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        entered = []
        for given in request.teams:
            entered += given if isinstance(given, list) else [given]
        if not 2 <= len(entered) <= MAX_TEAMS:
            raise InputError(f"A tournament needs from 2 to {MAX_TEAMS} teams, not {len(entered)}.")
        for team in entered:
            self.add_team(team)
        self.names: list[str] = self.arguments["teams"]
        for index, name in enumerate(self.names):
            if name in self.names[:index]:
                raise InputError(f"The team {quoted(name)} is entered twice.")
        self.deals = self.count_deals(request.deals, USUAL_DEALS)
        self.is_gauntlet = request.gauntlet
        if self.is_gauntlet:
            self.arguments["gauntlet"] = True

    def play(self, session: Session) -> TournamentResult:
        pairs = list(combinations(range(len(self.teams)), 2))
        if self.is_gauntlet:
            pairs = [pair for pair in pairs if 0 in pair]
        duels = [Duel(self.teams[first], self.teams[second], self.rules) for first, second in pairs]
        tally = session.play(DEALS, TournamentJob(duels, chance.MAIN), self.deals)
        results = {pair: DuelResult(tally, self.rules, index) for index, pair in enumerate(pairs)}
        meetings, wins = [], []
        for (pair, result), duel in zip(results.items(), duels, strict=True):
            odds = match_chance(session, duel, result)
            meetings += self._from_both_sides(pair, result.pairs.estimate(), odds)
            wins.append(odds.chance)
        elos = _elos(pairs, wins, tally["batches"], len(self.teams), session.table.seed)
        deals, swing = results[pairs[0]].pairs.size, stakes_of(self.rules).swing
        plays = {name: plays_of(index, results) for index, name in enumerate(self.names)}
        scores = [mean_score(own, deals, swing) for own in plays.values()]
        ratings = self._ranked(elos, scores, meetings)
        rank = {rated.team: place for place, rated in enumerate(ratings)}
        meetings.sort(key=lambda meeting: (rank[meeting.team], rank[meeting.opponent]))
        entered = dict(zip(self.names, self.teams, strict=True))
        return TournamentResult(
            deals=deals,
            elo_unit="match",
            target=self.rules.packed.target,
            ratings=ratings,
            pairs=meetings,
            challenger=self.names[0] if self.is_gauntlet else None,
            standings=[
                Row.of(team=rated.team, elo=rated.elo, score=rated.score) for rated in ratings
            ],
            scores=[
                row for each in ratings for row in score_rows(each.team, plays[each.team], deals)
            ],
            cross_table=[
                Row.of(
                    team=met.team, opponent=met.opponent, margin=met.margin, match_win=met.match_win
                )
                for met in meetings
            ],
            **tables_of_meetings(session, entered, pairs, self.rules, self.deals * len(pairs)),
        )

    def _from_both_sides(self, pair: Pair, margin: Estimate, odds: MatchChance) -> list[Meeting]:
        first, second = (self.names[index] for index in pair)
        sides = (
            (first, second, margin, odds.chance),
            (second, first, taken_from(0, margin), taken_from(1, odds.chance)),
        )
        return [
            Meeting(
                team=team, opponent=other, margin=lead, match_win=win, match_win_method=odds.method
            )
            for team, other, lead, win in sides
        ]

    def _ranked(
        self, elos: list[Estimate], scores: list[Estimate], meetings: list[Meeting]
    ) -> list[Rated]:
        """By rating, and then by the sum of their margins."""

        def strength(rated: Rated) -> tuple[float, float]:
            margins = [met.margin.value or 0 for met in meetings if met.team == rated.team]
            return rated.elo.value or 0, sum(margins)

        ratings = [
            Rated.from_json({**info_of(team), "team": name, "elo": elo, "score": score})
            for team, name, elo, score in zip(self.teams, self.names, elos, scores, strict=True)
        ]
        return sorted(ratings, key=strength, reverse=True)


def _logit(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.log(chances / (1 - chances))


def _elos(
    pairs: list[Pair], wins: list[Estimate], batches: NDArray[np.int64], teams: int, seed: int
) -> list[Estimate]:
    """Each resample of the deals moves a pair's odds as it moves that pair's margin, so that
    the pairs stay as correlated as their shared deals make them."""
    if all(win.value is None for win in wins):
        return [estimate(None)] * teams
    chances = np.array([bounded(win) or _EVEN for win in wins])
    centre, low, high = _logit(chances.clip(_SUREST / 100, 1 - _SUREST / 100)).T
    centre = centre.clip(*_logit(np.array([_SUREST, 1 - _SUREST])))
    shifts = _resampled_shifts(batches, seed)
    log_odds = centre + np.vstack([np.zeros(len(pairs)), shifts * (high - low) / (2 * Z)])
    fits = fit_ratings(pairs, 1 / (1 + np.exp(-log_odds.clip(-20, 20))), teams)
    spreads = Z * fits[1:].std(axis=0) if len(shifts) else np.zeros(teams)
    return [
        around(round(elo, 4), round(spread, 4) or None)
        for elo, spread in zip(fits[0].tolist(), spreads.tolist(), strict=True)
    ]


def _resampled_shifts(batches: NDArray[np.int64], seed: int) -> NDArray[np.float64]:
    """How far each pair's margin moves, in standard errors, in each resample of the batches."""
    batches = batches[:, batches[0] > 0]
    count = batches.shape[1]
    if count < SMALLEST_SAMPLE:
        return np.zeros((0, len(batches) - 1))
    draws: Any = np.arange(_RESAMPLES * count, dtype=np.int64)  # `chance` is typed for one
    picks = chance.below(chance.resampling_draw(seed, draws), count)
    sums = np.array([row[picks].reshape(_RESAMPLES, count).sum(axis=1) for row in batches])
    means = (sums[1:] / sums[0]).T
    return (means - means.mean(axis=0)) / np.maximum(means.std(axis=0), 1e-12)
