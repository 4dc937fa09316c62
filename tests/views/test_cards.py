from belote_sim import NO_CARD, PASS, SUITS, Card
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
