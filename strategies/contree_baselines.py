"""Contrée's bidders with no judgement, against which the others are measured."""

from belote_sim import (
    ALL_TRUMP,
    DOUBLE,
    NO_TRUMP,
    PASS,
    REDOUBLE,
    SUITS,
    AuctionView,
    Bid,
    Suit,
    bidder,
)


@bidder(auction="contree", contracts="all")
def never(view: AuctionView) -> Bid | Suit:
    """Always pass."""
    return PASS


@bidder(auction="contree", contracts="all")
def always(view: AuctionView) -> Bid | Suit:
    """Open 80 in the longest suit if nobody has bid, and else pass."""
    longest = SUITS[0]
    for suit in SUITS:
        if len(view.hand.of(suit)) > len(view.hand.of(longest)):
            longest = suit
    return PASS if view.standing else Bid(80, longest)


@bidder(name="random", auction="contree", contracts="all")
def random_bidder(view: AuctionView, salt: int = 0) -> Bid | Suit:
    """Choose evenly among the legal calls. Another salt gives other choices."""
    doubling = REDOUBLE if view.is_doubled else DOUBLE
    lowest = max(view.level + 10, 80)
    levels = 0 if view.is_doubled or view.standing.is_capot else (180 - lowest) // 10
    has_all = view.rules.has_all_contracts
    bids = (6 if has_all else 4) * levels
    drawn = view.random(bids + 1 + view.may_call(doubling), salt)
    if drawn >= bids:
        return PASS if drawn == bids else doubling
    steps, place = (drawn // 6, drawn % 6) if has_all else (drawn // 4, drawn % 4)
    level, named = lowest + 10 * steps, NO_TRUMP if place == 4 else ALL_TRUMP
    for suit in SUITS:
        if suit.index == place:
            named = suit
    return Bid(level, named) if level <= 160 else Bid.capot(named)
