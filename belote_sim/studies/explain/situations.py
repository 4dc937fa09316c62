"""The situations in which a decision is made. Each is a cell of a table, whose row is the kind of
move, and whose column is the trick, or the turn of the auction."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.fields import Named
from belote_sim.game import calls
from belote_sim.game.auction import PASS
from belote_sim.game.deal import NOBODY, Deal
from belote_sim.game.denominations import ruffing
from belote_sim.native.words import where

CALLS = ("passing", "bidding", "doubling")
CARDS = ("leading", "following", "ruffing", "discarding")
SIDES = ("taking", "defending")
WINNING = ("nobody", "partner", "opponents")
COLUMNS = 8

Situation = Named[str | int]


class Kind(NamedTuple):
    move: str
    side: str
    winning: str


KINDS = [Kind(*each) for each in product((*CALLS, *CARDS), SIDES, WINNING)]
CELLS = len(KINDS) * COLUMNS


def _cell(deal: Deal, move: int, side: int, winner: int, column: int) -> NDArray[np.int64]:
    winning = where(winner == NOBODY, 0, 1 + ((winner ^ deal.turn) & 1))
    return np.asarray(((move * len(SIDES) + side) * len(WINNING) + winning) * COLUMNS + column)


def cells_of_calls(deal: Deal, call: int, spoken: int) -> NDArray[np.int64]:
    """For deals of arrays, in which so many calls have been made."""
    doubles = (call == calls.DOUBLE) | (call == calls.REDOUBLE)
    move = where(call == PASS, 0, where(doubles, 2, 1))
    return _cell(deal, move, 0, deal.holder, min(spoken, 4 + spoken % 4))


def cells_of_cards(deal: Deal, card: int) -> NDArray[np.int64]:
    unable = where(card & ruffing(deal.trumps), CARDS.index("ruffing"), CARDS.index("discarding"))
    answering = where(card & deal.led, CARDS.index("following"), unable)
    move = len(CALLS) + where(deal.trick_size, answering, CARDS.index("leading"))
    winner = where(deal.trick_size, deal.winner, NOBODY)
    return _cell(deal, move, (deal.taker ^ deal.turn) & 1, winner, deal.tricks_done)


def situation_of_kind(row: int) -> Situation:
    move, side, winning = KINDS[row]
    if move in CALLS:
        return Named(phase="auction", move=move, winning=winning)
    return Named(phase="play", move=move, side=side, winning=winning)


def situation_of_cell(cell: int) -> Situation:
    row, column = divmod(cell, COLUMNS)
    when = {"trick": column + 1}
    if KINDS[row].move in CALLS:
        when = {"round": column // 4 + 1, "position": column % 4 + 1}
    return Named(situation_of_kind(row) | when)


def column_of(situation: Situation) -> int:
    if "trick" in situation:
        return int(situation["trick"]) - 1
    return 4 * int(situation["round"]) + int(situation["position"]) - 5
