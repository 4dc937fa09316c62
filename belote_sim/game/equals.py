"""What a hand alone makes certain: which cards are equal, and when the rest is won. Branch-free."""

from belote_sim.game import bits, denominations
from belote_sim.native.words import count_bits, where


def worthless(trumps: int) -> int:
    """The cards that count for no points."""
    return bits.SEVENS | bits.EIGHTS | bits.NINES & ~denominations.ranked_as_trumps(trumps)


def equal_to(card: int, rivals: int, trumps: int) -> int:
    """The cards of its suit that are worth the same, with no rival between; itself among them.

    Only worthless cards are worth the same, so only an eight can lie between two.
    """
    alike = worthless(trumps) & bits.suit_of(card)
    return where((card & alike == 0) | (rivals & alike & bits.EIGHTS != 0), card, alike)


def wins_the_rest(hand: int, others: int, trumps: int) -> bool:
    """Whether a hand on lead takes every trick that is left, however the `others` cards lie: it
    draws the trumps, and then runs each suit from the top."""
    masters = hand & ~denominations.outranked_by(others, trumps)
    ruffs = denominations.ruffing(trumps)

    def draws(suit: int) -> bool:
        return count_bits(masters & suit) >= count_bits(others & suit)

    wins = draws(ruffs) | (hand & ~ruffs == 0)
    for suit in bits.SUIT_CARDS:
        wins = wins & ((hand & suit == masters & suit) | draws(suit))
    return wins
