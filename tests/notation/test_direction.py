import shlex

import pytest

import belote_sim
from belote_sim import InputError, PlayView
from belote_sim.commands.reports import command_line
from tests.support import RECORD

ASKED = "Which way round does your table play"
TRICKS = [
    *("TS JS 7S 8S", "AS 7C 9S QS", "AH JH 7H 8H", "TD JD 7D AD"),
    *("AC 8C QH KS", "KH QC 9H TH", "KD 8D KC 9C", "QD 9D TC JC"),
]
DEAL = {"dealer": "E", "taker": "W", "trumps": "S", "tricks": TRICKS}
POSITION = {"hand": "KS QS TD 9D 7C QH 9S KD", "trumps": "H", "play": "JH"}


def first_leader(deal, **options):
    result = belote_sim.review(deal, method="open", worlds=1, seed=1, **options)
    return result.reviews[0].cards[0].seat


@pytest.mark.parametrize("sign", [{"rules": "ffb"}, {"dealer": "Est"}, {"taker": "o"}])
def test_a_french_tables_deal_that_fits_both_ways_round_is_asked_for_its_direction(sign):
    with pytest.raises(InputError, match=f"{ASKED}.*direction=counterclockwise.*=clockwise"):
        first_leader(DEAL | sign)


@pytest.mark.parametrize(
    ("record", "rules", "leader"),
    [
        ({}, "classic", "S"),
        ({"rules": "ffb:direction=counterclockwise"}, "classic", "N"),
        ({"rules": "ffb:direction=clockwise"}, "classic:direction=counterclockwise", "S"),
        ({"rules": "ffb"}, "ffb:direction=counterclockwise", "N"),
        ({"dealer": "Est"}, "classic:direction=clockwise", "S"),
        ({"rules": "ffb", "leader": "Sud"}, "classic", "S"),
    ],
)
def test_whatever_settles_the_direction_is_followed(record, rules, leader):
    assert first_leader(DEAL | record, rules=rules) == leader


def test_a_full_record_needs_no_direction():
    record = RECORD | {"rules": "ffb", "dealer": "Ouest", "play": ""}
    assert belote_sim.replay(record, rules="ffb:direction=counterclockwise")[0].to_play == "N"
    assert belote_sim.solve(record)[0].to_play == "N"


def test_solve_asks_only_where_the_points_depend_on_the_direction():
    (ffb,) = belote_sim.solve(DEAL, rules="ffb")
    assert [ffb] == belote_sim.solve(DEAL, rules="ffb:direction=counterclockwise")
    hands = {seat: " ".join(TRICKS[2 * at : 2 * at + 2]) for at, seat in enumerate("NESW")}
    with pytest.raises(InputError, match=ASKED):
        belote_sim.solve(DEAL | {"tricks": None, "hands": hands}, rules="ffb")


@pytest.mark.parametrize("ask", [belote_sim.suggest, belote_sim.odds, PlayView.of])
@pytest.mark.parametrize("sign", [{"rules": "ffb", "dealer": "W"}, {"dealer": "Ouest"}])
def test_a_position_is_asked_for_its_direction_if_that_moves_the_taker(ask, sign):
    with pytest.raises(InputError, match=ASKED):
        ask(**POSITION, taker="N", **sign)


def test_a_card_that_is_the_same_either_way_is_given_but_not_who_holds_what():
    position = POSITION | {"dealer": "N", "taker": "S", "rules": "ffb"}
    assert str(PlayView.of(**position).legal) == "{Q♥}"
    with pytest.raises(InputError, match=ASKED):
        belote_sim.odds(**position)


def test_the_command_that_repeats_an_answer_keeps_the_direction():
    rules = "ffb:direction=clockwise"
    result = belote_sim.odds(**POSITION, dealer="W", taker="N", rules=rules, infer="none")
    assert rules in shlex.split(command_line(result._run.manifest))
