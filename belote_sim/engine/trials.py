"""A strategy in all four seats for a few deals, and each turn of those deals, for the checks."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from belote_sim.engine.block import Lane
from belote_sim.engine.deals import Deals
from belote_sim.engine.faults import position_of
from belote_sim.engine.line_ups import LineUp
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.table import Table
from belote_sim.game import chance, starts
from belote_sim.game.deal import Deal
from belote_sim.notation.records import Record, record_of
from belote_sim.notation.replay import make_bid, play_card
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import DEFAULTS, shipped
from belote_sim.plugins.definition import Role, Strategy
from belote_sim.plugins.teams import Partners
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Suit


class Turn(NamedTuple):
    """`deal` is as it was when the answer was given, until the next turn is asked for."""

    role: Role
    answer: Card | Suit | Bid
    deal: Deal
    rules: Rules
    seed: int
    number: int


def line_up_of(strategy: Strategy, rules: Rules) -> LineUp:
    own = Partners.both(strategy)
    usual = Partners.both(_usual_bidder(rules))
    return LineUp((own, own)) if strategy.role == "bidder" else LineUp((usual, usual), (own, own))


def _usual_bidder(rules: Rules) -> Strategy:
    return shipped("bidder", DEFAULTS["bidder"], rules.auction)


def records_of(table: Table, rules: Rules, line_up: LineUp, deals: Deals) -> list[Record]:
    ends = np.array(table.play_out(rules, line_up, deals).flat()).T.tolist()
    return [record_of(Lane.from_flat(words), rules) for words in ends]


def turns_in(
    record: Record, seed: int, number: int, score: list[int] | None = None
) -> Iterator[Turn]:
    rules = record.rules
    deal = starts.shuffled(rules.packed, seed, chance.MAIN, number)
    deal.match_score = score or [0, 0]
    bid_of = protocol_of(_usual_bidder(rules)).answer.__from_words__
    for bid in record.bids:
        if not rules.auction.forced_call(deal):
            yield Turn("bidder", bid_of(bid), deal, rules, seed, number)
        make_bid(deal, bid)
    for card in record.play:
        yield Turn("player", Card(card, deal.trumps), deal, rules, seed, number)
        play_card(deal, card)


def where(turn: Turn, cause: str) -> str:
    """The end of a message: the position, the cause, and the deal so far."""
    deal, seed = turn.deal, turn.seed
    seat, (ns, ew) = turn.rules.seating.names[deal.turn], deal.match_score
    score = f" The match stood at {ns} for N-S and {ew} for E-W." if ns or ew else ""
    return (
        f"This was deal {turn.number} of seed {seed}, as {seat} in {position_of(deal)}.{score}\n"
        f"{cause}\n"
        f"The deal so far, for `Game.from_record(record, seed={seed})`:\n"
        f"{record_of(deal, turn.rules, deal=turn.number).to_line()}"
    )
