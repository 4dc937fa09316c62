"""Tallies duels that were played on the same deals.

Neighbours in a sweep differ on few deals. So each duel begins with the tally of the one before, and
only those deals are taken out and put in anew.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.counts import Counts, Slots, slot_of, tables_for
from belote_sim.engine.keys import SCORE, swapped
from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, Words, kernel
from belote_sim.native.values import inlined, traced
from belote_sim.native.words import where
from belote_sim.runs.job import Tally

BothWays = tuple[Keys, Keys]  # the score keys with A sitting N-S, and with A sitting E-W
# By duel and deal: A's two margins, added.
PairMargins = Annotated[NDArray[np.int32], ArrayKind("int32", (None, None))]

KEY_BITS = 32  # above them, a counted key has the index of its duel
EW_TOOK = 4  # the fate of a play is its outcome, plus this if E-W took
FATES = 2 * EW_TOOK

_RESULT = SCORE.mask("ns", "ew", "outcome", "dealing_team", "taking_team")
# A duel's row has its "pairs", then its "fates", and then a count for each distinct result.
_FATES_AT = 7
_RESULTS_AT = _FATES_AT + FATES**2


def tally_duels(keys: Sequence[BothWays]) -> tuple[Tally, PairMargins]:
    """By duel, "pairs" has how many margins are not zero, and then the `moments` of A's margins
    and scores. "fates" counts those of each deal's two plays, and "scores" the results of all
    plays, with A as team 0."""
    plays = np.array([own for both in keys for own in both])
    sums = np.empty((len(keys), plays.shape[1]), np.int32)
    for slots, room in tables_for(plays.size):
        rows, results = (
            np.zeros((len(keys), _RESULTS_AT + room), np.int64),
            np.empty(room, np.uint32),
        )
        if (found := _add_up(plays, sums, rows, slots, results)) >= 0:
            break
    order = np.argsort(results[:found])
    counts = rows.take(_RESULTS_AT + order, axis=1)
    marked = np.arange(len(keys))[:, None] << KEY_BITS | results[order]
    return {
        "scores": Counts(marked[counts > 0], counts[counts > 0]),
        "pairs": rows[:, :_FATES_AT].copy(),
        "fates": rows[:, _FATES_AT:_RESULTS_AT].copy(),
    }, sums


@traced
def _result(home: int, away: int, is_away: int) -> int:
    return where(is_away, swapped(away), home) & _RESULT


@traced
def _score(home: int, away: int) -> int:
    return SCORE.of(home, "ns") + SCORE.of(away, "ew")


@traced
def _fates(home: int, away: int) -> int:
    first, second = (
        SCORE.of(key, "outcome") + EW_TOOK * SCORE.of(key, "taking_team") for key in (home, away)
    )
    return first + FATES * second


@inlined
def _add(
    home: int, away: int, times: int, row: Integers, slots: Slots, results: Words, found: int
) -> int:
    """Add a deal to a duel's row. Gives the number of distinct results that are now `found`."""
    score = _score(home, away)
    margin = score - _score(away, home)
    row[0] += times * (margin != 0)
    row[1], row[2], row[3] = (
        row[1] + times,
        row[2] + times * margin,
        row[3] + times * margin * margin,
    )
    row[4], row[5], row[6] = row[4] + times, row[5] + times * score, row[6] + times * score * score
    row[_FATES_AT + _fates(home, away)] += times
    for is_away in range(2):
        result = np.uint64(_result(home, away, is_away))
        slot = slot_of(result, slots)
        if not slots[slot]:
            slots[slot], results[found] = (
                result << np.uint64(32) | np.uint64(_RESULTS_AT + found),
                result,
            )
            found += 1
        row[np.uint32(slots[slot])] += times
    return found


@kernel("the duels' tallies")
def _add_up(
    plays: WordRows, sums: PairMargins, rows: IntegerRows, slots: Slots, results: Words
) -> int:
    """Gives the number of distinct `results`, or -1 if that has no room."""
    found = 0
    for duel in range(len(sums)):
        before = max(duel - 1, 0)
        homes, aways, row = plays[2 * duel], plays[2 * duel + 1], rows[duel]
        old_homes, old_aways, margins = plays[2 * before], plays[2 * before + 1], sums[duel]
        for column in range(_RESULTS_AT + found):
            row[column] = rows[before, column]
        for deal in range(len(homes)):
            margins[deal] = _score(homes[deal], aways[deal]) - _score(aways[deal], homes[deal])
        for deal in range(len(homes)):
            home, away, old_home, old_away = (
                homes[deal],
                aways[deal],
                old_homes[deal],
                old_aways[deal],
            )
            if (home ^ old_home) | (away ^ old_away) | (duel == 0):
                if found + 2 > len(results):
                    return -1
                found = _add(home, away, 1, row, slots, results, found)
                if duel:
                    _add(old_home, old_away, -1, row, slots, results, found)
    return found
