"""How likely each card played was, if the cards lie as in a world.

A seat may choose a card because the network of `learned` values it, from a simple habit, or for no
reason that we know. The mix is the seat's *kind*, and the play of the deal tells which kind it is.
So one odd card makes a seat a stranger, whose cards say little; it does not rule a world out.
"""

from typing import NamedTuple

import numpy as np

from belote_sim.beliefs.curves import falling
from belote_sim.native.kernel import FloatRows
from belote_sim.network import PER_POINT, load_weights, rank_cards
from belote_sim.strategy.plugins import bundled
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView


class _Kind(NamedTuple):
    share: float  # of all seats, before any card is seen
    by_value: float  # the share of its cards that it chooses by their value
    spread: float  # there, a card worth so many points less is e times less likely
    by_habit: float  # the rest are as if drawn at random


_KINDS = (
    _Kind(share=0.25, by_value=0.99, spread=0.5, by_habit=0),
    _Kind(share=0.15, by_value=0.93, spread=2.5, by_habit=0.02),
    _Kind(share=0.35, by_value=0.35, spread=8, by_habit=0.45),
    _Kind(share=0.25, by_value=0, spread=1, by_habit=0.92),
)
KINDS = len(_KINDS)
# Like sits with like: the chance that the three other seats are surely of one kind, and that only
# the two opponents are.
_ONE_TABLE, _ONE_TEAM = 0.5, 0.4

_STEPS_A_POINT, _STEPS = 8, 512
_WEIGHTS = load_weights(bundled("strategies") / "learned.npz")
_SHARES, _BY_VALUE, _SPREADS, _BY_HABIT = np.array(_KINDS).T.copy()
_LIKING = np.array([falling(spread * _STEPS_A_POINT, _STEPS) for spread in _SPREADS]).T.copy()


def forget_cards(by_seat: FloatRows) -> None:
    """`by_seat[seat, kind]` is the chance that a seat of that kind plays its cards so far."""
    for seat in range(4):
        for kind in range(KINDS):
            by_seat[seat, kind] = 1


def _chance_by_habit(world: OpenView, card: Card) -> float:
    """Go for the trick, mostly with a high card, or throw the lowest; sometimes load partner's."""
    is_lowest = card == world.legal.lowest()
    if world.partner_is_winning:
        return 0.7 * is_lowest + 0.3 * (card == world.legal.highest())
    if not world.winning:
        return 1.0 * is_lowest
    winning = world.winning
    return 0.6 * (card == winning.highest()) + 0.2 * (card == winning.lowest()) + 0.2 * is_lowest


def note_card(by_seat: FloatRows, world: OpenView, card: Card) -> None:
    """The seat to play chose this card."""
    ranking = rank_cards(world, _WEIGHTS)
    totals, own = by_seat[4], 0  # a spare line, for each kind's liking of all the legal cards
    for kind in range(KINDS):
        totals[kind] = 0
    for other in world.legal:
        step = min(ranking.shortfall(other) * _STEPS_A_POINT // PER_POINT, _STEPS - 1)
        own = step if other == card else own
        for kind in range(KINDS):
            totals[kind] += _LIKING[step, kind]
    by_habit, at_random = _chance_by_habit(world, card), 1 / len(world.legal)
    for kind in range(KINDS):
        by_seat[world.seat, kind] *= (
            _BY_VALUE[kind] * _LIKING[own, kind] / totals[kind]
            + _BY_HABIT[kind] * by_habit
            + (1 - _BY_VALUE[kind] - _BY_HABIT[kind]) * at_random
        )


def chance_of_cards(by_seat: FloatRows, own: int) -> float:
    """That the seats other than `own` play the cards that were noted."""
    table = team = left = partner = right = 0.0
    for kind in range(KINDS):
        share = _SHARES[kind]
        of_left, of_partner = by_seat[(own + 1) & 3, kind], by_seat[own ^ 2, kind]
        of_right = by_seat[(own + 3) & 3, kind]
        table += share * of_left * of_partner * of_right
        team += share * of_left * of_right
        left += share * of_left
        partner += share * of_partner
        right += share * of_right
    apart = 1 - _ONE_TABLE - _ONE_TEAM
    return _ONE_TABLE * table + _ONE_TEAM * team * partner + apart * left * partner * right
