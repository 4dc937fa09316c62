"""Strategies with no judgement, against which the others are measured."""

from belote_sim import (
    ALL_TRUMP,
    NO_TRUMP,
    PASS,
    SUITS,
    BidView,
    Card,
    PlayView,
    Suit,
    bidder,
    player,
)


@bidder
def never(view: BidView) -> Suit:
    """Always pass."""
    return PASS


@bidder
def always(view: BidView) -> Suit:
    """Take at the first turn."""
    if view.round == 1:
        return view.face_up.suit
    others = view.hand - view.hand.of(view.face_up.suit)  # only when a study imposes a pass first
    return others.highest().suit


@bidder(name="random")
def random_bidder(view: BidView, salt: int = 0) -> Suit:
    """Choose evenly among the legal bids. Another salt gives other choices."""
    if view.round == 1:
        return view.face_up.suit if view.random(2, salt) else PASS
    drawn = view.random(6 if view.rules.has_all_contracts else 4, salt)
    if drawn >= 4:
        return NO_TRUMP if drawn == 4 else ALL_TRUMP
    bid = PASS
    for suit in SUITS:
        if suit.index == drawn and view.may_take(suit):
            bid = suit
    return bid


@player(name="random", contracts="all")
def random_player(view: PlayView, salt: int = 0) -> Card:
    """Choose evenly among the legal cards. Another salt gives other choices."""
    return view.pick(view.legal, salt)


@player(contracts="all")
def greedy(view: PlayView) -> Card:
    """Go for the trick in hand with the highest card, or else throw the lowest."""
    if view.winning and not view.partner_is_winning:
        return view.winning.highest()
    return view.legal.lowest()
