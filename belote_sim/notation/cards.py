"""Cards, suits and seats as people write and read them."""

import re

from belote_sim.errors import InputError, quoted
from belote_sim.game import bits

SEATS = "NESW"
TEAMS = ("NS", "EW")
SUIT_SYMBOLS = "♠♥♦♣"

_SUIT_SPELLINGS = {
    spelling: suit
    for suit, *spellings in zip(
        bits.SUIT_CARDS,
        bits.SUIT_LETTERS,
        SUIT_SYMBOLS,
        "♤♡♢♧",
        ("SPADES", "HEARTS", "DIAMONDS", "CLUBS"),
        strict=True,
    )
    for spelling in spellings
}
_RANK_SPELLINGS = dict(zip(bits.RANK_LETTERS, bits.RANK_CARDS, strict=True)) | {"10": bits.TENS}
_SEAT_SPELLINGS = {
    spelling: seat
    for seat, name in enumerate(("NORTH", "EAST", "SOUTH", "WEST"))
    for spelling in (name, name[0])
}
_INDEX = {card: index for index, card in enumerate(bits.CARDS)}


def _tidy(text: str) -> str:
    """Upper case, without the marks that make a suit symbol an emoji."""
    return text.replace("\ufe0f", "").replace("\ufe0e", "").strip().upper()


def parse_suit(text: str) -> int:
    if (suit := _SUIT_SPELLINGS.get(_tidy(text))) is None:
        raise InputError(f"{quoted(text)} is not a suit. Write S, H, D or C (♠ ♥ ♦ ♣).")
    return suit


def parse_seat(text: str) -> int:
    if (seat := _SEAT_SPELLINGS.get(_tidy(text))) is None:
        raise InputError(f"{quoted(text)} is not a seat. Write N, E, S or W.")
    return seat


def parse_card(text: str) -> int:
    tidy = _tidy(text)
    if card := _RANK_SPELLINGS.get(tidy[:-1], 0) & _SUIT_SPELLINGS.get(tidy[-1:], 0):
        return card
    raise InputError(
        f"{quoted(text)} is not a card. Write the rank (7 8 9 T J Q K A), "
        "then the suit (S H D C), as in JH."
    )


def parse_cards(text: str) -> list[int]:
    """Cards in the order written, apart by spaces, commas, semicolons, bars or slashes."""
    return [parse_card(word) for word in re.split(r"[\s,;|/]+", text) if word]


def write_suit(suit: int) -> str:
    return bits.SUIT_LETTERS[bits.SUIT_CARDS.index(suit)]


def show_suit(suit: int) -> str:
    return SUIT_SYMBOLS[bits.SUIT_CARDS.index(suit)]


def write_card(card: int) -> str:
    """For files: `TH`."""
    suit, rank = divmod(_INDEX[card], 8)
    return bits.RANK_LETTERS[rank] + bits.SUIT_LETTERS[suit]


def show_card(card: int) -> str:
    """For people: `10♥`."""
    return write_card(card)[0].replace("T", "10") + SUIT_SYMBOLS[_INDEX[card] // 8]


def sorted_cards(cards: int, trumps: int = 0) -> list[int]:
    """As a hand is held: suit by suit, from the strongest."""
    held = []
    for suit in bits.SUIT_CARDS:
        while cards & suit:
            held.append(bits.highest(cards & suit, trumps))
            cards ^= held[-1]
    return held


def write_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(write_card, sorted_cards(cards, trumps)))


def show_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(show_card, sorted_cards(cards, trumps)))
