"""A Contrée auction that is over, turn by turn as its bidders saw it. Branch-free.

A turn's view has a made-up hand until `holding` gives it one.
"""

from dataclasses import replace

from belote_sim.game import calls
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.native.values import traced
from belote_sim.views.auction import AuctionView, auction_view
from belote_sim.views.playing import PlayView


@traced
def first_turn(view: PlayView) -> AuctionView:
    deal = Deal([view._settings, view._target], view._dealer)
    CONTREE.open(deal)
    return auction_view(deal)


@traced
def is_a_turn(then: AuctionView, view: PlayView) -> bool:
    """False once every call has been made."""
    is_open = then._passes < view._passes
    for earlier, later in zip(then._ladder, view._ladder, strict=True):
        is_open = is_open | (earlier != later)
    return is_open


@traced
def index_of_call(then: AuctionView, view: PlayView) -> int:
    """Of what was said at this turn."""
    return calls.index_of(view._ladder.call_after(then._ladder, then._seat))


@traced
def next_turn(then: AuctionView, view: PlayView) -> AuctionView:
    deal = Deal(
        [then._settings, then._target],
        then._dealer,
        turn=then._seat,
        passes=then._passes,
        standing=then._standing,
        holder=then._holder,
        spoken=4 * then._rounds_before + then.position - 1,
        ladder=list(then._ladder),
    )
    CONTREE.take(deal, view._ladder.call_after(then._ladder, then._seat))
    return auction_view(deal)


@traced
def holding(then: AuctionView, hand: int) -> AuctionView:
    return replace(then, _hand=hand)
