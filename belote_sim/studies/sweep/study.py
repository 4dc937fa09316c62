"""Plays every point of a sweep on the same deals."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path

from belote_sim.commands.options import DEFAULT_RULES
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.errors import InputError
from belote_sim.fields import JsonObject, Named
from belote_sim.game import chance
from belote_sim.notation.rules import Rules, parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.render.text import settings
from belote_sim.runs.job import Tally
from belote_sim.runs.session import DEALS, NotPlayed, Session, fresh_deals
from belote_sim.stats.estimate import estimate
from belote_sim.stats.rows import Row, columns_of
from belote_sim.studies.shared.duels.contracts import ContractTables, tables_of_meetings
from belote_sim.studies.shared.duels.match_chance import MatchChance, match_chance, unknown_chance
from belote_sim.studies.shared.duels.mirrored import (
    BothWays,
    Duel,
    DuelResult,
    DuelsJob,
    PairMargins,
)
from belote_sim.studies.shared.duels.of_matches import StudyOfMatches
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.duels.varying import Params, spelled
from belote_sim.studies.shared.presentation.teams import info_of
from belote_sim.studies.sweep import USUAL_DEALS, Sweep
from belote_sim.studies.sweep.axes import (
    Finder,
    OpponentAxis,
    RuleAxis,
    RuleSetAxis,
    changes_who_sits,
    duel_at,
    line_ups,
    parse_axes,
    rule_sets,
    spell_values,
)
from belote_sim.studies.sweep.changes import change_of, tally_changes
from belote_sim.studies.sweep.gaps import Margins, squared_gaps
from belote_sim.studies.sweep.layout import Layout, Matrix, only
from belote_sim.studies.sweep.result import BestUnder, Change, Point, SweepResult

_FIGURES = ("margin", "match_win", "take_rate", "made_rate", "passed_rate", "score")
_COLUMNS = {"contender", *(column for figure in _FIGURES for column in columns_of(figure))}


@dataclass
class SweepJob(DuelsJob):
    with_changes: bool = False

    def extras(
        self, table: Table, numbers: Numbers, keys: list[BothWays], sums: PairMargins
    ) -> Tally:
        changes = tally_changes(keys) if self.with_changes else {}
        return {"gaps": squared_gaps(sums), **changes}


class SweepStudy(StudyOfMatches[SweepResult]):
    def __init__(self, request: Sweep, catalogue: Catalogue) -> None:
        texts = spelled(request.vary, spell_values)
        sets = rule_sets(texts)
        super().__init__(request, catalogue, _first_rules(request.rules, sets))
        self.team = self.add_team(request.team)
        self.against = self.add_opponent(request.against, self.team)
        duel = Duel(self.team, self.against, self.rules)
        self.axes = parse_axes(texts, duel, Finder(request.vary, self.catalogue))
        self.arguments["vary"] = [  # a file's rules are spelled out, since the file may change
            f"{axis.key}={spell_values(axis.values)}" if isinstance(axis, RuleSetAxis) else text
            for axis, text in zip(self.axes, texts, strict=True)
        ]
        for axis in (axis for axis in self.axes if isinstance(axis, OpponentAxis)):
            if request.against is not None:
                raise InputError("The opponent is varied, so leave out --against.")
            self.against = axis.teams[axis.values[0]]
        self.deals = self.count_deals(request.deals, USUAL_DEALS)
        self.keys = [axis.key for axis in self.axes]
        combinations = product(*(axis.values for axis in self.axes))
        self.grid = [Named(zip(self.keys, values, strict=True)) for values in combinations]
        self.duels = [duel_at(duel, self.axes, params) for params in self.grid]
        self.check_same_auction(duel.rules for duel in self.duels)
        self.layout = Layout(self.grid, [axis.key for axis in self.axes if axis.is_a_condition])
        self.seated = []
        if any(map(changes_who_sits, self.axes)):
            teams = (team for each in line_ups(duel, self.axes) for team in (each.a, each.b))
            self.seated = list(dict.fromkeys(teams))
            self.teams += self.seated
        for params, at_point in zip(self.grid, self.duels, strict=True):
            if any(isinstance(value, str) for value in params.values()):  # it may name a file
                self.teams += [at_point.a, at_point.b]

    def play(self, session: Session) -> SweepResult:
        job = SweepJob(self.duels, chance.MAIN, with_changes=not self.layout.parameters)
        tally = session.play(DEALS, job, self.deals)
        results = [DuelResult(tally, duel.rules, index) for index, duel in enumerate(self.duels)]
        effort = min(1, 3 / len(self.duels))
        points = [
            _point(params, result, match_chance(session, duel, result, effort=effort))
            for params, duel, result in zip(self.grid, self.duels, results, strict=True)
        ]
        margins = Margins([result.pairs for result in results], tally["gaps"])
        contenders = {
            at for group in self.layout.groups for at in margins.contenders(group.indices)
        }
        best, best_by = self._bests(session, margins)
        return SweepResult(
            deals=margins.deals,
            team=info_of(self.team),
            against=info_of(self.against),
            vary=self.keys,
            vary_conditions=self.layout.conditions,
            seated=[info_of(team) for team in self.seated],
            varies_only_rules=all(isinstance(axis, RuleAxis | RuleSetAxis) for axis in self.axes),
            points=points,
            best=best,
            best_by=best_by,
            contenders=[self.grid[index] for index in sorted(contenders)],
            at_edge=[key for key in self.keys if any(key in each.at_edge for each in best_by)],
            changes=self._changes(tally),
            curve=[self._row(point, index in contenders) for index, point in enumerate(points)],
            **self._of_matrices(margins, points),
            **self._contracts(session, best),
        )

    def _contracts(self, session: Session, best: Point) -> ContractTables:
        team, against, rules = self.duels[self.grid.index(best.params)]
        teams = {"Team": team, "Against": against}
        return tables_of_meetings(session, teams, [(0, 1)], rules, self.deals, chance.FRESH)

    def _of_matrices(self, margins: Margins, points: list[Point]) -> JsonObject:
        if not (matrices := self.layout.matrices):
            return {}
        equilibria = [margins.equilibrium(matrix) for matrix in matrices]
        rows = [row for matrix in matrices for row in _rows(matrix, points)]
        return {"equilibrium": equilibria[0], "equilibria": equilibria, "matrix": rows}

    def _changes(self, tally: Tally) -> list[Change]:
        if "products" not in tally:
            return []
        tallied = zip(self.grid, tally["products"], tally["differing"], strict=True)
        swing = max(stakes_of(duel.rules).swing for duel in self.duels)
        return [change_of(*each, swing) for each in tallied][1:]

    def _bests(self, session: Session, margins: Margins) -> tuple[Point, list[BestUnder]]:
        groups, parameters = self.layout.groups, self.layout.parameters
        if not parameters:
            return self._afresh(session, [0])[0], []
        winners = self._afresh(session, [margins.ranked(group.indices)[0] for group in groups])
        best_by = []
        for group, winner in zip(groups, winners, strict=True):
            at_edge = [axis.key for axis in self.axes if axis.is_at_edge(winner.params[axis.key])]
            best = BestUnder(
                given=group.given,
                params=only(winner.params, parameters),
                margin=winner.margin,
                at_edge=[] if margins.are_level(group.indices) else at_edge,
            )
            best_by.append(best)
        return winners[0], best_by

    def _afresh(self, session: Session, winners: list[int]) -> list[Point]:
        """The winner of a search owes something to luck, so it is measured again.

        Only the first is given a chance in a match, which is all that the result shows.
        """
        duels, grid = [self.duels[at] for at in winners], [self.grid[at] for at in winners]
        stage = fresh_deals(" & ".join(duel.key for duel in duels))
        try:
            tally = session.play(stage, DuelsJob(duels, chance.FRESH), self.deals)
        except NotPlayed:
            unknown = dict.fromkeys(_FIGURES, estimate(None))
            return [Point(params=params, **unknown, match_win_method="none") for params in grid]
        results = [DuelResult(tally, duel.rules, index) for index, duel in enumerate(duels)]
        odds = [match_chance(session, duels[0], results[0], fresh=True)]
        odds += [unknown_chance()] * (len(duels) - 1)
        return list(map(_point, grid, results, odds))

    def _row(self, point: Point, is_contender: bool) -> Row:
        row = Row()
        for axis in self.axes:
            # A parameter that is called like one of the figures goes under its full name.
            row[axis.full_name if axis.key in _COLUMNS else axis.key] = point.params[axis.key]
        row |= Row.of(**{name: point[name] for name in _FIGURES}, contender=is_contender)
        return row


def _first_rules(given: str | Path, varied: list[Rules]) -> str | Path:
    """Those of the result. A report's command names them too."""
    if not varied:
        return given
    if given != DEFAULT_RULES and parse_rules(given, in_matches=True) != varied[0]:
        raise InputError("The rules are varied, so leave out --rules.")
    return varied[0].as_given


def _point(params: Params, result: DuelResult, odds: MatchChance) -> Point:
    return Point(
        params=params,
        margin=result.pairs.estimate(),
        match_win=odds.chance,
        match_win_method=odds.method,
        **result.rates(),
    )


def _rows(matrix: Matrix, points: list[Point]) -> list[Row]:
    names, rows = [settings(column) for column in matrix.columns], []
    for params, line in zip(matrix.rows, matrix.indices, strict=True):
        cells = zip(names, (points[index].margin.value for index in line), strict=True)
        rows.append(Row([*matrix.given.items(), *params.items(), *cells]))
    return rows
