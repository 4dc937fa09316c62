"""Who wins whole matches?"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.detail import Detail
from belote_sim.analysis.estimates import ALPHA, Estimate, columns, estimate, mean, rate
from belote_sim.analysis.outcomes import distribution
from belote_sim.analysis.study import Findings, Study
from belote_sim.engine import finished
from belote_sim.engine.counts import Counts
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.game.starts import dealer_of
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Chunk
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, TeamLike


@dataclass
class MatchJob:
    rules: Rules
    line_up: LineUp
    detail: Detail

    @property
    def chunk_limit(self) -> int:
        if self.detail:
            return max(1, self.detail.deals_per_chunk * 50 // (self.rules.packed.target + 50))
        return 1 << 15

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        played = play_matches(table, self.rules, self.line_up, numbers, keep=bool(self.detail))
        figures = {"a": played.ns, "b": played.ew, "deals": played.deals, "passed": played.passed}
        tally = {name: Counts.of(values.astype(np.uint32)) for name, values in figures.items()}
        ends = 2 * (dealer_of(numbers) & 1) + (played.ew > played.ns)
        chunk = Chunk(tally | {"wins": np.bincount(ends, minlength=4).reshape(2, 2)})
        if not self.detail:
            return chunk
        match = np.concatenate(
            [deals.number[0] | deals.number[1] << 32 for deals in played.history]
        )
        sizes = [len(deals.number[0]) for deals in played.history]  # type: ignore[arg-type]
        order = np.argsort(match, kind="stable")
        names = {"match": match[order], "deal": np.arange(len(sizes)).repeat(sizes)[order]}
        return self.detail.chunk(
            chunk.tally, finished.joined(played.history, order), self.rules, names
        )


def _series_to_show(wins: Estimate) -> Estimate:
    """How many matches a series needs for the better team to win it 19 times in 20."""
    from scipy.special import bdtr

    def needed(chance: float) -> int:
        chance = max(chance, 1 - chance)
        return 1 + 2 * bisect_left(
            range(10**9), True, key=lambda k: bdtr(k, 2 * k + 1, chance) <= ALPHA
        )

    if wins["low"] <= 0.5 <= wins["high"]:
        return estimate(None)
    return estimate(needed(wins["value"]), *sorted((needed(wins["low"]), needed(wins["high"]))))


class Match(Study):
    command = "match"
    can_keep_deals = True
    size_argument = "matches"

    def __init__(
        self,
        catalogue: Catalogue,
        a: TeamLike = DEFAULT_TEAM,
        b: TeamLike = DEFAULT_TEAM,
        *,
        rules: str = "classic",
        matches: int | str = "100k",
    ) -> None:
        super().__init__(catalogue, rules)
        self.a, self.b = self.add_team(a), self.add_team(b)
        self.matches = self.arguments["matches"] = parse_count(matches, "matches")

    def play(self, session: Session) -> Findings:
        detail = Detail(self.writes_records, self.keeps_deals)
        job = MatchJob(self.rules, LineUp.of(self.a, self.b), detail)
        tally = session.play("matches", job, self.matches)
        wins = tally["wins"].tolist()  # by the team that dealt first, then by the winner
        matches = sum(map(sum, wins))
        seen = {
            name: (tally[name].keys, tally[name].counts) for name in ("a", "b", "deals", "passed")
        }
        target = self.rules.packed.target
        sides = {
            side: {
                "win_rate": rate(wins[0][index] + wins[1][index], matches),
                "win_rate_dealing_first": rate(wins[index][index], sum(wins[index])),
                "final_score": mean(*seen[side], surprise=target),
            }
            for index, side in enumerate("ab")
        }
        summary = {
            "matches": matches,
            "deals": sum(k * n for k, n in zip(*(c.tolist() for c in seen["deals"]), strict=True)),
            "a": self.a.describe() | sides["a"],
            "b": self.b.describe() | sides["b"],
            "deals_per_match": mean(*seen["deals"], surprise=2),
            "passed_per_match": mean(*seen["passed"], surprise=2),
            "series_to_show": _series_to_show(sides["a"]["win_rate"]),
            "first_dealer_win_rate": rate(wins[0][0] + wins[1][1], matches),
        }
        teams = [
            {"side": side, "team": str(team)}
            | {
                k: v
                for name, figure in sides[side].items()
                for k, v in columns(name, figure).items()
            }
            for side, team in zip("ab", self.teams, strict=True)
        ]
        tables = {
            "teams": teams,
            "lengths": distribution("deals", {"matches": seen["deals"]}),
            "final_scores": distribution("score", {side: seen[side] for side in "ab"}),
        }
        return Findings(summary, tables)
