"""Which value of a parameter is best?"""

from itertools import product
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.analysis.axes import Vary, parse_axes, spelled
from belote_sim.analysis.duels import Duel, DuelResult, DuelsJob
from belote_sim.analysis.estimates import ALPHA, SMALLEST_SAMPLE, Sample, columns, estimate, student
from belote_sim.analysis.match_chance import match_chance
from belote_sim.analysis.study import Findings, Study
from belote_sim.engine.contracts import Keys
from belote_sim.engine.table import Table
from belote_sim.game import chance
from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import IntegerRows, kernel
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Tally
from belote_sim.runner.session import NotPlayed, Session
from belote_sim.strategy.catalogue import Catalogue, TeamLike

_FIGURES = ("margin", "match_win", "take_rate", "made_rate", "passed_rate", "score")
_SHORT_RUN = 256  # so few that the squares of differences in margin add up within 32 bits

_MarginRows = Annotated[NDArray[np.int32], ArrayKind("int32", (None, None))]


@kernel("the sweep's tallies")
def _add_squared_gaps(sums: _MarginRows, gaps: IntegerRows) -> int:
    """For each two rows, add up the squares of their differences, above the diagonal."""
    for start in range(0, sums.shape[1], _SHORT_RUN):
        for i in range(len(sums)):
            first = sums[i, start : start + _SHORT_RUN]
            for j in range(i + 1, len(sums)):
                second = sums[j, start : start + _SHORT_RUN]
                total = np.uint32(0)
                for k in range(len(first)):
                    total = np.uint32(total + (first[k] - second[k]) * (first[k] - second[k]))
                gaps[i, j] += total
    return 0


class SweepJob(DuelsJob):
    def extras(
        self,
        table: Table,
        numbers: NDArray[np.int64],
        keys: list[tuple[Keys, Keys]],
        sums: NDArray[np.int32],
    ) -> Tally:
        gaps = np.zeros((len(sums), len(sums)), np.int64)
        _add_squared_gaps(sums, gaps)
        return {"gaps": gaps}


class Sweep(Study):
    command = "sweep"
    teams_wanted = "one"

    def __init__(
        self,
        catalogue: Catalogue,
        team: TeamLike,
        *,
        vary: Vary,
        against: TeamLike | None = None,
        rules: str = "classic",
        deals: int | str = "200k",
    ) -> None:
        super().__init__(catalogue, rules)
        self.team = self.add_team(team)
        self.against = (
            self.team.at_defaults() if against is None else self.add_team(against, "against")
        )
        self.arguments["vary"] = spelled(vary)
        self.axes = parse_axes(self.arguments["vary"], self.team)
        self.deals = self.arguments["deals"] = parse_count(deals, "deals")
        keys = [axis.key for axis in self.axes]
        grid = product(*(axis.values for axis in self.axes))
        self.points = [dict(zip(keys, values, strict=True)) for values in grid]

    def _duel(self, params: dict[str, Any]) -> Duel:
        duel = Duel(self.team, self.against, self.rules)
        for axis in self.axes:
            duel = axis.applied(duel, params[axis.key])
        return duel

    def _afresh(self, session: Session, duel: Duel) -> dict[str, Any]:
        """The winner of a search owes something to luck, so it is measured again."""
        try:
            job = DuelsJob([duel], chance.FRESH)
            tally = session.play("fresh deals", job, self.deals, variant=str(duel))
        except NotPlayed:
            return dict.fromkeys(_FIGURES, estimate(None)) | {"match_win_method": "none"}
        return _figures(session, duel, DuelResult(tally), fresh=True)

    def play(self, session: Session) -> Findings:
        duels = list(map(self._duel, self.points))
        tally = session.play("deals", SweepJob(duels, chance.MAIN), self.deals)
        results = [DuelResult(tally, index) for index in range(len(duels))]
        effort = min(1, 3 / len(duels))
        points = [
            {"params": params, **_figures(session, duel, result, effort=effort)}
            for params, duel, result in zip(self.points, duels, results, strict=True)
        ]
        totals = [result.pairs.total for result in results]
        best = totals.index(max(totals))
        contenders = _contenders(totals, tally["gaps"], results[0].pairs.size)
        at_edge = [
            axis.key
            for axis in self.axes
            if axis.has_edges
            and len(set(totals)) > 1
            and self.points[best][axis.key] in (min(axis.values), max(axis.values))
        ]
        summary = {
            "deals": results[0].pairs.size,
            "team": self.team.describe(),
            "against": self.against.describe(),
            "vary": [axis.key for axis in self.axes],
            "varies_only_rules": all(axis.owner == "rules" for axis in self.axes),
            "points": points,
            "best": {"params": self.points[best], **self._afresh(session, duels[best])},
            "contenders": [self.points[index] for index in contenders],
            "at_edge": at_edge,
        }
        taken = {name for figure in _FIGURES for name in columns(figure, points[0][figure])}
        # A parameter that is called like one of the figures goes under its full name.
        headings = {
            axis.key: f"{axis.owner}.{axis.name}" if axis.key in {*taken, "contender"} else axis.key
            for axis in self.axes
        }
        curve = [
            {headings[key]: value for key, value in point["params"].items()}
            | {k: v for figure in _FIGURES for k, v in columns(figure, point[figure]).items()}
            | {"contender": index in contenders}
            for index, point in enumerate(points)
        ]
        return Findings(summary, {"curve": curve})


def _figures(session: Session, duel: Duel, result: DuelResult, **matches: Any) -> dict[str, Any]:
    odds = match_chance(session, duel, result, **matches)
    return {
        "margin": result.pairs.estimate(),
        "match_win": odds.chance,
        "match_win_method": odds.method,
        **result.rates(),
    }


def _contenders(totals: list[int], gaps: NDArray[np.int64], deals: int) -> list[int]:
    """The points that no other beats on the same deals, by Bonferroni's one-sided bound.

    The truly best point is among them at least 95 times in 100.
    """
    if deals < SMALLEST_SAMPLE or len(totals) == 1:
        return list(range(len(totals)))
    errors = student(deals - 1, ALPHA / (len(totals) - 1))
    squares = (gaps + gaps.T).tolist()

    def beats(j: int, i: int) -> bool:
        gap = Sample(deals, totals[j] - totals[i], squares[i][j], per=2)
        return gap.mean > errors * gap.error

    leaders = sorted(range(len(totals)), key=lambda j: -totals[j])
    return [i for i in range(len(totals)) if not any(beats(j, i) for j in leaders)]
