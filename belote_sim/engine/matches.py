"""Whole matches: the k-th deals of all unfinished matches are played together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.keys import SCORE
from belote_sim.engine.table import Deals, LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import chance, scoring
from belote_sim.notation.rules import Rules

MAX_PASSED_IN_A_ROW = 2000


class Stalled(InputError):
    """Nobody takes, so a match cannot end."""


@dataclass
class Matches:
    """Finished matches, an item each, and if asked for, the k-th deals for each k."""

    ns: NDArray[np.int64]
    ew: NDArray[np.int64]
    deals: NDArray[np.int64]
    passed: NDArray[np.int64]
    history: list[Lane]


def first_dealers(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    """The first deal goes round from match to match: a fair draw without its noise."""
    return numbers & 3


def play_matches(
    table: Table,
    rules: Rules,
    line_up: LineUp,
    numbers: NDArray[np.int64],
    keep: bool = False,
    start: tuple[scoring.Standing, int] | None = None,
) -> Matches:
    """Play the matches of these numbers to their ends, or on from a standing and a dealer."""
    finals = np.zeros((4, len(numbers)), np.int64)
    history = []
    live = np.arange(len(numbers))
    zeros: Any = np.zeros(len(numbers), np.int32)
    standing: Any = scoring.Standing(zeros, zeros, zeros, zeros != 0)
    standing = start[0] if start else standing
    passed = in_a_row = zeros
    turn = 0
    while live.size:
        playing = numbers[live]
        dealer = ((np.full_like(playing, start[1]) if start else first_dealers(playing)) + turn) & 3
        given = {"dealer": dealer, "match_score": standing[:2], "match_held": standing.held}
        deals = Deals(chance.MATCH + turn, playing, given)
        keys: Any
        held: Any
        if keep:
            history.append(table.play_out(rules, line_up, deals))
            keys, held = history[-1].score_key, history[-1].held
        else:
            keys, held = table.play(rules, [line_up], deals, ["score_key", "held"])[0].view(
                np.int32
            )
        outcome, *score = (SCORE.field(keys, f) for f in ("outcome", "taking_team", "ns", "ew"))
        over: Any
        standing, over = scoring.after_deal(rules.packed, standing, outcome, *score, held)  # type: ignore[call-arg]
        turn += 1

        passed = passed + (outcome == scoring.PASSED)
        in_a_row = (in_a_row + 1) * (outcome == scoring.PASSED)
        if turn >= MAX_PASSED_IN_A_ROW and in_a_row.max() >= MAX_PASSED_IN_A_ROW:
            raise Stalled(
                f"Match {playing[in_a_row.argmax()]} cannot end: nobody took in "
                f"{MAX_PASSED_IN_A_ROW:,} deals in a row. Give a team a bidder that takes."
            )
        if over.any():
            ended, going = np.flatnonzero(over), np.flatnonzero(~over)
            at = live[ended]
            finals[0, at], finals[1, at] = standing.ns[ended], standing.ew[ended]
            finals[2, at], finals[3, at] = turn, passed[ended]
            standing = scoring.Standing(*(column[going] for column in standing))
            live, passed, in_a_row = live[going], passed[going], in_a_row[going]
    return Matches(finals[0], finals[1], finals[2], finals[3], history)
