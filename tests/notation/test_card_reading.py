"""Cards, seats and numbers, as French and English players write them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import belote_sim
from belote_sim import BidView, Card, Cards, InputError
from belote_sim.notation.cards import parse_cards, parse_suit, write_card, write_suit
from reference.referee import PACK
from tests.support import RECORD


def table(keys, words):
    return dict(zip(keys, words.split(), strict=True))


SHORT = table("789TJQKA", "7 8 9 10 J Q K A")
FRENCH = table("789TJQKA", "7 8 9 10 V D R 1")
ENGLISH_NAMES = table("789TJQKA", "seven eight nine ten jack queen king ace")
FRENCH_NAMES = table("789TJQKA", "sept huit neuf dix Valet Dame Roi As")
LETTERS = table("SHDC", "S H D C")
SYMBOLS = table("SHDC", "♠ ♥ ♦ ♣")
EMOJI = table("SHDC", "♠\ufe0f ❤\ufe0f ♦\ufe0f ♣\ufe0f")
ENGLISH_SUITS = table("SHDC", "spades hearts diamonds clubs")
FRENCH_SUITS = table("SHDC", "pique cœur carreau trèfle")


def card_by_card(form, ranks, suits, between):
    return lambda hand: between.join(form.format(rank=ranks[r], suit=suits[s]) for r, s in hand)


def suit_by_suit(form, ranks, suits, within, between, void=None):
    def write(hand):
        held = {suit: within.join(ranks[r] for r, s in hand if s == suit) for suit in "SHDC"}
        shown = [suit for suit in held if held[suit] or void is not None]
        return between.join(form.format(ranks=held[s] or void, suit=suits[s]) for s in shown)

    return write


IN_ORDER = {
    "letters": card_by_card("{rank}{suit}", SHORT, LETTERS, ","),
    "letters run together": card_by_card("{rank}{suit}", SHORT, LETTERS, ""),
    "French": card_by_card("{rank}{suit}", FRENCH, SYMBOLS, " "),
    "French run together": card_by_card("{rank}{suit}", FRENCH, EMOJI, ""),
    "French spaced": card_by_card("{rank} {suit}", FRENCH, SYMBOLS, " - "),
    "suit first": card_by_card("{suit}{rank}", FRENCH, SYMBOLS, "\xa0"),
    "suit's letter first": card_by_card("{suit}{rank}", SHORT, LETTERS, " "),
    "English names": card_by_card("{rank} of {suit}", ENGLISH_NAMES, ENGLISH_SUITS, " and "),
    "French names": card_by_card("{rank} de {suit}", FRENCH_NAMES, FRENCH_SUITS, ", "),
    "French names, short": card_by_card("{rank} {suit}", FRENCH_NAMES, FRENCH_SUITS, " "),
}
BY_SUIT = {
    "by suit, short French suit last": suit_by_suit(
        "{ranks}{suit}", FRENCH, dict(zip("SHDC", ["pi", "co", "ca", "tr"], strict=True)), "", " "
    ),
    "by suit, in words, suit last": suit_by_suit(
        "{ranks} de {suit}", FRENCH_NAMES, FRENCH_SUITS, " et ", ", "
    ),
    "by suit": suit_by_suit("{suit}{ranks}", SHORT, SYMBOLS, "", " ", "-"),
    "by suit, French": suit_by_suit("{suit} {ranks}", FRENCH, SYMBOLS, " ", " "),
    "by suit, French run together": suit_by_suit("{suit}{ranks}", FRENCH, SYMBOLS, "", ""),
    "by suit, in words": suit_by_suit("{suit} : {ranks}", FRENCH_NAMES, FRENCH_SUITS, ", ", "; "),
    "by suit's letter": suit_by_suit("{suit}:{ranks}", SHORT, LETTERS, "", " ", "-"),
    "by suit, suit last": suit_by_suit("{ranks}{suit}", FRENCH, SYMBOLS, "", " "),
    "dotted": suit_by_suit("{ranks}", SHORT, SYMBOLS, "", ".", ""),
    "dotted with dashes": suit_by_suit("{ranks}", SHORT, SYMBOLS, "", ".", "-"),
}


def read(text):
    return [write_card(card) for card in parse_cards(text)]


@given(st.lists(st.sampled_from(PACK), min_size=2, max_size=8, unique=True))
def test_a_random_hand_is_read_back_from_every_style(hand):
    for style, write in IN_ORDER.items():
        assert read(write(hand)) == read(write(hand).lower()) == hand, style
    for style, write in BY_SUIT.items():
        assert sorted(read(write(hand))) == sorted(hand), style


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("V9 pique, As coeur, 10 trèfle, 7 carreau", "JS 9S AH TC 7D"),
        ("valet et neuf de pique, as de coeur, dix de trèfle, sept de carreau", "JS 9S AH TC 7D"),
        ("Vpi 9pi Aco 10tr 7ca", "JS 9S AH TC 7D"),
        ("VP 9P A♥ 10♣ 7♦", "JS 9S AH TC 7D"),
        ("J♠ 9♠ \u0410♥ \u041a♣ 7♦", "JS 9S AH KC 7D"),
        ("as, roi et dame de cœur", "AH KH QH"),
        ("RDV pique, D 10 ca, As tr", "KS QS JS QD TD AC"),
        ("DV pique Dco", "QS JS QH"),
        ("jack and nine of hearts", "JH 9H"),
        ("JH AS roi de coeur", "JH AS KH"),
        ("7D 8 pique", "7D 8S"),
        ("Dtr Vco", "QC JH"),
        ("D7 CA", "7D AC"),
        ("D7 ca Vpi", "QD 7D JS"),
        ("7CAS", "7C AS"),
    ],
)
def test_a_hand_is_read_as_a_club_player_writes_it(text, cards):
    assert read(text) == cards.split()


@pytest.mark.parametrize("text", ["Vk", "6 de pique", "RC", "R D V♥", "\u0422♥"])
def test_a_refusal_shows_french_spellings_that_work(text):
    with pytest.raises(InputError) as refusal:
        read(text)
    examples = re.split(", | or ", re.split("write |as in ", str(refusal.value))[-1].rstrip("."))
    assert any(" de " in example for example in examples)
    assert all(len(read(example)) == 1 for example in examples)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("RC 7S", "C may be cœur, carreau or clubs"),
        ("7C, as de pique", "C may be cœur, carreau or clubs"),
        ("9P 7C", "C may be cœur, carreau or clubs"),
        ("\u0422♥", "it has a cyrillic capital letter te"),
        ("7S 5♦", "'5♦' is not a card: there is no 5"),
        ("♠A ♥J6", "there is no 6"),
        ("six de pique", "'six' is not a card"),
        ("KD.", "'KD.' is not a card"),
        ("KQ.7", "two suits, not four"),
        ("JH 9 AS", "'9' is not a card"),
        ("♠AK 9♥", "'9♥' is not a card"),
        ("R D V♥", "may be a dame or diamonds"),
        ("♠A 7D", "may be a dame or diamonds"),
        ("AD.7D.8D.9D", "may be a dame or diamonds"),
        ("DT", "may be a dame or diamonds"),
    ],
)
def test_cards_that_are_wrong_or_unclear_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text.replace("♠AK 9♥", "♠AK 9♥"))


def test_one_parser_serves_python_and_records():
    assert Card.parse("dame de carreau") == Card.parse("QD")
    assert Cards.parse("♥V9 ♣R") == Cards.parse("JH 9H KC")
    french = RECORD | {
        "dealer": "Ouest",
        "hands": {
            "Nord": "valet de cœur, 9 de coeur, as de pique, sept de carreau, 8 de trèfle",
            "Est": "♠RD ♦10 9 ♣7",
            "Sud": "8.A.A.KQ",
            "O": "7♥10♠V♦1♣9♣",
        },
        "bids": ["Cœur"],
    }
    assert belote_sim.replay(french)[0].record == belote_sim.replay(RECORD)[0].record
    assert belote_sim.replay(french | {"bids": "passe, P", "play": ""})[0].to_bid == "S"


def test_suits_and_positions_have_names():
    names = ["Piques", "COEUR", "diamond", "tre\u0300fle"]
    assert [write_suit(parse_suit(name)) for name in names] == list("SHDC")
    views = [BidView.of("A.J9.T.8", "7♥", name) for name in ("Forehand", "third", "donneur")]
    assert [view.position for view in views] == [1, 3, 4]


def test_a_card_that_is_twice_in_one_hand_is_named_once():
    with pytest.raises(InputError, match=r"^Q♠ is there twice in the hand\.$"):
        BidView.of("QS D♠ 7H 8H 9H", "AH")
