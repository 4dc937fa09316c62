"""Contrée's bidders with no judgement, against which the others are measured."""

from belote_sim import DOUBLE, PASS, REDOUBLE, SUITS, AuctionView, Bid, Suit, bidder


@bidder(auction="contree")
def never(view: AuctionView) -> Bid | Suit:
    """Always pass."""
    return PASS


@bidder(auction="contree")
def always(view: AuctionView) -> Bid | Suit:
    """Open 80 in the longest suit if nobody has bid, and else pass."""
    longest = SUITS[0]
    for suit in SUITS:
        if len(view.hand.of(suit)) > len(view.hand.of(longest)):
            longest = suit
    return PASS if view.standing else Bid(80, longest)


@bidder(name="random", auction="contree")
def random_bidder(view: AuctionView, salt: int = 0) -> Bid | Suit:
    """Choose evenly among the legal calls. Another salt gives other choices."""
    doubling = REDOUBLE if view.is_doubled else DOUBLE
    lowest = max(view.level + 10, 80)
    levels = 0 if view.is_doubled or view.standing.is_capot else (180 - lowest) // 10
    drawn = view.random(4 * levels + 1 + view.may_call(doubling), salt)
    if drawn >= 4 * levels:
        return PASS if drawn == 4 * levels else doubling
    level, named = lowest + 10 * (drawn // 4), SUITS[0]
    for suit in SUITS:
        if suit.index == drawn % 4:
            named = suit
    return Bid(level, named) if level <= 160 else Bid.capot(named)
