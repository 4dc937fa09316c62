import pytest

from belote_sim import HEARTS, NO_CARD, PASS, SUITS, Card, Cards
from reference import referee
from tests.support.cards import cards


def test_the_public_index_is_eight_times_the_suit_plus_the_rank():
    for index, name in enumerate(referee.PACK):
        card = Card.parse(name)
        assert (card.index, card.suit.index, card.rank) == (index, index // 8, index % 8)
        assert (card.is_jack, card.is_ten) == (name[0] == "J", name[0] == "T")
    assert (NO_CARD.index, NO_CARD.suit, PASS.index) == (32, PASS, 4)


def test_cards_are_readable_in_a_debugger():
    assert repr(cards(["TH", "JH", "7S"], "H")) == "{7♠ J♥ 10♥}"
    assert (repr(NO_CARD), repr(PASS), repr(SUITS[3])) == ("NO_CARD", "PASS", "♣")


def test_a_set_is_made_of_a_list_of_cards_and_knows_their_trumps():
    jack, ace = Cards.parse("JH").with_trumps(HEARTS).lowest(), Card.parse("AS")
    assert not Cards() and Cards([jack]) == Cards(jack) == Cards.parse("JH")
    assert Cards(card for card in (ace, jack, ace)).points == 31
    with pytest.raises(TypeError, match=r"Cards\.parse"):
        Cards("JH")
