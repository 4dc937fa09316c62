"""Whole matches: the k-th deals of all unfinished matches are played together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane, field_rows
from belote_sim.engine.counts import Counts
from belote_sim.engine.cutting import GATHERED, next_packs
from belote_sim.engine.deals import Deals
from belote_sim.engine.keys import SCORE
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import scoring, starts
from belote_sim.notation.rules import Rules

MAX_PASSED_IN_A_ROW = 2000


class Stalled(InputError):
    """Nobody takes, so a match cannot end."""


@dataclass
class Matches:
    """Finished matches, an item each. If asked for: the k-th deals for each k, and the counts
    of some keys over all the deals."""

    ns: NDArray[np.int64]
    ew: NDArray[np.int64]
    deals: NDArray[np.int64]
    passed: NDArray[np.int64]
    history: list[Lane]
    counts: dict[str, Counts]


def after_deals(
    rules: Rules, before: scoring.Standing, score_keys: Any, held: Any
) -> tuple[Any, Any]:
    """`scoring.after_deal` for arrays of matches: the standings, and which are over."""
    names = "outcome", "taking_team", "ns", "ew"
    fields: list[Any] = [SCORE.field(score_keys, name) for name in names]
    outcome, taking_team, ns, ew = fields
    return scoring.after_deal(rules.packed, before, outcome, taking_team, ns, ew, held)


def play_matches(
    table: Table,
    rules: Rules,
    line_up: LineUp,
    numbers: NDArray[np.int64],
    keep: bool = False,
    start: tuple[scoring.Standing, int] | None = None,
    counted: Sequence[str] = (),
) -> Matches:
    """Play the matches of these numbers to their ends, or on from a standing and a dealer."""
    finals = np.zeros((4, len(numbers)), np.int64)
    history, counts = [], dict.fromkeys(counted, Counts.empty())
    live = np.arange(len(numbers))
    zeros: Any = np.zeros(len(numbers), np.int32)
    standing: Any = start[0] if start else scoring.Standing(zeros, zeros, zeros, zeros != 0, zeros)
    passed = in_a_row = zeros
    turn, packs, is_only_cut = 0, None, rules.packed.pack_is_only_cut
    wanted = ["score_key", "held", *counted, *(GATHERED if is_only_cut else ())]
    while live.size:
        playing = numbers[live]
        deals = Deals.of_matches(playing, turn, start[1] if start else starts.dealer_of(playing))
        deals = deals.at_score(standing.ns, standing.ew, standing.held)
        if packs is not None:
            deals = deals.with_packs(list(packs))
        if keep:
            history.append(table.play_out(rules, line_up, deals))
            words = history[-1].flat()
            results = np.array([words[row] for row in field_rows(*wanted)], np.uint32)
        else:
            (results,) = table.play(rules, [line_up], deals, wanted)
        keys, held = results[:2].view(np.int32)
        for name, row in zip(counted, results[2:], strict=False):
            counts[name] += Counts.of(row)
        if is_only_cut:
            packs = next_packs(
                rules.auction, results[2 + len(counted) :], table.seed, deals.series + 1
            )
        standing, over = after_deals(rules, standing, keys, held)
        turn += 1

        was_passed = SCORE.field(keys, "outcome") == scoring.PASSED
        passed, in_a_row = passed + was_passed, np.where(was_passed, in_a_row + 1, 0)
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
            if packs is not None:
                packs = packs.take(going, axis=1)
    return Matches(finals[0], finals[1], finals[2], finals[3], history, counts)
