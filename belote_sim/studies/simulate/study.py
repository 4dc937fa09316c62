"""Plays the deals of `simulate`, and counts what happened on them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.commands.study import Study
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Numbers
from belote_sim.engine.keys import BID, PLAY, TAKE, forget_suits, margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.fields import JsonObject
from belote_sim.game import chance
from belote_sim.game.auctions import AUCTIONS
from belote_sim.game.scoring import FAILED, HELD, MADE
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import DEALS, Session
from belote_sim.stats.convergence import stretch_sums
from belote_sim.stats.rows import Row, distribution
from belote_sim.studies.shared.duels.contracts import keys_of, tables_of_both_sides
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.outcomes import Outcomes, Scores, convergence_rows
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.shared.presentation.teams import info_of
from belote_sim.studies.simulate import USUAL_DEALS, Simulate
from belote_sim.studies.simulate.groups import Grouping, parse_grouping
from belote_sim.studies.simulate.result import Side, SideFigures, SimulateResult
from belote_sim.studies.simulate.takes import of_takes

_KEYS = ("play_key", "score_key", "take_key")
_GROUPED_AT_ONCE = 1 << 15  # each has its whole final state in memory


@dataclass
class SimulationJob:
    rules: Rules
    line_up: LineUp
    detail: Detail
    grouping: Grouping

    @property
    def chunk_limit(self) -> int:
        limit = self.detail.deals_per_chunk
        return min(limit, _GROUPED_AT_ONCE) if self.grouping else limit

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = table.deals(chance.MAIN, numbers)
        wanted = list(dict.fromkeys((*_KEYS, *keys_of(self.rules))))
        if not (self.detail or self.grouping):
            (keys,) = table.play(self.rules, [self.line_up], deals, wanted)
            return Chunk(self._tally(numbers, dict(zip(wanted, keys, strict=True))))
        played = table.play_out(self.rules, self.line_up, deals)
        tally = self._tally(
            numbers, {name: np.asarray(getattr(played, name), np.uint32) for name in wanted}
        )
        if self.grouping:
            tally["groups"] = self.grouping.sums(played)
        return self.detail.chunk(tally, played, self.rules, {"deal": numbers})

    def _tally(self, numbers: Numbers, keys: dict[str, NDArray[np.uint32]]) -> Tally:
        if not (self.rules.packed.is_contree or self.rules.has_all_contracts):
            forget_suits(keys["score_key"])
        counts: Tally = {name: Counts.of(own) for name, own in keys.items()}
        return counts | {"margins": stretch_sums(numbers, margins(keys["score_key"]))}


class Simulation(Study[SimulateResult]):
    auctions = tuple(AUCTIONS.values())

    def __init__(self, request: Simulate, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.a, self.b = self.add_team(request.a), self.add_team(request.b)
        self.deals = self.count_deals(request.deals, USUAL_DEALS)
        self.grouping = parse_grouping(request.by, self.rules)
        if self.grouping:
            self.arguments["by"] = ",".join(self.grouping.by)

    def play(self, session: Session) -> SimulateResult:
        detail = Detail(self.writes_records, self.keeps_deals)
        job = SimulationJob(self.rules, LineUp.of(self.a, self.b), detail, self.grouping)
        tally = session.play(DEALS, job, self.deals)
        swing = stakes_of(self.rules).swing
        scores, plays = Scores(tally["score_key"], swing), Outcomes(tally["play_key"], PLAY, swing)
        of_a, of_b = (_figures(scores, plays, team, self.rules) for team in (0, 1))
        by_side = {"a": (scores.ns, scores.counts), "b": (scores.ew, scores.counts)}
        return SimulateResult(
            deals=scores.total,
            margin=scores.mean(scores.margin),
            passed_rate=scores.rate(~scores.played),
            failed_rate=plays.rate(plays.outcome == FAILED, plays.played),
            capot_rate=plays.rate(plays.capot > 0),
            belote_rate=plays.rate(plays.belote > 0),
            tied_rate=scores.rate(scores.played & (scores.margin == 0)),
            forehand_margin=scores.mean(np.where(scores.dealing_team, 1, -1) * scores.margin),
            a=Side(**info_of(self.a, "NS"), **of_a),
            b=Side(**info_of(self.b, "EW"), **of_b),
            teams=[
                Row.of(side="a", team=str(self.a), **of_a),
                Row.of(side="b", team=str(self.b), **of_b),
            ],
            scores=distribution("score", by_side),
            margins=distribution("margin", {"deals": (scores.margin, scores.counts)}),
            trick_points=_trick_points(plays),
            convergence=convergence_rows(tally["margins"], swing),
            **self._of_the_auction(tally, scores, plays),
            **tables_of_both_sides(tally, self.rules),
            **self._breakdown(tally),
        )

    def _of_the_auction(self, tally: Tally, scores: Scores, plays: Outcomes) -> JsonObject:
        swing = stakes_of(self.rules).swing
        if not self.rules.packed.is_contree:
            return of_takes(scores, plays, Outcomes(tally["take_key"], TAKE, swing))
        bids = Outcomes(tally["take_key"], BID, swing)
        return {"doubled_rate": bids.rate(bids.doubling > 0, bids.played)}

    def _breakdown(self, tally: Tally) -> JsonObject:
        if not self.grouping:
            return {}
        groups = self.grouping.groups(tally["groups"])
        rows = [Row.of(**group) for group in groups]
        return {"by": list(self.grouping.by), "groups": groups, "by_group": rows}


def _figures(scores: Scores, plays: Outcomes, team: int, rules: Rules) -> SideFigures:
    ours, theirs = (scores.ew, scores.ns) if team else (scores.ns, scores.ew)
    took = scores.taken_by(team)
    this_team = team + 1  # in a play's key, 0 is nobody
    declares = plays.declaring == this_team
    figures = SideFigures(
        score=scores.mean(ours),
        win_rate=scores.rate(ours > theirs),
        take_rate=scores.rate(took),
        made_rate=scores.rate(scores.outcome == MADE, took),
        failed_rate=scores.rate(scores.outcome == FAILED, took),
        held_rate=scores.rate(scores.outcome == HELD, took),
        capot_rate=plays.rate(plays.capot == this_team),
        declaration_rate=plays.rate(declares),
        declared=plays.mean(np.where(declares, 10 * plays.declared, 0)),
        belote_rate=plays.rate(plays.belote & this_team > 0),
    )
    if rules.packed.is_contree:  # which never holds points
        del figures["held_rate"]
    return figures


def _trick_points(plays: Outcomes) -> list[Row]:
    took = {"a": plays.taken_by(0), "b": plays.taken_by(1)}
    by_side = {side: (plays.taker_points[own], plays.counts[own]) for side, own in took.items()}
    return distribution("taker_points", by_side)
