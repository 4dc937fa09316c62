"""Through `advise`, in Contrée."""

import json
import re

import pytest

import belote_sim
from belote_sim import HEARTS, Bid, InputError, bidder, bidders
from belote_sim.stats.estimate import gap, surely_not
from tests.support import cli

HAND = "JH 9H 7H AS TS 8C 7D KD"


def advise(hand=HAND, **options):
    usual = {"rules": "contree", "deals": 2000, "seed": 1, "no_levels": True}
    return belote_sim.advise(hand, **usual | options)


def option(result, bid):
    return next(each for each in result.options if each.bid == bid)


@bidder(auction="contree")
def opening(view, level: int = 80):
    if view.position == 1 and not view.standing:
        return Bid(level, HEARTS)
    return bidders.contree_folk(view)


def test_a_call_is_worth_what_a_bidder_who_makes_it_earns():
    team = "folk+heuristic"
    result = advise(partner=team, opponents=team, deals="30k")
    advised = result.options[1]
    seated = opening.using(level=Bid.parse(advised.bid).level)
    played = belote_sim.simulate(
        (seated, "heuristic"),
        team,
        rules="contree",
        hold=f"N={HAND}",
        dealer="W",
        deals="30k",
        seed=2,
    )
    assert not surely_not(gap(advised.margin, played.margin), 0)
    assert advised.margin.high - advised.margin.low < 10


@pytest.mark.parametrize(
    ("hand", "bids", "best"),
    [
        ("9H 8H AS TS AD 7D AC 8C", "90H pass", r"1[1-6]0H|capotH"),
        ("JS 9S AS TS 8S AD 7C 8C", "80H", r"\d+S"),
        ("JS 9S AS 8H AH AD 7C 8C", "120S", "double"),
        ("7S 8S 7H 8H QD 8D 7C KC", "110H", "pass"),
    ],
)
def test_it_raises_overcalls_doubles_and_passes(hand, bids, best):
    result = advise(hand, bids=bids)
    assert re.fullmatch(best, result.best)
    assert result.calls == bids.split()


def test_a_double_tells_how_often_their_contract_is_made():
    result = advise("JS 9S AS 8H AH AD 7C 8C", bids="120S")
    assert option(result, "double").made_rate.high < 0.05
    assert option(result, "double").take_rate.value == 0


def test_calls_that_the_bidders_would_not_make_are_read_loosely_and_it_says_so():
    result = advise(bids="160H", opponents="folk", partner="folk")
    assert result.leeway > 0
    assert result.deals >= 2000
    assert "those calls" in str(result)


@pytest.mark.slow
def test_the_levels_a_score_and_the_json():
    words = ("advise", "--rules", "coinche", "--hand", HAND, "--bids", "80 pique, passe", "--json")
    words += ("--deals", 300, "--score", "2700-2900", "--seed", 1)
    result = json.loads(cli(*words).stdout)
    assert result["levels"][0]["name"] == "beginners"
    assert result["options"][0]["bid"] == "pass"
    assert all(0 < each["match_win"]["value"] < 1 for each in result["options"])
    assert "Compiling" not in cli(*words).stderr


def test_the_workers_change_nothing_and_a_position_is_so_many_passes():
    assert advise(position=3, workers=1) == advise(bids="pass pass", workers=2)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"face_up": "7S"}, "takes no --face-up"),
        ({"hand": "JH 9H ? ? ? ? ? ?"}, "takes no ?"),
        ({"hand": "JH 9H 7H AS TS"}, "must have 8"),
        ({"bids": "80H 80S"}, "above the standing bid"),
        ({"bids": "80H pass pass pass"}, "end the auction"),
        ({"bids": "80H double pass"}, "can only pass"),
        ({"bids": "80H", "position": 4}, "position 2 speaks"),
        ({"rules": "classic", "bids": "80H"}, "add --rules contree"),
        ({"rules": "classic", "hand": "JH 9H 7H AS TS"}, "--face-up"),
    ],
)
def test_bad_input_names_its_cause(options, told):
    with pytest.raises(InputError) as raised:
        advise(**options)
    assert told in str(raised.value)
