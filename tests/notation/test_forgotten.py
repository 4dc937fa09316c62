import pytest

from belote_sim import InputError
from belote_sim.notation.cards import parse_card, write_card
from belote_sim.notation.recalled import parse_recalled
from belote_sim.notation.rules import parse_rules
from tests.support.games import taken
from tests.support.positions import as_remembered

DEAL = {"dealer": "W", "taker": "S", "trumps": "H", "hands": {"E": "KS QS 9S QH KD TD 9D 7C"}}


def recalled(deal):
    return parse_recalled(deal, parse_rules("classic"))


def test_a_gap_is_each_small_card_that_fits_and_does_not_win_its_trick():
    deal = recalled(DEAL | {"tricks": ["AD TD ? 7D"]})
    assert {write_card(each.play[2]) for each in deal.versions} == {"8D", "7S", "8S", "8C", "9C"}
    assert (deal.play[2], deal.known[2]) == (0, 0)


def test_a_gap_may_be_in_a_hand_and_a_lone_question_mark_is_a_hand_that_is_not_known():
    deal = recalled(DEAL | {"hands": {"E": "KS QS 9S QH KD TD 9D ?", "N": "?"}, "play": "AD,TD"})
    assert (deal.judged, deal.known[1].bit_count(), len(deal.versions)) == ((1,), 7, 9)


def test_the_only_card_that_is_left_for_a_gap_is_known():
    record = taken("classic", 3)[0]
    play = record["play"].replace("7C", "?")
    deal = recalled(as_remembered(record)[0] | {"play": play})
    assert deal.is_open
    assert deal.play == list(map(parse_card, record["play"].split()))


@pytest.mark.parametrize(
    ("tricks", "message"),
    [
        (["AH ? JH 9H"], "No small card fits"),
        (["AD TD ? ?", "? KS ? ?", "? ?"], "At most 6"),
        (["AD TD ?", "AS KS 7S 8S"], "trick 1 has 3 cards"),
    ],
)
def test_a_gap_that_cannot_be_filled_says_why(tricks, message):
    with pytest.raises(InputError, match=message):
        recalled(DEAL | {"tricks": tricks})
