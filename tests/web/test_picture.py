import pytest

from belote_sim import InputError
from belote_sim.web.picture import picture
from belote_sim.web.questions import at_my_turn
from belote_sim.web.state import course_of

HANDS = {
    "N": "KS QS KH QH 7D 8D 7C 8C",
    "E": "7S 8S 7H 8H KD QD 9C TC",
    "S": "JS 9S JH 9H JD 9D JC QC",
    "W": "AS TS AH TH AD TD AC KC",
}


def at_all_trump(play):
    record = {"rules": "contree:contracts=all", "dealer": "W", "hands": HANDS}
    return course_of(record | {"bids": "80AT pass pass pass", "play": play})


def test_each_belote_of_all_trump_is_shown_and_told_to_the_coach():
    course = at_all_trump("KS 7S 9S TS  JH TH QH 7H  JS AS QS 8S  JD TD 7D KD")
    assert picture(course)["belotes"] == [
        {"seat": "N", "cards": ["KS", "QS"]},
        {"seat": "N", "cards": ["QH"]},
        {"seat": "E", "cards": ["KD"]},
    ]
    assert at_my_turn(course).options["belote"] == "KS QS QH KD"


def test_a_card_that_does_not_rise_at_all_trump_is_told_so():
    with pytest.raises(InputError, match="You must go higher in the suit led, at all trump"):
        at_all_trump("7C 9C").checked("QC")
