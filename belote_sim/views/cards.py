"""Suits, cards and sets of cards as strategies see them, in Python and in compiled code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Number

from belote_sim.game import bits, denominations
from belote_sim.native.values import Unique, Value
from belote_sim.native.words import count_bits, where
from belote_sim.notation import cards as notation

SUIT_IS_NO_SET = (
    "A Suit cannot be compared with a set of cards. `view.trumps` is the set of all trumps, "
    "and `view.trump_suit` is their suit."
)
SUIT_IS_NO_NUMBER = (
    "A Suit cannot be compared with a number. Compare it with a suit, such as `view.trump_suit`, "
    "HEARTS or PASS, or take its `index`."
)


@dataclass(slots=True, eq=False, repr=False)
class Suit(Value, metaclass=Unique):
    """One of `SUITS`, `NO_TRUMP` or `ALL_TRUMP`; or `PASS`, which is false."""

    _cards: int

    @property
    def index(self) -> int:
        """0 to 3 for ♠ ♥ ♦ ♣; 4 for `PASS`; 5 for `NO_TRUMP` and 6 for `ALL_TRUMP`."""
        return denominations.index_of(self._cards)

    def __bool__(self) -> bool:
        return self._cards != 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Suit):
            return self._cards == other._cards
        if isinstance(other, Value) and Suit in other.__stands_for__:
            return other == self
        if isinstance(other, Cards | Number):
            raise TypeError(SUIT_IS_NO_SET if isinstance(other, Cards) else SUIT_IS_NO_NUMBER)
        return False

    def __hash__(self) -> int:
        return hash(self._cards)

    def __reduce__(self) -> tuple[type[Suit], tuple[int]]:
        return Suit, (self._cards,)

    def __repr__(self) -> str:
        return notation.show_suit(self._cards) if self else "PASS"


@dataclass(slots=True, eq=False, repr=False)
class Card(Value, metaclass=Unique):
    """One card, or `NO_CARD`, which is false. A card from a view knows the trumps."""

    _cards: int
    _trumps: int

    @staticmethod
    def parse(text: str) -> Card:
        """The card written as `JH`, `10♠` and so on. In compiled code, of a constant text only."""
        return Card(notation.parse_card(text), 0)

    @property
    def suit(self) -> Suit:
        """Its suit; `PASS` for `NO_CARD`."""
        return Suit(denominations.only_a_suit(bits.suit_of(self._cards)))

    @property
    def rank(self) -> int:
        """0 to 7 for 7 8 9 10 J Q K A."""
        return bits.rank_index(self._cards)

    @property
    def index(self) -> int:
        """8 × suit + rank; 32 for `NO_CARD`."""
        return bits.card_index(self._cards)

    @property
    def points(self) -> int:
        """What it is worth in a trick, given the trumps."""
        return denominations.points(self._cards, self._trumps)

    @property
    def is_trump(self) -> bool:
        return self._cards & denominations.ranked_as_trumps(self._trumps) != 0

    @property
    def is_seven(self) -> bool:
        return self._cards & bits.SEVENS != 0

    @property
    def is_eight(self) -> bool:
        return self._cards & bits.EIGHTS != 0

    @property
    def is_nine(self) -> bool:
        return self._cards & bits.NINES != 0

    @property
    def is_ten(self) -> bool:
        return self._cards & bits.TENS != 0

    @property
    def is_jack(self) -> bool:
        return self._cards & bits.JACKS != 0

    @property
    def is_queen(self) -> bool:
        return self._cards & bits.QUEENS != 0

    @property
    def is_king(self) -> bool:
        return self._cards & bits.KINGS != 0

    @property
    def is_ace(self) -> bool:
        return self._cards & bits.ACES != 0

    def beats(self, other: Card) -> bool:
        """Whether it would take a trick that `other` is winning."""
        return self._cards & denominations.beating(other._cards, _trumps_of(self, other)) != 0

    def __bool__(self) -> bool:
        return self._cards != 0

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Card) else False

    def __hash__(self) -> int:
        return hash(self._cards)

    def __reduce__(self) -> tuple[type[Card], tuple[int, int]]:
        return Card, (self._cards, self._trumps)

    def __repr__(self) -> str:
        return notation.show_cards(self._cards) if self else "NO_CARD"


@dataclass(slots=True, eq=False, repr=False, init=False)
class Cards(Value):
    """A set of cards, with `&`, `|`, `-`, `in`, `len`, truth and iteration from the lowest.

    A set from a view knows the trumps, and so do the sets made from it. Outside compiled
    code, `Cards()` is the empty set, and `Cards([card, other])` has those cards.
    """

    _cards: int
    _trumps: int

    def __init__(self, _cards: Iterable[Card] | int = (), _trumps: int | None = None) -> None:
        if _trumps is not None:  # the product's own way, from words
            self._cards, self._trumps = _cards, _trumps  # type: ignore[assignment]
            return
        self._cards = self._trumps = 0
        for card in _cards if isinstance(_cards, Iterable) else [_cards]:
            if not isinstance(card, Card):
                raise TypeError(
                    f"Cards takes a list of cards, not {_cards!r}. For text, write Cards.parse."
                )
            self._cards, self._trumps = self._cards | card._cards, _trumps_of(self, card)

    @staticmethod
    def parse(text: str) -> Cards:
        """The cards written as `JH 9H AS`. In compiled code, of a constant text only."""
        return Cards(sum(set(notation.parse_cards(text))), 0)

    def of(self, suit: Suit) -> Cards:
        """Those of one suit: none for `NO_TRUMP`, and all for `ALL_TRUMP`."""
        return Cards(self._cards & denominations.ranked_as_trumps(suit._cards), self._trumps)

    def in_suits_of(self, other: Cards | Card) -> Cards:
        """Those whose suit occurs in `other`."""
        return Cards(self._cards & bits.suits_of(other._cards), self._trumps)

    def with_trumps(self, suit: Suit) -> Cards:
        """The same cards, ranked and valued as if `suit` were trumps."""
        return Cards(self._cards, suit._cards)

    def lowest(self) -> Card:
        """The least valuable card, or `NO_CARD` if there is none. Plain cards come below trumps,
        and then points, strength and ♠ < ♥ < ♦ < ♣ decide."""
        return Card(denominations.lowest(self._cards, self._trumps), self._trumps)

    def highest(self) -> Card:
        """The most valuable card, in the order of `lowest`."""
        return Card(denominations.highest(self._cards, self._trumps), self._trumps)

    def beating(self, card: Card) -> Cards:
        """Those that would take a trick that `card` is winning."""
        trumps = _trumps_of(self, card)
        return Cards(self._cards & denominations.beating(card._cards, trumps), trumps)

    def unbeaten_by(self, rivals: Cards) -> Cards:
        """Those that no card of `rivals` beats in their own suit."""
        trumps = self._trumps | rivals._trumps
        return Cards(self._cards & ~denominations.outranked_by(rivals._cards, trumps), trumps)

    def pattern(self, suit: Suit) -> int:
        """Those of one suit as 0 to 255, to index a table: 7 8 9 J Q K 10 A count 1, 2, ... 128."""
        return bits.pattern(self._cards & denominations.ruffing(suit._cards))

    @property
    def points(self) -> int:
        """Their card points."""
        return denominations.points(self._cards, self._trumps)

    @property
    def singletons(self) -> Cards:
        """Those that are alone in their suit."""
        return Cards(bits.singletons(self._cards), self._trumps)

    @property
    def sevens(self) -> Cards:
        return Cards(self._cards & bits.SEVENS, self._trumps)

    @property
    def eights(self) -> Cards:
        return Cards(self._cards & bits.EIGHTS, self._trumps)

    @property
    def nines(self) -> Cards:
        return Cards(self._cards & bits.NINES, self._trumps)

    @property
    def tens(self) -> Cards:
        return Cards(self._cards & bits.TENS, self._trumps)

    @property
    def jacks(self) -> Cards:
        return Cards(self._cards & bits.JACKS, self._trumps)

    @property
    def queens(self) -> Cards:
        return Cards(self._cards & bits.QUEENS, self._trumps)

    @property
    def kings(self) -> Cards:
        return Cards(self._cards & bits.KINGS, self._trumps)

    @property
    def aces(self) -> Cards:
        return Cards(self._cards & bits.ACES, self._trumps)

    def __and__(self, other: Cards | Card) -> Cards:
        return Cards(self._cards & other._cards, _trumps_of(self, other))

    def __or__(self, other: Cards | Card) -> Cards:
        return Cards(self._cards | other._cards, _trumps_of(self, other))

    def __sub__(self, other: Cards | Card) -> Cards:
        return Cards(self._cards & ~other._cards, _trumps_of(self, other))

    def __contains__(self, card: Card) -> bool:
        return self._cards & card._cards != 0

    def __len__(self) -> int:
        return count_bits(self._cards)

    def __bool__(self) -> bool:
        return self._cards != 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Suit):
            raise TypeError(SUIT_IS_NO_SET)
        return self._cards == other._cards if isinstance(other, Cards) else False

    def __hash__(self) -> int:
        return hash(self._cards)

    def __first_and_rest__(self) -> tuple[Card, Cards]:
        first = self.lowest()
        return first, self - first

    def __iter__(self) -> Iterator[Card]:
        rest = self
        while rest:
            card, rest = rest.__first_and_rest__()
            yield card

    def __repr__(self) -> str:
        return "{" + notation.show_cards(self._cards, self._trumps) + "}"


def _trumps_of(first: Cards | Card, second: Cards | Card) -> int:
    """Those that either knows. `NO_CARD` knows none, since Python has only one of it."""
    if isinstance(second, Card):
        return first._trumps | where(second._cards, second._trumps, 0)
    return first._trumps | second._trumps


SUITS = tuple(Suit(cards) for cards in bits.SUIT_CARDS)
"""The four suits, in the order ♠ ♥ ♦ ♣."""
SPADES = SUITS[0]
"""The suit ♠."""
HEARTS = SUITS[1]
"""The suit ♥."""
DIAMONDS = SUITS[2]
"""The suit ♦."""
CLUBS = SUITS[3]
"""The suit ♣."""
NO_TRUMP = Suit(denominations.NO_TRUMP)
"""*Sans atout*. It stands where a suit does, under the rule `contracts=all`."""
ALL_TRUMP = Suit(denominations.ALL_TRUMP)
"""*Tout atout*: every suit ranks as trumps do, and nobody ruffs."""
PASS = Suit(0)
"""What a bidder returns in place of a suit, to pass. It is false."""
NO_CARD = Card(0, 0)
"""Stands for a card where there is none, such as the lowest of an empty set. It is false."""
