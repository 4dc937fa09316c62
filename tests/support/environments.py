"""Actions and observations, made in the plain way."""

import numpy as np

from belote_sim import NOBODY, PASS, Bid, Card, observe
from belote_sim.environments.observations import layout_of, size_of
from belote_sim.environments.variants import Variant

DECLARING = "ffb:declarations=true"


def action_of(game, move):
    if game.view().rules.is_contree and move is PASS:
        return 32
    return move.index if isinstance(move, Card) else 32 + move.index


def any_legal(masks, chance):
    return (masks * (1 + chance.random(masks.shape))).argmax(axis=-1)


def plainly_heard(view, seats):
    parts = {name: [] for name in ("bid_by", "standing", "holder", "doubled_by", "redoubled_by")}
    for turn, call in enumerate(view.calls):
        caller, place = seats.index((view.dealer + 1 + turn) % 4), Bid.parse(call).index - 3
        if place >= 0:
            parts["bid_by"].append((60 if view.rules.has_all_contracts else 40) * caller + place)
            parts |= {"standing": [place], "holder": [caller]}
        elif call != "pass":
            parts[f"{call}d_by"] = [caller]
    return parts


def plainly_observed(game):
    """The manual's table, for the seat to move: the indices that are 1 in each part."""
    view = game.view()
    seats = [view.seat, view.left, view.partner, view.right]

    def cards(*sets):
        return [32 * i + card.index for i, some in enumerate(sets) for card in some]

    def seat(number):
        return [] if number == NOBODY else [seats.index(number)]

    parts = {"hand": cards(view.hand)}
    parts |= (
        plainly_heard(view, seats) if view.rules.is_contree else {"face_up": [view.face_up.index]}
    )
    parts |= {"position": [view.position - 1], "passes": [view.passes]}
    if game.is_bidding:
        return parts | {"is_bidding": [0]}
    named = ("trumps", "winning", "masters", "trick", "leads")
    named += ("announced",) if view.rules.has_all_contracts else ()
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
    variant = Variant.of(game.view().rules)
    expected = np.zeros(size_of(variant), np.int8)
    for name, ones in plainly_observed(game).items():
        expected[layout_of(variant)[name]][list(ones)] = 1
    assert np.array_equal(observation, expected)
    assert np.array_equal(observe(game.view()), expected)
    assert set(np.flatnonzero(mask)) == {action_of(game, move) for move in game.legal}


def after_action(game, action):
    return game.after(next(move for move in game.legal if action_of(game, move) == action))
