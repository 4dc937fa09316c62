"""Contrée's bidders that a club player can follow: a convention, and a count."""

from _no_suit import NO_SUIT, belotes, masters, seconds, tops

from belote_sim import DOUBLE, PASS, SUITS, AuctionView, Bid, Cards, Suit, bidder

_HIGHEST = 160  # neither bids a capot
_MASTERS = 3  # with so many, `folk` opens or doubles no trump or all trump


def _level(base: int, spare: int) -> int:
    """Ten more for each whole ten of the count that is to spare; none if the count falls short."""
    return min(base + min(max(spare, 0), _HIGHEST) // 10 * 10, _HIGHEST) if spare >= 0 else 0


def _opening(hand: Cards, suit: Suit) -> int:
    """The level that the convention opens, or 0."""
    trumps = hand.of(suit)
    side_aces = len((hand - trumps).aces)
    if len(trumps) < 3:
        return 0
    if not (trumps.jacks and trumps.nines):
        return 80 if side_aces and trumps.jacks | trumps.nines else 0
    if len(trumps) >= 4 or trumps.aces:  # control of trumps
        return 100 + 10 * max(side_aces - 1, 0) + (10 if trumps.kings and trumps.queens else 0)
    return 90 if side_aces else 80


def _doubles(view: AuctionView) -> bool:
    hand, suit = view.hand, view.standing.suit
    if view.rules.has_all_contracts and suit in NO_SUIT:
        return masters(hand, suit) >= _MASTERS
    theirs = hand.of(suit)
    return len(theirs.jacks | theirs.nines) == 2 or (
        len(theirs) >= 4 and bool((hand - theirs).aces)
    )


def _support(view: AuctionView, suit: Suit, has_shown_aces: bool) -> int:
    """What the convention adds to partner's bid."""
    hand = view.hand
    if view.rules.has_all_contracts and suit in NO_SUIT:
        return 10 * (len(tops(hand, suit)) + belotes(hand, suit))
    trumps = hand.of(suit)
    side_aces = 0 if has_shown_aces else len((hand - trumps).aces)
    has_belote = bool(trumps.kings and trumps.queens)
    return 10 * (side_aces + len(trumps.jacks | trumps.nines) + has_belote)


def _better(hand: Cards, one: Bid, other: Bid) -> Bid:
    """The higher bid, or at the same level that of the longer suit."""
    lead = other.level - one.level + len(hand.of(other.suit)) - len(hand.of(one.suit))
    return other if lead > 0 else one


@bidder(auction="contree", contracts="all")
def folk(view: AuctionView) -> Bid | Suit:
    """Bid by the convention of most clubs.

    Open with three or more trumps: 80 with the jack or the nine and a side ace, or with both and no
    ace; 90 with both and an ace; 100 with both and a fourth trump or the trump ace, and 10 more for
    the belote and for each side ace after the first. Overcall only as high as the hand opens. Raise
    partner once, by 10 for each side ace, for the jack or the nine, and for the belote. Double with
    the jack and nine of their suit, or with four of their trumps and a side ace.

    The masters of no trump are aces, and tens beside their ace; those of all trump are jacks, and
    nines beside their jack. Three open 80 or double, and each one more adds 10; a suit comes first
    at the same level. Raise by 10 for each ace, or for each jack and belote.
    """
    hand = view.hand
    if view.may_call(DOUBLE) and _doubles(view):
        return DOUBLE

    partners, has_bid = view.last_bid_of(view.partner), bool(view.first_bid_of(view.seat))
    if partners and not view.levels_bid(view.seat, partners.suit):
        level = min(partners.level + _support(view, partners.suit, has_bid), _HIGHEST)
        if view.may_call(Bid(level, partners.suit)):
            return Bid(level, partners.suit)

    opening = Bid(0, PASS)
    for suit in SUITS:
        opening = _better(hand, opening, Bid(_opening(hand, suit), suit))
    if view.rules.has_all_contracts:
        for named in NO_SUIT:
            level = _level(80, 10 * (masters(hand, named) - _MASTERS))
            opening = Bid(level, named) if level > opening.level else opening
    return opening if view.may_call(opening) and not has_bid else PASS


@bidder(auction="contree", contracts="all")
def points(
    view: AuctionView,
    threshold: int = 54,
    raising: int = 40,
    overcalling: int = 46,
    doubling: int = 72,
    jack: int = 35,
    nine: int = 23,
    ace: int = 13,
    trump: int = 13,
    side_ace: int = 6,
    side_ten: int = 2,
    belote: int = 12,
    top: int = 21,
    second: int = 12,
) -> Bid | Suit:
    """Count the hand for each suit, and bid 10 more for each 10 of the count above a threshold.

    `jack`, `nine` and `ace` are the worth of those trumps, and `trump` that of any other. A count
    of `threshold` opens 80, and `overcalling` takes its place once the opponents have bid. A count
    of `raising` in partner's suit raises by 10, once. A count of `doubling` in the opponents' suit
    doubles 80, and 1 less will do for each 2 that they bid above that. At no trump an ace counts
    `top` and a ten `second`; at all trump a jack and a nine do, and each belote counts.
    """
    hand = view.hand
    outside = side_ace * len(hand.aces) + side_ten * len(hand.tens)

    def count(suit: Suit) -> int:
        trumps = hand.of(suit)
        return (
            outside
            + trump * len(trumps)
            + (jack - trump if trumps.jacks else 0)
            + (nine - trump if trumps.nines else 0)
            + (ace - trump - side_ace if trumps.aces else 0)
            - (side_ten if trumps.tens else 0)
            + (belote if trumps.kings and trumps.queens else 0)
        )

    def count_without_a_suit(named: Suit) -> int:
        honours = top * len(tops(hand, named)) + second * len(seconds(hand, named))
        return honours + belote * belotes(hand, named)

    partners = view.last_bid_of(view.partner)
    most, best_suit, in_theirs, in_partners = 0, PASS, 0, 0
    for suit in SUITS:  # counting is most of its time, so each suit is counted once
        worth = count(suit)
        if worth > most:
            most, best_suit = worth, suit
        in_theirs = worth if suit == view.standing.suit else in_theirs
        in_partners = worth if suit == partners.suit else in_partners
    if view.rules.has_all_contracts:
        for named in NO_SUIT:
            worth = count_without_a_suit(named)
            if worth > most:
                most, best_suit = worth, named
            in_theirs = worth if named == view.standing.suit else in_theirs
            in_partners = worth if named == partners.suit else in_partners

    if view.may_call(DOUBLE) and in_theirs >= doubling - (view.level - 80) // 2:
        return DOUBLE

    needed = overcalling if view.standing and view.holder != view.partner else threshold
    bid = Bid(0 if view.first_bid_of(view.seat) else _level(80, most - needed), best_suit)
    if partners and not view.levels_bid(view.seat, partners.suit):
        level = _level(partners.level + 10, in_partners - raising)
        if level >= bid.level:
            bid = Bid(level, partners.suit)
    return bid if view.may_call(bid) else PASS
