"""Finished deals taken apart again into their decisions, as arrays."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.keys import margins
from belote_sim.engine.protocols import BIDDERS, PLAYERS
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, scoring, starts
from belote_sim.game.auction import Auction
from belote_sim.game.deal import Deal, Phase
from belote_sim.native.values import words_of
from belote_sim.native.words import count_bits, where
from belote_sim.notation.rules import Rules
from belote_sim.views.batch import Batch, card_flags, options_of
from belote_sim.views.playing import PlayView


def calls_in(auction: Auction, deal: Deal, end: Lane) -> Iterator[tuple[bool, int]]:
    """Steps some deals through the auctions that led to this end. Before each turn it gives whether
    a bidder was asked then, and the call."""
    while np.any(is_bidding := np.equal(deal.phase, Phase.BIDDING)):
        call = auction.call_made(deal, end)
        yield is_bidding & (auction.forced_call(deal) == 0), call
        deal.only_if(is_bidding, partial(auction.take, call=call))


def cards_in(auction: Auction, deal: Deal, end: Lane) -> Iterator[tuple[bool, int]]:
    """The same for their play."""
    deal.passes, deal.ladder = end.passes, end.ladder
    deal.after_call(end.contract, is_last=True)
    auction.carry_on(deal)
    for turn in range(4 * scoring.TRICKS):
        card = end.cards_of_trick(turn // 4) & end.dealt_to(deal.turn)
        yield end.contract.is_taken, card
        deal.advance_by_card(card)


def _hidden_hands(deal: Deal) -> list[int]:
    """What the left, the partner and the right of the seat to move hold."""
    others = [(deal.turn + step) & 3 for step in (1, 2, 3)]
    return [
        where(deal.phase == Phase.BIDDING.value, deal.first_cards(seat), deal.hand(seat))
        for seat in others
    ]


def _played_out(
    table: Table, rules: Rules, line_up: LineUp, deals: Deals, legal: Any
) -> NDArray[np.float32]:
    """The margin of N-S after each of the `legal` cards of some deals in play, by its index."""
    at, card = card_flags(legal).nonzero()
    tried = deals.only(at).with_next_cards(np.take(bits.CARDS, card))
    keys = table.play(rules, [LineUp(players=line_up.players)], tried, ["score_key"])[0, 0]
    found = np.full((len(deals), len(bits.CARDS)), np.nan, np.float32)
    found[at, card] = margins(keys)
    return found


def decisions_of(
    table: Table,
    rules: Rules,
    line_up: LineUp,
    numbers: Numbers,
    role: str,
    played_out: Collection[int] = (),
    with_hidden_hands: bool = False,
    from_trick: int = 1,
) -> dict[str, Any]:
    """Every decision of one role in these deals, as columns with an item for each.

    Where a seat among `played_out` has a choice of cards, each of them is also played out.
    """
    end = table.play_out(rules, line_up, Deals.numbered(chance.MAIN, numbers))
    state = starts.shuffled(rules.packed, table.seed, chance.MAIN, numbers)
    protocol, turns = PLAYERS, cards_in
    if role == "bidder":
        protocol, turns = BIDDERS[rules.auction.name], calls_in
    columns, play_outs, hidden = [], [], []
    for came, move in turns(rules.auction, state, end):
        view, choice = protocol.view_of(state, None), protocol.index_of(move)
        if isinstance(view, PlayView) and np.max(view.trick_number) < from_trick:
            continue
        words = (came, choice, options_of(view), *words_of(view))
        columns.append(np.array(np.broadcast_arrays(*words), np.uint32).T)
        if with_hidden_hands:
            hidden.append(np.array(_hidden_hands(state), np.uint32).T)
        if played_out:
            tried = came & np.isin(state.turn, list(played_out)) & (count_bits(state.legal) > 1)
            deals = Deals.in_play(chance.MAIN, numbers, state)
            legal = np.where(tried, state.legal, 0)
            play_outs.append(_played_out(table, rules, line_up, deals, legal))
    by_turn = np.array(columns)
    deal, turn = by_turn[:, :, 0].T.nonzero()
    rows = by_turn[turn, deal].T
    _, choices, options = rows[:3]
    batch = Batch(protocol.view, rows[3:], options)
    signs = np.where(batch.seat & 1, -1, 1)
    after = hands = None
    if play_outs:
        after = np.array(play_outs)[turn, deal] * signs[:, None].astype(np.int8)
    if hidden:
        hands = card_flags(np.array(hidden)[turn, deal]).reshape(-1, 3, 32)
    return {
        "batch": batch,
        "choice": choices.astype(np.int64),
        "deal": numbers[deal],
        "outcome": np.take(scoring.OUTCOMES, end.outcome)[deal],
        "margin": signs * np.take(end.score[0] - end.score[1], deal),
        "margins_after": after,
        "hidden_hands": hands,
    }
