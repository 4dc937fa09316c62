"""Sets of cards from their names."""

from belote_sim import PASS, SUITS, Cards


def cards(names, trumps=None):
    return Cards.parse(" ".join(names)).with_trumps(SUITS["SHDC".index(trumps)] if trumps else PASS)
