"""Bidders that make nearly every deal one of no trump or all trump, for lessons and measurements.

They go by the card points in hand, and by chance, so that sound and rash contracts all come up.
"""

from belote_sim import (
    ALL_TRUMP,
    DOUBLE,
    NO_TRUMP,
    PASS,
    REDOUBLE,
    SUITS,
    AuctionView,
    Bid,
    BidView,
    Cards,
    Suit,
    bidder,
)


def _best(cards: Cards, no_trump: bool, all_trump: bool) -> tuple[Suit, int]:
    """The one of those allowed at which these cards are worth more, and their points there."""
    plain = cards.with_trumps(NO_TRUMP).points if no_trump else 0
    ranked = cards.with_trumps(ALL_TRUMP).points + 2 if all_trump else 0
    return (NO_TRUMP, plain) if plain > ranked else (ALL_TRUMP, ranked)


@bidder(contracts="all")
def no_suit_takes(view: BidView, no_trump: bool = True, all_trump: bool = True) -> Suit:
    """Pass the first round, and take in the second with about 45 points."""
    named, points = _best(view.hand | view.face_up, no_trump, all_trump)
    return named if view.may_take(named) and points + view.random(24) >= 54 else PASS


def _raise(view: AuctionView) -> int:
    """Ten for each of the best cards of a suit, more or less."""
    tops = view.hand.aces if view.standing.suit == NO_TRUMP else view.hand.jacks
    return 10 * (len(tops) + (view.random(4, 1) == 0) - (view.random(2, 2) == 0))


@bidder(auction="contree", contracts="all")
def no_suit_bids(view: AuctionView, no_trump: bool = True, all_trump: bool = True) -> Bid | Suit:
    """Bid 80 with about 54 points, and ten more for each ten. A suit is named only as a prelude."""
    standing, (named, points) = view.standing, _best(view.hand, no_trump, all_trump)
    if standing.suit in (NO_TRUMP, ALL_TRUMP):
        strength = view.hand.with_trumps(standing.suit).points + view.random(40, 1)
        if view.may_call(DOUBLE) and strength + standing.level // 2 > 125:
            return DOUBLE
        if view.may_call(REDOUBLE) and strength > 100:
            return REDOUBLE
    level = 80 + (points + view.random(24) - 66) // 10 * 10
    if standing.suit in (NO_TRUMP, ALL_TRUMP) and view.holder == view.partner:
        named = standing.suit
        level = 0 if view.last_bid_of(view.seat).suit == named else standing.level + _raise(view)
    elif standing and standing.suit not in (NO_TRUMP, ALL_TRUMP):
        level = max(level, standing.level + 10) if level >= 60 else 0
    if points >= 65 and view.random(6, 4) == 0:
        level += 70  # or the highest levels would never be met
    if level < 80 or not view.may_call(Bid(min(level, 160), named)) or view.random(8, 3) < 3:
        for suit in SUITS:
            cards = view.hand.of(suit)
            call = Bid(70 + 10 * (len(cards.jacks | cards.nines) + len(cards) // 4), suit)
            if len(cards) >= 3 and cards.jacks and view.may_call(call):
                return call
    call = Bid.capot(named) if level > 160 else Bid(max(level, 80), named)
    return call if level >= 80 and view.may_call(call) else PASS
