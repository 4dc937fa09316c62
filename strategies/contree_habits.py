"""Contrée's bidders with one habit changed, to measure what that habit is worth."""

from _no_suit import NO_SUIT
from contree_counting import folk
from contree_expert import expert

from belote_sim import DOUBLE, PASS, AuctionView, Bid, Suit, bidder


@bidder(auction="contree", contracts="all")
def doubler(
    view: AuctionView,
    level: int = 80,
    honours: int = 0,
    trumps: int = 0,
    aces: int = 0,
    obey: bool = True,
) -> Bid | Suit:
    """Bid as `expert`, but double by a rule; or with `obey=false`, never where the rule would.

    The rule doubles a bid of `level` or more, with at least so many of their `trumps`, `honours`
    (their jack and nine), and side `aces`. It says nothing of no trump or all trump.
    """
    call, theirs = expert(view), view.hand.of(view.standing.suit)
    if view.rules.has_all_contracts and view.standing.suit in NO_SUIT:
        return call
    is_strong = len(theirs.jacks | theirs.nines) >= honours and len(theirs) >= trumps
    has_aces = len((view.hand - theirs).aces) >= aces
    if not (view.may_call(DOUBLE) and view.level >= level and is_strong and has_aces):
        return call
    if obey:
        return DOUBLE
    return PASS if call == DOUBLE else call


@bidder(auction="contree", contracts="all")
def coached(
    view: AuctionView,
    opening: bool = False,
    answering: bool = False,
    overcalling: bool = False,
    competing: bool = False,
    doubling: bool = False,
) -> Bid | Suit:
    """Bid as `folk`, but as `expert` at some kinds of turn.

    `opening` is before any bid, and `answering` while only partner's side has bid. `overcalling` is
    while only the opponents have, and `competing` once both sides have. `doubling` is wherever
    either would double or redouble, and those turns are of no other kind.
    """
    usual, better = folk(view), expert(view)
    we_bid = bool(view.first_bid_of(view.seat)) or bool(view.first_bid_of(view.partner))
    they_bid = bool(view.first_bid_of(view.left)) or bool(view.first_bid_of(view.right))
    if view.is_doubled or usual == DOUBLE or better == DOUBLE:
        is_coached = doubling
    elif they_bid:
        is_coached = competing if we_bid else overcalling
    else:
        is_coached = answering if we_bid else opening
    return better if is_coached else usual
