"""Finished deals taken apart again into their decisions, as arrays."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from belote_sim.engine.block import Lane
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, scoring, starts
from belote_sim.game.contract import TURNS
from belote_sim.game.deal import Deal, Phase
from belote_sim.native.values import words_of
from belote_sim.native.words import where
from belote_sim.notation.rules import Rules
from belote_sim.views.batch import Batch, options_of
from belote_sim.views.bidding import BidView, bid_view
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.seats import View


class _Turn(NamedTuple):
    """The same turn of every deal: whether it came, the view, and the index that was chosen."""

    came: bool
    view: View
    choice: int


def _bids(deal: Deal, end: Lane) -> Iterator[_Turn]:
    for turn in range(TURNS):
        suit = where(end.passes == turn, end.trumps, 0)
        yield _Turn(end.passes >= turn, bid_view(deal), bits.suit_index(suit))
        deal.advance_by_bid(0)


def _cards(deal: Deal, end: Lane) -> Iterator[_Turn]:
    deal.skip_to(end.contract)
    deal.carry_on(since=Phase.BIDDING)
    for turn in range(4 * scoring.TRICKS):
        card = end.cards_of_trick(turn // 4) & end.dealt_to(deal.turn)
        yield _Turn(end.contract.is_taken, play_view(deal), bits.card_index(card))
        deal.advance_by_card(card)


def decisions_of(
    table: Table, rules: Rules, line_up: LineUp, numbers: Numbers, role: str
) -> dict[str, Any]:
    end = table.play_out(rules, line_up, Deals.numbered(chance.MAIN, numbers))
    start = starts.shuffled(rules.packed, table.seed, chance.MAIN, numbers)
    kind, turns = (BidView, _bids) if role == "bidder" else (PlayView, _cards)
    columns = []
    for came, view, choice in turns(start, end):
        words = (came, choice, options_of(view), *words_of(view))
        columns.append(np.array(np.broadcast_arrays(*words)).astype(np.uint32))
    rows = np.stack(columns, axis=2)
    deal, turn = rows[0].nonzero()
    _, choices, options, *views = rows[:, deal, turn]
    batch = Batch(kind, np.array(views), options)
    margins = np.take(end.score[0] - end.score[1], deal)
    return {
        "batch": batch,
        "choice": choices.astype(np.int64),
        "deal": numbers[deal],
        "outcome": np.take(scoring.OUTCOMES, end.outcome)[deal],
        "margin": np.where(batch.seat & 1, -margins, margins),
    }
