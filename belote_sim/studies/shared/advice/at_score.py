"""What a deal's result is worth at a match score: the match is played on to its end."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import Keys
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.keys import SCORE, contract_codes, score_key
from belote_sim.engine.matches import after_deals, play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.errors import InputError
from belote_sim.game import scoring
from belote_sim.game.deal import Deal
from belote_sim.notation.bidding import parse_score, past_the_target
from belote_sim.notation.rules import Rules
from belote_sim.studies.shared.duels.mirrored import Duel

_KEY_BITS = 32


def read_score(given: object, rules: Rules) -> tuple[int, int] | None:
    """A score past the target may be that of a tie-break, but far more often of another target."""
    if given is None:
        return None
    score = parse_score(given, rules)
    if max(score) >= rules.packed.target:
        raise InputError(past_the_target(score, rules))
    return score


def write_score(score: tuple[int, int] | None) -> str | None:
    return "{}-{}".format(*score) if score else None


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
    ended = deals.only(index)
    won = _play_on(table, duel, score, ended, keys, _held(table, duel, ended, keys))[at]
    return np.split(won, np.cumsum([len(end.keys) for end in ends])[:-1])


def matches_won_after(table: Table, duel: Duel, deals: Deals, ends: Deal) -> NDArray[np.bool_]:
    """The same for deals that were played out: a column for each, and a row for each end."""
    keys = np.asarray(score_key(ends))
    labels = np.arange(len(deals)) << _KEY_BITS | keys
    _, first, at = np.unique(labels, return_index=True, return_inverse=True)
    ns, ew = ends.match_score
    ended, held = deals.only(first % len(deals)), np.broadcast_to(ends.held, keys.shape).take(first)
    return _play_on(table, duel, (ns, ew), ended, keys.take(first), held)[at].reshape(keys.shape)


def _held(table: Table, duel: Duel, deals: Deals, keys: Numbers) -> Numbers:
    """The points that each deal leaves to the next, which its key does not tell."""
    tied = np.flatnonzero(SCORE.field(keys, "outcome") == scoring.HELD)
    again = deals.only(tied).with_contracts(contract_codes(keys[tied]))
    line_up = LineUp(players=(duel.a.players, duel.b.players))
    held = np.zeros(len(deals), np.int64)
    held[tied] = table.play(duel.rules, [line_up], again, ["held"])[0, 0]
    return held


def _play_on(
    table: Table, duel: Duel, score: tuple[int, int], deals: Deals, keys: Numbers, held: Numbers
) -> NDArray[np.bool_]:
    us, them, rules = duel
    before = scoring.Standing(*score, 0, min(score) >= rules.packed.target)
    after, over = after_deals(rules, before, keys, held)
    won = np.asarray(after.ns > after.ew)
    for dealer in range(4):
        going_on = np.flatnonzero(np.logical_not(over) & (deals.dealers == dealer))
        standing = scoring.Standing._make(np.asarray(column)[going_on] for column in after)
        numbers, start = deals.numbers[going_on], (standing, dealer + 1)
        ends = play_matches(table, rules, LineUp.of(us, them), numbers, start=start)
        won[going_on] = ends.ns > ends.ew
    return won
