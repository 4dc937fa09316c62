"""Actions and observations, made in the plain way."""

import numpy as np

from belote_sim import NOBODY, Card
from belote_sim.environments.observations import LAYOUT, SIZE

DECLARING = "ffb:declarations=true"


def action_of(move):
    return move.index if isinstance(move, Card) else 32 + move.index


def any_legal(masks, chance):
    return (masks * (1 + chance.random(masks.shape))).argmax(axis=-1)


def plainly_observed(game):
    """The manual's table, for the seat to move: the indices that are 1 in each part."""
    view = game.view()
    seats = [view.seat, view.left, view.partner, view.right]

    def cards(*sets):
        return [32 * i + card.index for i, some in enumerate(sets) for card in some]

    def seat(number):
        return [] if number == NOBODY else [seats.index(number)]

    parts = {"hand": cards(view.hand), "face_up": [view.face_up.index]}
    parts |= {"position": [view.position - 1], "passes": [view.passes]}
    if game.is_bidding:
        return parts | {"is_bidding": [0]}
    named = ("trumps", "winning", "masters", "trick", "leads")
    return parts | {
        **{name: cards(getattr(view, name)) for name in named},
        **{name: seat(getattr(view, name)) for name in ("taker", "belote", "winner")},
        "best": [view.best.index] if view.best else [],
        "declared": [card.index for each in seats for card in view.declared_by(each)],
        "played_by": cards(*map(view.played_by, seats)),
        "may_hold": cards(*map(view.may_hold, seats[1:])),
        "played_in": cards(*map(view.played_in, range(1, 9))),
        "trick_number": [view.trick_number - 1],
        "trick_size": [view.trick_size],
        "our_points": range(view.our_points // 10),
        "their_points": range(view.their_points // 10),
    }


def assert_shows(game, observation, mask):
    expected = np.zeros(SIZE, np.int8)
    for name, ones in plainly_observed(game).items():
        expected[LAYOUT[name]][list(ones)] = 1
    assert np.array_equal(observation, expected)
    assert set(np.flatnonzero(mask)) == set(map(action_of, game.legal))


def after_action(game, action):
    return game.after(next(move for move in game.legal if action_of(move) == action))
