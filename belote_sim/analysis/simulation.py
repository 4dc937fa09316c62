"""What happens when two teams meet?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.convergence import convergence, stretch_sums
from belote_sim.analysis.detail import Detail
from belote_sim.analysis.estimates import columns
from belote_sim.analysis.outcomes import Outcomes, Scores, distribution
from belote_sim.analysis.study import Findings, Rows, Study
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import PLAY, SCORE, TAKE, margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance
from belote_sim.game.contract import TURNS
from belote_sim.game.scoring import FAILED, HELD, MADE
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Chunk, Tally
from belote_sim.runner.session import Session
from belote_sim.strategy.catalogue import DEFAULT_TEAM, Catalogue, TeamLike

_KEYS = ("score_key", "play_key", "take_key")
_SCORE_FIELDS = SCORE.mask("ns", "ew", "outcome", "dealing_team", "taking_team", "passes")


@dataclass
class SimulationJob:
    rules: Rules
    line_up: LineUp
    detail: Detail

    @property
    def chunk_limit(self) -> int:
        return self.detail.deals_per_chunk

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        deals = Deals.numbered(chance.MAIN, numbers)
        if not self.detail:
            return Chunk(_tally(numbers, table.play(self.rules, [self.line_up], deals, _KEYS)[0]))
        played = table.play_out(self.rules, self.line_up, deals)
        keys = np.array([getattr(played, name) for name in _KEYS], np.uint32)
        return self.detail.chunk(_tally(numbers, keys), played, self.rules, {"deal": numbers})


def _tally(numbers: NDArray[np.int64], keys: NDArray[np.uint32]) -> Tally:
    return {
        "scores": Counts.of(keys[0] & _SCORE_FIELDS),
        "plays": Counts.of(keys[1]),
        "takes": Counts.of(keys[2]),
        "margins": stretch_sums(numbers, margins(keys[0])),
    }


class Simulation(Study):
    command = "simulate"
    can_keep_deals = True

    def __init__(
        self,
        catalogue: Catalogue,
        a: TeamLike = DEFAULT_TEAM,
        b: TeamLike = DEFAULT_TEAM,
        *,
        rules: str = "classic",
        deals: int | str = "1M",
    ) -> None:
        super().__init__(catalogue, rules)
        self.a, self.b = self.add_team(a), self.add_team(b)
        self.deals = self.arguments["deals"] = parse_count(deals, "deals")

    def play(self, session: Session) -> Findings:
        detail = Detail(self.writes_records, self.keeps_deals)
        job = SimulationJob(self.rules, LineUp.of(self.a, self.b), detail)
        tally = session.play("deals", job, self.deals)
        scores = Scores(tally["scores"])
        plays, takes = Outcomes(tally["plays"], PLAY), Outcomes(tally["takes"], TAKE)
        rates = [_team_rates(scores, plays, team) for team in (0, 1)]
        summary: dict[str, Any] = {
            "deals": scores.total,
            "margin": scores.mean(scores.margin),
            "passed_rate": scores.rate(~scores.played),
            "failed_rate": plays.rate(plays.outcome == FAILED, plays.played),
            "capot_rate": plays.rate(plays.capot > 0),
            "belote_rate": plays.rate(plays.belote > 0),
            "tied_rate": scores.rate(scores.played & (scores.margin == 0)),
            "forehand_margin": scores.mean(np.where(scores.dealing_team, 1, -1) * scores.margin),
            "held_points": plays.mean(plays.held),
            "a": self.a.describe() | rates[0],
            "b": self.b.describe() | rates[1],
        }
        teams = [
            {"side": side, "team": summary[side]["team"]}
            | {k: v for name, figure in figures.items() for k, v in columns(name, figure).items()}
            for side, figures in zip("ab", rates, strict=True)
        ]
        by_rank = _takes_by(takes, "face_up", takes.face_up, range(8), own_share=True)
        tables = {
            "teams": teams,
            "turns": _turns(scores),
            "face_up": [row | {"face_up": bits.RANK_LETTERS[row["face_up"]]} for row in by_rank],
            "trumps_held": _takes_by(takes, "trumps_held", takes.trumps_held, range(9)),
            "scores": distribution(
                "score", {"a": (scores.ns, scores.counts), "b": (scores.ew, scores.counts)}
            ),
            "margins": distribution("margin", {"deals": (scores.margin, scores.counts)}),
            "trick_points": _trick_points(plays),
            "convergence": convergence(tally["margins"]),
        }
        return Findings(summary, tables)


def _team_rates(scores: Scores, plays: Outcomes, team: int) -> dict[str, Any]:
    return scores.of_team(team) | {
        "capot_rate": plays.rate(plays.capot == team + 1),
        "declaration_rate": plays.rate(plays.declaring == team + 1),
        "declared": plays.mean(10 * plays.declared * (plays.declaring == team + 1)),
        "belote_rate": plays.rate(plays.belote == team + 1),
    }


def _contracts(outcomes: Outcomes, taken: Any, among: Any = None) -> dict[str, Any]:
    kinds = {"made": MADE, "failed": FAILED, "held": HELD}
    return {
        "takes": outcomes.count(taken),
        **{
            name: outcomes.count(taken & (outcomes.outcome == kind)) for name, kind in kinds.items()
        },
        **columns("take_rate", outcomes.rate(taken, among)),
        **columns("made_rate", outcomes.rate(outcomes.outcome == MADE, taken)),
    }


def _turns(scores: Scores) -> Rows:
    taker_margin = np.where(scores.taking_team, -scores.margin, scores.margin)
    return [
        {
            "round": turn // 4 + 1,
            "position": turn % 4 + 1,
            **_contracts(scores, scores.passes == turn),
            **columns("taker_margin", scores.mean(taker_margin, scores.passes == turn)),
        }
        for turn in range(TURNS)
    ]


def _takes_by(
    takes: Outcomes, name: str, field: Any, values: range, own_share: bool = False
) -> Rows:
    """With `own_share`, the take rate is of the deals with that value, not of all deals."""
    return [
        {name: value}
        | _contracts(takes, takes.played & (field == value), field == value if own_share else None)
        for value in values
    ]


def _trick_points(plays: Outcomes) -> Rows:
    by_team = {side: plays.taken_by(team) for team, side in enumerate("ab")}
    return distribution(
        "taker_points",
        {side: (plays.taker_points[took], plays.counts[took]) for side, took in by_team.items()},
    )
