"""Finished deals taken apart again into their decisions, as arrays."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.table import Deals, LineUp, Table
from belote_sim.game import bits, chance, scoring
from belote_sim.game.deal import TURNS
from belote_sim.native.values import words_of
from belote_sim.notation.rules import Rules
from belote_sim.views.batch import Batch, options_of
from belote_sim.views.seats import BidView, PlayView, bid_view, play_view

Turn = tuple[Any, Any, Any]  # a view of every deal, the choice made, and whether the turn came


def _opened(end: Any, rules: Rules, seed: int) -> Any:
    deal = Lane(words_of(rules.packed), end.dealer, pack=end.pack)
    deal.streams = chance.seat_streams(chance.split(seed), chance.MAIN, end.number)
    deal.open_bidding()
    return deal


def _bids(deal: Any, end: Any) -> Iterator[Turn]:
    for turn in range(TURNS):
        suit = np.where(end.passes == turn, end.trumps, 0)
        yield bid_view(deal, turn >= 4), bits.suit_index(suit), end.passes >= turn  # type: ignore[arg-type]
        deal.bid(0)


def _cards(deal: Any, end: Any) -> Iterator[Turn]:
    deal.passes, deal.turn = end.passes, end.taker
    deal.bid(end.trumps)
    deal.owners = end.owners
    deal.open_play()
    deal.declare()
    for trick in range(scoring.TRICKS):
        for turn in range(4):
            card = end.cards_of_trick(trick) & end.dealt_to(deal.turn)
            yield play_view(deal, turn > 0), bits.card_index(card), end.trumps != 0
            deal.play(card)
        deal.finish_trick()
        if trick == 0:
            deal.show_declarations()


def decisions_of(
    table: Table, rules: Rules, line_up: LineUp, numbers: NDArray[np.int64], role: str
) -> dict[str, Any]:
    end: Any = table.play_out(rules, line_up, Deals.numbered(chance.MAIN, numbers))
    kind, turns = (BidView, _bids) if role == "bidder" else (PlayView, _cards)
    columns = []
    for view, choice, came in turns(_opened(end, rules, table.seed), end):
        words = (came, choice, options_of(view), *words_of(view))
        columns.append(np.array(np.broadcast_arrays(*words)).astype(np.uint32))
    rows = np.stack(columns, axis=2)
    deal, turn = rows[0].nonzero()
    _, choice, options, *view = rows[:, deal, turn]
    batch = Batch(kind, np.array(view), options)
    margins = (end.score[0] - end.score[1])[deal]
    return {
        "batch": batch,
        "choice": choice.astype(np.int64),
        "deal": numbers[deal],
        "outcome": np.array(scoring.OUTCOMES)[end.outcome[deal]],
        "margin": np.where(batch.seat & 1, -margins, margins),
    }
