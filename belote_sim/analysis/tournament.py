"""How do several teams rank?"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.duels import Duel, DuelResult, DuelsJob
from belote_sim.analysis.estimates import SMALLEST_SAMPLE, Estimate, Z, around, columns, estimate
from belote_sim.analysis.match_chance import match_chance
from belote_sim.analysis.ratings import fit_ratings
from belote_sim.analysis.study import Findings, Study
from belote_sim.engine.contracts import Keys
from belote_sim.engine.table import Table
from belote_sim.errors import InputError, quoted
from belote_sim.game import chance
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Tally
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import Catalogue, TeamLike

MAX_TEAMS = 24
_BATCHES = 256
_RESAMPLES = 1000
_SUREST = 1e-4  # a clean sweep would have an infinite rating


class TournamentJob(DuelsJob):
    def extras(
        self,
        table: Table,
        numbers: NDArray[np.int64],
        keys: list[tuple[Keys, Keys]],
        sums: NDArray[np.int32],
    ) -> Tally:
        batch = (numbers >> 2) % _BATCHES  # each has all four dealers
        rows = [np.bincount(batch, weights, _BATCHES) for weights in (None, *sums)]
        return {"batches": np.array(rows).astype(np.int64)}


class Tournament(Study):
    command = "tournament"

    def __init__(
        self,
        catalogue: Catalogue,
        *teams: TeamLike,
        rules: str = "classic",
        deals: int | str = "200k",
    ) -> None:
        super().__init__(catalogue, rules)
        if not 2 <= len(teams) <= MAX_TEAMS:
            raise InputError(f"A tournament needs from 2 to {MAX_TEAMS} teams, not {len(teams)}.")
        for team in teams:
            self.add_team(team)
        self.names: Sequence[str] = self.arguments["teams"]
        for index, name in enumerate(self.names):
            if name in self.names[:index]:
                raise InputError(f"The team {quoted(name)} is entered twice.")
        self.deals = self.arguments["deals"] = parse_count(deals, "deals")

    def play(self, session: Session) -> Findings:
        pairs = list(combinations(range(len(self.teams)), 2))
        duels = [Duel(self.teams[i], self.teams[j], self.rules) for i, j in pairs]
        tally = session.play("deals", TournamentJob(duels, chance.MAIN), self.deals)
        results = [DuelResult(tally, index) for index in range(len(duels))]
        odds = [match_chance(session, *duel) for duel in zip(duels, results, strict=True)]
        elos = self._ratings(pairs, [o.chance for o in odds], tally["batches"], session.table.seed)

        meetings: list[dict[str, Any]] = []
        for (i, j), result, (win, method, _) in zip(pairs, results, odds, strict=True):
            margin = result.pairs.estimate()
            sides = ((i, j, margin, win), (j, i, _from(0, margin), _from(1, win)))
            meetings += [
                {"team": self.names[x], "opponent": self.names[y], "margin": gain}
                | {"match_win": wins, "match_win_method": method}
                for x, y, gain, wins in sides
            ]
        totals = [sum(m["margin"]["value"] for m in meetings if m["team"] == n) for n in self.names]
        order = sorted(range(len(elos)), key=lambda i: (-(elos[i]["value"] or 0), -totals[i]))
        ranked = [self.names[i] for i in order]
        meetings.sort(key=lambda m: (ranked.index(m["team"]), ranked.index(m["opponent"])))
        ratings: list[dict[str, Any]] = [
            self.teams[i].describe() | {"team": self.names[i], "elo": elos[i]} for i in order
        ]
        summary = {
            "deals": results[0].pairs.size,
            "elo_unit": "match",
            "target": self.rules.options["target"],
            "ratings": ratings,
            "pairs": meetings,
        }
        tables = {
            "standings": [{"team": r["team"], **columns("elo", r["elo"])} for r in ratings],
            "cross_table": [
                {"team": m["team"], "opponent": m["opponent"]}
                | columns("margin", m["margin"])
                | columns("match_win", m["match_win"])
                for m in meetings
            ],
        }
        return Findings(summary, tables)

    def _ratings(
        self, pairs: list[tuple[int, int]], wins: list[Estimate], batches: Any, seed: int
    ) -> list[Estimate]:
        """Each resample of the deals moves a pair's odds as it moves that pair's margin, so that
        the pairs stay as correlated as their shared deals make them."""
        if all(win["value"] is None for win in wins):
            return [estimate(None)] * len(self.teams)
        unknown = {"value": 0.5, "low": 0.5, "high": 0.5}  # two teams that never take
        known = [unknown if win["value"] is None else win for win in wins]
        bounded = np.clip([list(win.values()) for win in known], _SUREST / 100, 1 - _SUREST / 100)
        centre, low, high = np.log(bounded / (1 - bounded)).T
        centre = centre.clip(*np.log([_SUREST / (1 - _SUREST), (1 - _SUREST) / _SUREST]))
        shifts = _resampled_shifts(batches, seed)
        odds = centre + np.vstack([np.zeros(len(pairs)), shifts * (high - low) / (2 * Z)])
        fits = fit_ratings(pairs, 1 / (1 + np.exp(-odds.clip(-20, 20))), len(self.teams))
        spreads = Z * fits[1:].std(axis=0) if len(shifts) else np.zeros(len(self.teams))
        return [
            around(round(elo, 4), round(spread, 4) or None)
            for elo, spread in zip(fits[0].tolist(), spreads.tolist(), strict=True)
        ]


def _resampled_shifts(batches: Any, seed: int) -> NDArray[np.float64]:
    """How far each pair's margin moves, in standard errors, in each resample of the batches."""
    batches = batches[:, batches[0] > 0]
    count = batches.shape[1]
    if count < SMALLEST_SAMPLE:
        return np.zeros((0, len(batches) - 1))
    draws: Any = np.arange(_RESAMPLES * count, dtype=np.int64)
    picks = chance.below(chance.resampling_draw(seed, draws), count)
    sums = np.array([row[picks].reshape(_RESAMPLES, count).sum(axis=1) for row in batches])
    means = (sums[1:] / sums[0]).T
    return (means - means.mean(axis=0)) / np.maximum(means.std(axis=0), 1e-12)


def _from(whole: float, figure: Estimate) -> Estimate:
    """The opponent's side of an estimate: `whole` less it."""
    parts = (figure["value"], figure["high"], figure["low"])
    return estimate(*(None if part is None else whole - part for part in parts))
