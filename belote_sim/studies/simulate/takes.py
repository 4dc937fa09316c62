"""The tables of `simulate` that only the face-up game has."""

import numpy as np

from belote_sim.engine.keys import contract_codes
from belote_sim.fields import JsonObject
from belote_sim.game import bits
from belote_sim.game.face_up import TURNS, passes_in
from belote_sim.game.scoring import FAILED, HELD, MADE
from belote_sim.native.words import as_one
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.advice.takes import position_of, round_of
from belote_sim.studies.shared.duels.outcomes import Marks, Outcomes, Scores


def of_takes(scores: Scores, plays: Outcomes, takes: Outcomes) -> JsonObject:
    return {
        "held_points": plays.mean(plays.held),
        "turns": _by_turn(scores),
        "face_up": _by_face_up(takes),
        "trumps_held": _by_trumps_held(takes),
    }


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
    passes = np.asarray(passes_in(as_one(contract_codes(scores.keys))))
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
    of_a_suit = takes.played & (takes.no_suit == 0)
    return [
        Row.of(trumps_held=count, **_contracts(takes, of_a_suit & (takes.trumps_held == count)))
        for count in range(9)
    ]
