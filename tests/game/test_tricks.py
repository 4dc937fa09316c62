import pytest

from belote_sim import Card
from reference import referee
from tests.support.cards import cards


@pytest.mark.parametrize("trumps", "SHDC")
def test_a_discard_never_wins_the_trick_and_a_higher_card_does(trumps):
    for best in referee.PACK:
        others = [card for card in referee.PACK if card != best]
        winners = [card for card in others if referee.winning_card([best, card], trumps) == card]
        assert cards(referee.PACK, trumps).beating(Card.parse(best)) == cards(winners)
