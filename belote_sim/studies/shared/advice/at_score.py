"""What a deal's result is worth at a match score: the match is played on to its end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.keys import SCORE, contract_codes
from belote_sim.engine.matches import after_deals, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import scoring
from belote_sim.studies.shared.duels.mirrored import Duel

_KEY_BITS = 32


class Ends(NamedTuple):
    """The score keys of some deals, and the indices of those deals."""

    deals: Indices
    keys: Keys


def matches_won(
    table: Table, duel: Duel, score: tuple[int, int], deals: Deals, ends: Sequence[Ends]
) -> list[NDArray[np.bool_]]:
    """Whether N-S win the match after each end. All ends of a deal meet the same later deals."""
    labels = np.concatenate([end.deals << _KEY_BITS | end.keys for end in ends])
    distinct, at = np.unique(labels, return_inverse=True)
    index, keys = np.divmod(distinct, 1 << _KEY_BITS)
    won = _play_on(table, duel, score, deals.only(index), keys)[at]
    return np.split(won, np.cumsum([len(end.keys) for end in ends])[:-1])


def _held(table: Table, duel: Duel, deals: Deals, keys: Numbers) -> Numbers:
    """The points that each deal leaves to the next, which its key does not tell."""
    tied = np.flatnonzero(SCORE.field(keys, "outcome") == scoring.HELD)
    again = deals.only(tied).with_contracts(contract_codes(keys[tied]))
    line_up = LineUp(players=(duel.a.players, duel.b.players))
    held = np.zeros(len(deals), np.int64)
    held[tied] = table.play(duel.rules, [line_up], again, ["held"])[0, 0]
    return held


def _play_on(
    table: Table, duel: Duel, score: tuple[int, int], deals: Deals, keys: Numbers
) -> NDArray[np.bool_]:
    us, them, rules = duel
    before = scoring.Standing(*score, 0, min(score) >= rules.packed.target)
    after, over = after_deals(rules, before, keys, _held(table, duel, deals, keys))
    won = np.asarray(after.ns > after.ew)
    for dealer in range(4):
        going_on = np.flatnonzero(np.logical_not(over) & (deals.dealers == dealer))
        standing = scoring.Standing._make(np.asarray(column)[going_on] for column in after)
        numbers, start = deals.numbers[going_on], (standing, dealer + 1)
        ends = play_matches(table, rules, LineUp.of(us, them), numbers, start=start)
        won[going_on] = ends.ns > ends.ew
    return won
