"""How a club player looks at a hand for no trump or all trump."""

from belote_sim import ALL_TRUMP, NO_TRUMP, Cards, Suit

NO_SUIT = (NO_TRUMP, ALL_TRUMP)


def tops(cards: Cards, named: Suit) -> Cards:
    """The aces at no trump, and the jacks at all trump."""
    return cards.aces if named == NO_TRUMP else cards.jacks


def seconds(cards: Cards, named: Suit) -> Cards:
    """The tens at no trump, and the nines at all trump."""
    return cards.tens if named == NO_TRUMP else cards.nines


def masters(cards: Cards, named: Suit) -> int:
    """How many tops there are, and seconds beside their own top."""
    return len(tops(cards, named)) + len(seconds(cards, named).in_suits_of(tops(cards, named)))


def belotes(cards: Cards, named: Suit) -> int:
    return len(cards.kings.in_suits_of(cards.queens).of(named))
