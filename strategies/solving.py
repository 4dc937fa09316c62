"""Players that call the exact solver."""

from typing import Any

import numpy as np
from learned import MEMORY, PER_POINT, best_card

from belote_sim import Card, OpenView, PlayView, player, sample_world, solve_world

_TRIES = 16


def _plausible_world(view: PlayView, number: int) -> OpenView:
    """Takers tend to hold the jack and nine, so worlds where they lack one are drawn less often."""
    for salt in range(_TRIES * number, _TRIES * (number + 1)):
        world = sample_world(view, salt)
        open_to_taker = view.may_hold(view.taker) & view.trumps
        missing = open_to_taker - world.hand_of(view.taker)
        if view.random((4 if missing.jacks else 1) * (2 if missing.nines else 1), salt) == 0:
            break
    return world


@player(
    arrays=MEMORY["arrays"],
    scratch={**MEMORY["scratch"], "totals": np.zeros(32, np.int64)},
    check_bounds=False,
)
def search(
    view: PlayView,
    weights: Any,
    sums: Any,
    values: Any,
    totals: Any,
    worlds: int = 24,
    tricks: int = 5,
    prior: int = 24,
    trick_points: bool = False,
    trust_bids: bool = True,
) -> Card:
    """Deal the hidden cards `worlds` times, solve each, and play the best card on average.

    It searches the last `tricks` tricks, and plays as `learned` before that. That network's opinion
    counts as `prior` more worlds, which steadies a small sample. It goes for the deal's score, or
    with `trick_points` for those. `trust_bids` favours the worlds in which the taker had a reason.
    """
    best = best_card(view, weights, sums, values)
    if len(view.legal) == 1 or len(view.hand) > tricks:
        return best
    for card in view.legal:
        totals[card.index] = (
            prior * values[card.index] << (0 if trick_points else 24)
        ) // PER_POINT
    for number in range(worlds):
        world = _plausible_world(view, number) if trust_bids else sample_world(view, number)
        end = solve_world(world)
        for card in view.legal:
            totals[card.index] += end.our_points(card) - end.their_points(card)
            if not trick_points:  # the points only break ties
                totals[card.index] += (end.our_score(card) - end.their_score(card)) << 24
    best = view.legal.lowest()
    for card in view.legal:
        if totals[card.index] > totals[best.index]:
            best = card
    return best


@player(sees_all_cards=True)
def oracle(view: OpenView) -> Card:
    """See all four hands, and play perfectly against perfect opponents. A bound, not a rival."""
    best = view.legal.lowest()
    if len(view.legal) > 1:
        end = solve_world(view)
        for card in view.legal:
            if end.our_points(card) - end.their_points(card) > end.our_points(
                best
            ) - end.their_points(best):
                best = card
    return best
