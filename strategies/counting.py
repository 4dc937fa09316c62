"""Bidders that judge the five cards together with the face-up one."""

from _no_suit import NO_SUIT, belotes, masters, seconds, tops

from belote_sim import PASS, SUITS, BidView, Cards, Suit, bidder


@bidder(contracts="all")
def points(
    view: BidView,
    threshold: int = 44,
    threshold2: int = 0,
    jack: int = 28,
    nine: int = 22,
    ace: int = 12,
    ten: int = 12,
    trump: int = 10,
    side_ace: int = 4,
    side_ten: int = 3,
    belote: int = 11,
    top: int = 19,
    second: int = 8,
) -> Suit:
    """Count the hand with the face-up card, and take the best suit that reaches the threshold.

    `jack`, `nine`, `ace` and `ten` are the worth of those trumps, and `trump` that of any other.
    `threshold2` is for round 2; at 0 it is the same as `threshold`. At no trump an ace counts
    `top` and a ten `second`; at all trump a jack and a nine do, and each belote counts.
    """
    cards = view.hand | view.face_up
    outside = side_ace * len(cards.aces) + side_ten * len(cards.tens)

    def count(suit: Suit) -> int:
        trumps = cards.of(suit)
        return (
            outside
            + trump * len(trumps)
            + (jack - trump if trumps.jacks else 0)
            + (nine - trump if trumps.nines else 0)
            + (ace - trump - side_ace if trumps.aces else 0)
            + (ten - trump - side_ten if trumps.tens else 0)
            + (belote if trumps.kings and trumps.queens else 0)
        )

    if view.round == 1:
        return view.face_up.suit if count(view.face_up.suit) >= threshold else PASS
    bid, needed = PASS, threshold2 or threshold
    for suit in SUITS:
        worth = count(suit)
        if worth >= needed and view.may_take(suit):
            bid, needed = suit, worth + 1
    if view.rules.has_all_contracts:
        for named in NO_SUIT:
            worth = top * len(tops(cards, named)) + second * len(seconds(cards, named))
            worth += belote * belotes(cards, named)
            if worth >= needed:
                bid, needed = named, worth + 1
    return bid


def _is_a_taking_shape(cards: Cards, suit: Suit) -> bool:
    trumps = cards.of(suit)
    length, side_aces = len(trumps), len((cards - trumps).aces)
    if trumps.jacks:
        return bool(trumps.nines) or length >= 3 or (length == 2 and side_aces >= 2)
    if trumps.nines:
        return length >= 4 or (length == 3 and side_aces >= 1)
    return length >= 5 or (length == 4 and side_aces >= 1)


@bidder(contracts="all")
def folk(view: BidView) -> Suit:
    """Take on the shapes that players quote.

    They are: jack and nine; jack third; jack second with two side aces; nine third with a side
    ace; nine fourth; any four trumps with a side ace; any five. Of two such suits, the one with
    more points is named. With none, three masters name no trump or all trump: aces, and tens
    beside their ace; or jacks, and nines beside their jack.
    """
    cards = view.hand | view.face_up
    if view.round == 1:
        return view.face_up.suit if _is_a_taking_shape(cards, view.face_up.suit) else PASS
    bid, most = PASS, -1
    for suit in SUITS:
        worth = cards.of(suit).with_trumps(suit).points
        if view.may_take(suit) and _is_a_taking_shape(cards, suit) and worth > most:
            bid, most = suit, worth
    if view.rules.has_all_contracts:
        for named in NO_SUIT:
            if not bid and masters(cards, named) >= 3:
                bid = named
    return bid
