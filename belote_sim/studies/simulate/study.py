"""Plays the deals of `simulate`, and counts what happened on them."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from belote_sim.commands.result import Frame
from belote_sim.commands.study import Study
from belote_sim.engine.counts import Counts
from belote_sim.engine.deals import Numbers
from belote_sim.engine.keys import PLAY, SCORE, TAKE, contract_codes, margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance
from belote_sim.game.face_up import TURNS
from belote_sim.game.scoring import FAILED, HELD, MADE
from belote_sim.native.words import FULL
from belote_sim.notation.rules import Rules
from belote_sim.notation.spelling import parse_count
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.runs.job import Chunk, Tally
from belote_sim.runs.session import DEALS, Session
from belote_sim.stats.convergence import stretch_sums
from belote_sim.stats.rows import Row, distribution
from belote_sim.studies.shared.advice.takes import position_of, round_of
from belote_sim.studies.shared.duels.detail import Detail
from belote_sim.studies.shared.duels.outcomes import Marks, Outcomes, Scores, convergence_rows
from belote_sim.studies.shared.presentation.teams import info_of
from belote_sim.studies.simulate import Simulate
from belote_sim.studies.simulate.groups import Grouping, parse_grouping
from belote_sim.studies.simulate.result import Group, Side, SideFigures, SimulateResult

_KEYS = ("score_key", "play_key", "take_key")
_BUT_THE_SUIT = np.uint32(FULL ^ SCORE.placed(bid=3))
_GROUPED_AT_ONCE = 1 << 15  # each has its whole final state in memory


class _Breakdown(TypedDict, total=False):
    by: list[str]
    groups: list[Group]
    by_group: Frame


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
        if not (self.detail or self.grouping):
            return Chunk(_tally(numbers, table.play(self.rules, [self.line_up], deals, _KEYS)[0]))
        played = table.play_out(self.rules, self.line_up, deals)
        keys = np.array([getattr(played, name) for name in _KEYS], np.uint32)
        tally = _tally(numbers, keys)
        if self.grouping:
            tally["groups"] = self.grouping.sums(played)
        return self.detail.chunk(tally, played, self.rules, {"deal": numbers})


def _tally(numbers: Numbers, keys: NDArray[np.uint32]) -> Tally:
    score_keys, play_keys, take_keys = keys
    return {
        "scores": Counts.of(score_keys & _BUT_THE_SUIT),
        "plays": Counts.of(play_keys),
        "takes": Counts.of(take_keys),
        "margins": stretch_sums(numbers, margins(score_keys)),
    }


class Simulation(Study[SimulateResult]):
    def __init__(self, request: Simulate, catalogue: Catalogue) -> None:
        super().__init__(request, catalogue, request.rules)
        self.a, self.b = self.add_team(request.a), self.add_team(request.b)
        self.deals = self.arguments["deals"] = parse_count(request.deals, "deals")
        self.grouping = parse_grouping(request.by, self.rules)
        if self.grouping:
            self.arguments["by"] = ",".join(self.grouping.by)

    def play(self, session: Session) -> SimulateResult:
        detail = Detail(self.writes_records, self.keeps_deals)
        job = SimulationJob(self.rules, LineUp.of(self.a, self.b), detail, self.grouping)
        tally = session.play(DEALS, job, self.deals)
        scores = Scores(tally["scores"])
        plays, takes = Outcomes(tally["plays"], PLAY), Outcomes(tally["takes"], TAKE)
        of_a, of_b = _figures(scores, plays, team=0), _figures(scores, plays, team=1)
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
            held_points=plays.mean(plays.held),
            a=Side(**info_of(self.a, "NS"), **of_a),
            b=Side(**info_of(self.b, "EW"), **of_b),
            teams=[
                Row.of(side="a", team=str(self.a), **of_a),
                Row.of(side="b", team=str(self.b), **of_b),
            ],
            turns=_by_turn(scores),
            face_up=_by_face_up(takes),
            trumps_held=_by_trumps_held(takes),
            scores=distribution("score", by_side),
            margins=distribution("margin", {"deals": (scores.margin, scores.counts)}),
            trick_points=_trick_points(plays),
            convergence=convergence_rows(tally["margins"]),
            **self._breakdown(tally),
        )

    def _breakdown(self, tally: Tally) -> _Breakdown:
        if not self.grouping:
            return {}
        groups = self.grouping.groups(tally["groups"])
        rows = [Row.of(**group) for group in groups]
        return {"by": list(self.grouping.by), "groups": groups, "by_group": Frame(rows)}


def _figures(scores: Scores, plays: Outcomes, team: int) -> SideFigures:
    ours, theirs = (scores.ew, scores.ns) if team else (scores.ns, scores.ew)
    took = scores.taken_by(team)
    this_team = team + 1  # in a play's key, 0 is nobody
    declares = plays.declaring == this_team
    return SideFigures(
        score=scores.mean(ours),
        win_rate=scores.rate(ours > theirs),
        take_rate=scores.rate(took),
        made_rate=scores.rate(scores.outcome == MADE, took),
        failed_rate=scores.rate(scores.outcome == FAILED, took),
        held_rate=scores.rate(scores.outcome == HELD, took),
        capot_rate=plays.rate(plays.capot == this_team),
        declaration_rate=plays.rate(declares),
        declared=plays.mean(np.where(declares, 10 * plays.declared, 0)),
        belote_rate=plays.rate(plays.belote == this_team),
    )


def _contracts(outcomes: Outcomes, taken: Marks, among: Marks | None = None) -> Row:
    """How some takes went. Their rate is of the deals `among`, or else of all."""
    return Row.of(
        takes=outcomes.count(taken),
        made=outcomes.count(taken & (outcomes.outcome == MADE)),
        failed=outcomes.count(taken & (outcomes.outcome == FAILED)),
        held=outcomes.count(taken & (outcomes.outcome == HELD)),
        take_rate=outcomes.rate(taken, among),
        made_rate=outcomes.rate(outcomes.outcome == MADE, taken),
    )


def _by_turn(scores: Scores) -> list[Row]:
    taker_margin = np.where(scores.taking_team, -scores.margin, scores.margin)
    passes = contract_codes(scores.keys) >> 2
    return [
        Row.of(
            round=round_of(turn),
            position=position_of(turn),
            **_contracts(scores, passes == turn),
            taker_margin=scores.mean(taker_margin, passes == turn),
        )
        for turn in range(TURNS)
    ]


def _by_face_up(takes: Outcomes) -> list[Row]:
    rows = []
    for rank, letter in enumerate(bits.RANK_LETTERS):
        turned = takes.face_up == rank
        rows.append(Row.of(face_up=letter, **_contracts(takes, takes.played & turned, turned)))
    return rows


def _by_trumps_held(takes: Outcomes) -> list[Row]:
    return [
        Row.of(trumps_held=count, **_contracts(takes, takes.played & (takes.trumps_held == count)))
        for count in range(9)
    ]


def _trick_points(plays: Outcomes) -> list[Row]:
    took = {"a": plays.taken_by(0), "b": plays.taken_by(1)}
    by_side = {side: (plays.taker_points[own], plays.counts[own]) for side, own in took.items()}
    return distribution("taker_points", by_side)
