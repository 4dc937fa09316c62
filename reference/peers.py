"""Our deals as colver takes them."""

import colver

from reference import referee

COLVER_RULES = "classic:must_undertrump=false"
COLVER_CARDS = [rank + suit for suit in "SHDC" for rank in "789JQKTA"]


def colver_deal(record):
    """A colver game at the first lead of a record's contract."""
    taker, trumps, hands = referee.contract(record)
    cards = [[COLVER_CARDS.index(card) for card in hands[seat]] for seat in referee.SEATS]
    game = colver.Env.deal_with_hands(referee.SEATS.index(record["dealer"]), cards)
    game.set_contract("SHDC".index(trumps), 80, referee.SEATS.index(taker) % 2, 0)
    game.set_phase_playing()
    return game
