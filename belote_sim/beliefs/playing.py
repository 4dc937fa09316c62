"""How likely each card played was, if the cards lie as in a world.

A seat may choose a card because the network of `learned` values it, from a simple habit, or for no
reason that we know. The mix is the seat's *kind*, and the play of the deal tells which kind it is.
So one odd card makes a seat a stranger, whose cards say little; it does not rule a world out.
"""

from typing import NamedTuple

import numpy as np

from belote_sim.beliefs.curves import falling
from belote_sim.beliefs.habit import HabitFacts, chance_by_habit
from belote_sim.native.kernel import Floats
from belote_sim.network import PER_POINT, load_weights, rank_cards
from belote_sim.plugins.loading import bundled
from belote_sim.views.cards import Card
from belote_sim.views.playing import PlayView


class _Kind(NamedTuple):
    share: float  # of all seats, before any card is seen
    by_value: float  # the share of its cards that it chooses by their value
    spread: float  # there, a card worth so many points less is e times less likely
    by_habit: float  # the rest are as if drawn at random


_KINDS = (
    _Kind(share=0.25, by_value=0.995, spread=0.25, by_habit=0),
    _Kind(share=0.15, by_value=0.93, spread=2.5, by_habit=0.02),
    _Kind(share=0.35, by_value=0.35, spread=8, by_habit=0.45),
    _Kind(share=0.25, by_value=0, spread=1, by_habit=0.95),
)
KINDS = len(_KINDS)
NOTES = 3 * KINDS + 1
# Like sits with like: the chance that the three other seats are surely of one kind, and that only
# the two opponents are.
_ONE_TABLE, _ONE_TEAM = 0.5, 0.4

_STEPS_A_POINT, _STEPS = 8, 512
_WEIGHTS = load_weights(bundled("strategies") / "learned.npz")
_SHARES, _BY_VALUE, _SPREADS, _BY_HABIT = np.array(_KINDS).T.copy()
_LIKING = np.array([falling(spread * _STEPS_A_POINT, _STEPS) for spread in _SPREADS]).T.copy()


def _chance_by_habit(view: PlayView, card: Card) -> float:
    legal, winning = view.legal, view.winning
    facts = HabitFacts(
        view.partner_is_winning,
        len(winning) > 0,
        card == legal.lowest(),
        card == legal.highest(),
        card == winning.lowest(),
        card == winning.highest(),
    )
    return chance_by_habit(facts)


def _chance_of_cards(notes: Floats) -> float:
    table = team = left = partner = right = 0.0
    for kind in range(KINDS):
        share = _SHARES[kind]
        of_left, of_partner = notes[kind], notes[KINDS + kind]
        of_right = notes[2 * KINDS + kind]
        table += share * of_left * of_partner * of_right
        team += share * of_left * of_right
        left += share * of_left
        partner += share * of_partner
        right += share * of_right
    apart = 1 - _ONE_TABLE - _ONE_TEAM
    return _ONE_TABLE * table + _ONE_TEAM * team * partner + apart * left * partner * right


def work_out_chances(chances: Floats, view: PlayView, card: Card) -> None:
    """For each kind, that such a seat would play this card."""
    if len(view.legal) == 1:
        for kind in range(KINDS):
            chances[kind] = 1
        return
    ranking, own = rank_cards(view, _WEIGHTS), 0
    for kind in range(KINDS):
        chances[kind] = 0  # at first, its liking of all the legal cards together
    for legal in view.legal:
        step = min(ranking.shortfall(legal) * _STEPS_A_POINT // PER_POINT, _STEPS - 1)
        own = step if legal == card else own
        for kind in range(KINDS):
            chances[kind] += _LIKING[step, kind]
    by_habit, at_random = _chance_by_habit(view, card), 1 / len(view.legal)
    for kind in range(KINDS):
        chances[kind] = (
            _BY_VALUE[kind] * _LIKING[own, kind] / chances[kind]
            + _BY_HABIT[kind] * by_habit
            + (1 - _BY_VALUE[kind] - _BY_HABIT[kind]) * at_random
        )


def note_card(notes: Floats, other: int, chances: Floats) -> float:
    """The left, partner or the right (0 to 2) played a card with these chances by kind. Gives its
    chance in all, after the cards that were noted before.

    `notes` start as ones. For each of those seats and each kind, they have the chance that such a
    seat plays its cards so far; and last, the chance of all the cards.
    """
    for kind in range(KINDS):
        notes[other * KINDS + kind] *= chances[kind]
    before, notes[NOTES - 1] = notes[NOTES - 1], _chance_of_cards(notes)
    return notes[NOTES - 1] / before
