"""The one seam between the public values and the words that the game's rules work on.

A `Suit`, `Card` or `Cards` keeps its words private, so that strategies cannot come to depend on
their layout. The rest of the product gets at them here, and nowhere else. Going the other way needs
no seam: `Card(word, trumps)`, `Cards(word, trumps)` and `Suit(word)`.
"""

from belote_sim.views.cards import Card, Cards, Suit


def word_of(value: Card | Cards | Suit) -> int:
    """The set of cards, laid out as in `game.bits`. A suit is the set of its cards."""
    return value._cards
