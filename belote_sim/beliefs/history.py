"""The calls and cards that a seat has seen, each with the deal as it stood before it.

Whoever tells of a deal may have forgotten the face-up card, or a small card that was played. Each
way that it may have been is a *version*, and is a view like any other.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from belote_sim.beliefs.candidates import Words, ways_to_deal
from belote_sim.game import denominations, starts
from belote_sim.game.auctions import auction_of
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import FACE_UP, forces_a_take
from belote_sim.native.values import words_of
from belote_sim.native.words import as_one
from belote_sim.notation.positions import cards_in
from belote_sim.views.open import at_first_lead, deal_in
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.words import word_of
from belote_sim.views.worlds import hidden_from, sample_world

NO_MOVE = -1


class Move(NamedTuple):
    """`number` counts the calls, or the cards, from 0. The hands in `before` are made up."""

    is_call: bool
    number: int
    before: Deal
    word: int


def _with_each_face_up(view: PlayView) -> list[PlayView]:
    """If it is not remembered, it was any card of the taker's. Its suit tells the round."""
    if view.face_up or auction_of(view.rules) is not FACE_UP:
        return [view]
    deal = deal_in(sample_world(view))
    position, suit = deal.position_of(deal.taker), denominations.ruffing(deal.trumps)
    views = [
        play_view(replace(deal, face_up=card, passes=position + (0 if card & suit else 4)))
        for card in cards_in(word_of(view.may_hold(view.taker) | view.played_by(view.taker)))
    ]
    return [
        each
        for each in views
        if ways_to_deal(hidden_from(each))
        and not (each.passes and forces_a_take(each.rules, word_of(each.face_up)))
    ]


def _moves(view: PlayView) -> Iterator[Move]:
    world, auction = sample_world(view), auction_of(view.rules)
    deal = deal_in(at_first_lead(world))
    bidding = starts.dealt(deal.rules, deal.dealer, [0] * 4, deal.face_up, [])
    bidding.match_score, bidding.match_held = deal.match_score, deal.match_held
    for number, call in enumerate(auction.calls(deal)):
        if not auction.forced_call(bidding):
            yield Move(True, number, copy(bidding), call)
        auction.take(bidding, call)
    for number in range(len(view.played)):
        card = word_of(view.played_in(number // 4 + 1)) & deal.hand(deal.turn)
        yield Move(False, number, copy(deal), card)
        deal.advance_by_card(card)


def _picked(words: Sequence[int], rows: Words) -> int:
    """One number if all are alike, which spares most of the work on arrays."""
    return words[0] if len(set(words)) == 1 else as_one(np.array(words)[rows])


class Moves:
    """The calls, or the cards, of one seat. `rows` has their places in `all`: a line for each
    version, filled up with `NO_MOVE`."""

    def __init__(self, by_version: list[list[Move]]) -> None:
        self.all = [move for moves in by_version for move in moves]
        self.words = np.array([move.word for move in self.all], np.int64)
        counts = np.array([len(moves) for moves in by_version])
        was_made = np.arange(counts.max()) < counts[:, None]
        self.rows = np.full(was_made.shape, NO_MOVE)
        self.rows[was_made] = np.arange(len(self.all))

    def before(self, rows: Words) -> Deal:
        """A deal of arrays."""
        deal = Deal()
        for name, field in vars(deal).items():
            values = [getattr(move.before, name) for move in self.all]
            if isinstance(field, list):
                setattr(deal, name, [_picked(word, rows) for word in zip(*values, strict=True)])
            else:
                setattr(deal, name, _picked(values, rows))
        return deal


class History:
    """What the seat to play has seen, in one or more versions. `others` are its left, its partner
    and its right, and `calls` and `cards` are theirs."""

    def __init__(self, views: Sequence[PlayView]) -> None:
        self.views = [version for view in views for version in _with_each_face_up(view)]
        self.hidden = [hidden_from(view) for view in self.views]
        self.ways = [ways_to_deal(hidden) for hidden in self.hidden]
        self.seat = views[0].seat
        self.others = [(self.seat + step) & 3 for step in (1, 2, 3)]
        moves = [list(_moves(view)) for view in self.views]

        def of(seat: int, is_call: bool) -> Moves:
            wanted = seat, is_call
            return Moves(
                [[m for m in own if (m.before.turn, m.is_call) == wanted] for own in moves]
            )

        self.calls = [of(seat, is_call=True) for seat in self.others]
        self.cards = [of(seat, is_call=False) for seat in self.others]

    def view_in(self, versions: Words) -> PlayView:
        """A view of arrays."""
        words = zip(*map(words_of, self.views), strict=True)
        return PlayView(*(_picked(word, versions) for word in words))
