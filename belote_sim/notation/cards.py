"""Cards and suits as people write and read them."""

from belote_sim.game import bits
from belote_sim.language import say_as
from belote_sim.notation.card_reading import parse_card as parse_card
from belote_sim.notation.card_reading import parse_cards as parse_cards
from belote_sim.notation.card_reading import parse_suit as parse_suit

SUIT_SYMBOLS = "♠♥♦♣"

_INDEX = {card: index for index, card in enumerate(bits.CARDS)}


def write_suit(suit: int) -> str:
    return bits.SUIT_LETTERS[bits.SUIT_CARDS.index(suit)]


def show_suit(suit: int) -> str:
    return SUIT_SYMBOLS[bits.SUIT_CARDS.index(suit)]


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
            held.append(bits.highest(cards & suit, trumps))
            cards ^= held[-1]
    return held


def write_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(write_card, sorted_cards(cards, trumps)))


def show_cards(cards: int, trumps: int = 0) -> str:
    return " ".join(map(show_card, sorted_cards(cards, trumps)))
