"""Plays every point of a sweep on the same deals."""

from itertools import product
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.fields import Named
from belote_sim.game import chance
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import IntegerRows, kernel
from belote_sim.notation.spelling import parse_count
from belote_sim.runner.job import Tally
from belote_sim.runner.session import DEALS, NotPlayed, Session, fresh_deals
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row, columns_of
from belote_sim.stats.samples import ALPHA, SMALLEST_SAMPLE, Sample, student
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.studies.shared.duels import BothWays, Duel, DuelResult, DuelsJob, PairMargins
from belote_sim.studies.shared.match_chance import MatchChance, match_chance
from belote_sim.studies.shared.of_matches import StudyOfMatches
from belote_sim.studies.shared.teams import info_of
from belote_sim.studies.sweep import Sweep
from belote_sim.studies.sweep.axes import parse_axes, spelled
from belote_sim.studies.sweep.result import Params, Point, SweepResult

_FIGURES = ("margin", "match_win", "take_rate", "made_rate", "passed_rate", "score")
_COLUMNS = {"contender", *(column for figure in _FIGURES for column in columns_of(figure))}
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
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        gaps = np.zeros((len(sums), len(sums)), np.int64)
        _add_squared_gaps(sums, gaps)
        return {"gaps": gaps}


class SweepStudy(StudyOfMatches[SweepResult]):
    def __init__(self, request: Sweep, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.team = self.add_team(request.team)
        if request.against is None:
            self.against = self.team.at_defaults()
        else:
            self.against = self.add_team(request.against, "against")
        self.arguments["vary"] = spelled(request.vary)
        self.axes = parse_axes(self.arguments["vary"], self.team)
        self.deals = self.arguments["deals"] = parse_count(request.deals, "deals")
        self.keys = [axis.key for axis in self.axes]
        combinations = product(*(axis.values for axis in self.axes))
        self.grid = [Named(zip(self.keys, values, strict=True)) for values in combinations]

    def _duel(self, params: Params) -> Duel:
        duel = Duel(self.team, self.against, self.rules)
        for axis in self.axes:
            duel = axis.applied(duel, params[axis.key])
        return duel

    def play(self, session: Session) -> SweepResult:
        duels = list(map(self._duel, self.grid))
        tally = session.play(DEALS, SweepJob(duels, chance.MAIN), self.deals)
        results = [DuelResult(tally, index) for index in range(len(duels))]
        effort = min(1, 3 / len(duels))
        points = [
            _point(params, result, match_chance(session, duel, result, effort=effort))
            for params, duel, result in zip(self.grid, duels, results, strict=True)
        ]
        totals, deals = [result.pairs.total for result in results], results[0].pairs.size
        best = self.grid[totals.index(max(totals))]
        contenders = _contenders(totals, tally["gaps"], deals)
        at_edge = [axis.key for axis in self.axes if axis.is_at_edge(best[axis.key])]
        return SweepResult(
            deals=deals,
            team=info_of(self.team),
            against=info_of(self.against),
            vary=self.keys,
            varies_only_rules=all(axis.role is None for axis in self.axes),
            points=points,
            best=self._afresh(session, best),
            contenders=[self.grid[index] for index in contenders],
            at_edge=at_edge if len(set(totals)) > 1 else [],
            curve=[self._row(point, index in contenders) for index, point in enumerate(points)],
        )

    def _afresh(self, session: Session, params: Params) -> Point:
        """The winner of a search owes something to luck, so it is measured again."""
        duel = self._duel(params)
        try:
            tally = session.play(fresh_deals(duel.key), DuelsJob([duel], chance.FRESH), self.deals)
        except NotPlayed:
            unknown = dict.fromkeys(_FIGURES, estimate(None))
            return Point(params=params, **unknown, match_win_method="none")
        result = DuelResult(tally)
        return _point(params, result, match_chance(session, duel, result, fresh=True))

    def _row(self, point: Point, is_contender: bool) -> Row:
        row = Row()
        for axis in self.axes:
            # A parameter that is called like one of the figures goes under its full name.
            row[axis.full_name if axis.key in _COLUMNS else axis.key] = point.params[axis.key]
        row |= Row.of(**{name: point[name] for name in _FIGURES}, contender=is_contender)
        return row


def _point(params: Params, result: DuelResult, odds: MatchChance) -> Point:
    return Point(
        params=params,
        margin=result.pairs.estimate(),
        match_win=odds.chance,
        match_win_method=odds.method,
        **result.rates(),
    )


def _contenders(totals: list[int], gaps: NDArray[np.int64], deals: int) -> list[int]:
    """The points that no other beats on the same deals, by Bonferroni's one-sided bound.

    The truly best point is among them at least 95 times in 100.
    """
    points = range(len(totals))
    if deals < SMALLEST_SAMPLE or len(totals) == 1:
        return list(points)
    errors = student(deals - 1, ALPHA / (len(totals) - 1))
    squares = (gaps + gaps.T).tolist()

    def beats(rival: int, point: int) -> bool:
        lead = totals[rival] - totals[point]
        gap = Sample(deals, lead, squares[point][rival], DEAL_POINTS, per=2)
        return gap.mean > errors * gap.error

    leaders = sorted(points, key=lambda point: -totals[point])
    return [point for point in points if not any(beats(rival, point) for rival in leaders)]
