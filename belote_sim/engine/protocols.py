"""How the engine talks to a strategy: what it is shown, and what it may answer."""

from collections.abc import Callable
from typing import NamedTuple

from belote_sim.engine import steps
from belote_sim.engine.block import Lane
from belote_sim.game import bits, calls, denominations
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.game.face_up import FACE_UP
from belote_sim.game.rules import PackedRules
from belote_sim.plugins.definition import Strategy
from belote_sim.views.auction import AuctionView, auction_view
from belote_sim.views.bidding import BidView, bid_view
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Suit
from belote_sim.views.open import OpenView, open_view
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.seats import View


class Protocol(NamedTuple):
    """A strategy is compiled once for each *case*, with the other's code folded away: rounds 1 and
    2 of the face-up auction, or leading and following."""

    is_asked: Callable[[Lane, bool], bool]
    view_of: Callable[[Deal, bool | None], View]  # without a case, it finds that itself
    view: type[View]
    cases: tuple[bool, ...]
    answer: type[Suit] | type[Bid] | type[Card]
    by_index: Callable[[PackedRules], tuple[int, ...]]  # the word of each answer
    index_of: Callable[[int], int]
    expected: str
    how_to_answer: str

    @property
    def answers(self) -> tuple[type[Suit] | type[Bid] | type[Card], ...]:
        """`PASS` is a suit, and Contrée's pass too."""
        return (Bid, Suit) if self.answer is Bid else (self.answer,)


PLAYERS = Protocol(
    steps.is_asked_to_play,
    play_view,
    PlayView,
    cases=(False, True),
    answer=Card,
    by_index=lambda _: bits.CARDS,
    index_of=bits.card_index,
    expected="one card",
    how_to_answer="Take one from a set with `lowest()` or `highest()`. Start a choice as NO_CARD.",
)
_OPEN_PLAYERS = PLAYERS._replace(view_of=open_view, view=OpenView)
BIDDERS = {
    FACE_UP.name: Protocol(
        steps.is_asked_to_bid,
        bid_view,
        BidView,
        cases=(False, True),
        answer=Suit,
        by_index=denominations.by_index_under,
        index_of=denominations.index_of,
        expected="a suit or PASS",
        how_to_answer="A suit is `card.suit` or `SUITS[index]`, and to pass is to return PASS. "
        'A bidder that returns a Bid is marked `@bidder(auction="contree")`.',
    ),
    CONTREE.name: Protocol(
        steps.is_asked_to_bid,
        auction_view,
        AuctionView,
        cases=(False,),
        answer=Bid,
        by_index=calls.under,
        index_of=calls.index_of,
        expected="a Bid, DOUBLE, REDOUBLE or PASS",
        how_to_answer="A bid is `Bid(80, suit)` or `Bid.capot(suit)`.",
    ),
}
PROTOCOLS = (*BIDDERS.values(), PLAYERS, _OPEN_PLAYERS)


def protocol_of(strategy: Strategy) -> Protocol:
    if strategy.role == "bidder":
        return BIDDERS[str(strategy.definition.auction)]
    return _OPEN_PLAYERS if strategy.definition.sees_all_cards else PLAYERS
