"""Our deals as colver takes them."""

import colver

from reference import contree, referee

COLVER_RULES = "classic:must_undertrump=false"
COLVER_CONTREE = "contree:base=162,doubled=bid,redouble=3,capot_bid=250,rounding=1"
COLVER_CALLS = [
    "pass",
    *(lv + suit for lv in contree.LEVELS for suit in "SHDC"),
    "double",
    "redouble",
]
COLVER_CARDS = [rank + suit for suit in "SHDC" for rank in "789JQKTA"]


def colver_auction(dealer, hands):
    """A colver game before its first call."""
    cards = [[COLVER_CARDS.index(card) for card in hands[seat]] for seat in referee.SEATS]
    return colver.Env.deal_with_hands(referee.SEATS.index(dealer), cards)


def colver_deal(record):
    """A colver game at the first lead of a record's contract."""
    taker, trumps, hands = referee.contract(record)
    game = colver_auction(record["dealer"], hands)
    game.set_contract("SHDC".index(trumps), 80, referee.SEATS.index(taker) % 2, 0)
    game.set_phase_playing()
    return game
