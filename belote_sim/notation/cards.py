"""Cards and suits as people write and read them."""

import re

from belote_sim.game import bits, denominations
from belote_sim.game.denominations import ALL_TRUMP, NO_TRUMP
from belote_sim.language import say_as
from belote_sim.notation.card_reading import parse_card as parse_card
from belote_sim.notation.card_reading import parse_cards as parse_cards
from belote_sim.notation.card_reading import parse_suit as parse_suit
from belote_sim.notation.spelling import plain_letters

SUIT_SYMBOLS = "♠♥♦♣"

_INDEX = {card: index for index, card in enumerate(bits.CARDS)}
_WRITTEN = dict(zip(denominations.DENOMINATIONS, (*bits.SUIT_LETTERS, "NT", "AT"), strict=True))
_NO_SUIT_FORMS = {
    NO_TRUMP: r"NT|SA|SANS[ -]?ATOUTS?|NO[ -]?TRUMPS?",
    ALL_TRUMP: r"AT|TA|TOU[TS][ -]?ATOUTS?|ALL[ -]?TRUMPS?",
}
NO_SUIT_FORMS = "|".join(_NO_SUIT_FORMS.values())


def write_suit(suit: int) -> str:
    """For files: `H`, or `NT` and `AT`."""
    return _WRITTEN[suit]


def show_suit(suit: int) -> str:
    """For people: `♥`, or `NT` and `AT`, which are `SA` and `TA` in French."""
    if suit in denominations.NO_SUIT:
        return say_as("contract", "NT") if suit == NO_TRUMP else say_as("contract", "AT")
    return SUIT_SYMBOLS[bits.SUIT_CARDS.index(suit)]


def parse_trumps(text: str) -> int:
    """A suit, no trump or all trump."""
    plain = " ".join(plain_letters(text).split())
    named = (each for each, forms in _NO_SUIT_FORMS.items() if re.fullmatch(forms, plain))
    return next(named, 0) or parse_suit(text)


def write_card(card: int) -> str:
    """For files: `TH`."""
    suit, rank = divmod(_INDEX[card], 8)
    return bits.RANK_LETTERS[rank] + bits.SUIT_LETTERS[suit]


def show_rank(letter: str) -> str:
    courts = {"J": say_as("rank", "J"), "Q": say_as("rank", "Q"), "K": say_as("rank", "K")}
    return courts.get(letter, letter).replace("T", "10")


def show_card(card: int) -> str:
    """For people: `10♥`, and `V♥` in French."""
    return show_rank(write_card(card)[0]) + SUIT_SYMBOLS[_INDEX[card] // 8]


def sorted_cards(cards: int, trumps: int = 0) -> list[int]:
    """As a hand is held: suit by suit, from the strongest."""
    held = []
    for suit in bits.SUIT_CARDS:
        while cards & suit:
            held.append(denominations.highest(cards & suit, trumps))
            cards ^= held[-1]
    return held


def write_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(write_card, sorted_cards(cards, trumps)))


def show_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(show_card, sorted_cards(cards, trumps)))
