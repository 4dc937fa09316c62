"""`forced_take=jack`, wherever a deal is bid."""

import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, BidView, Card, Game, InputError, PlayView, bidder, sample_world
from belote_sim.beliefs.bidding import chance_of_auction
from belote_sim.notation.records import parse_record
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.views.words import word_of
from belote_sim.web.bots import Bots
from belote_sim.web.course import Course
from reference import referee
from reference.dealing import records

RULES, CLUB = "classic:forced_take=jack", "points+heuristic"
RUN = {"rules": RULES, "seed": 1, "workers": 1}
QUICK = RUN | {"partner": CLUB, "opponents": CLUB}
JACK = next(
    game
    for game in (Game.deal(1, number, RULES) for number in range(100))
    if game.record()["face_up"][0] == "J" and game.record()["dealer"] == "N"
)
SUIT = JACK.record()["face_up"][1]


@bidder(compile=False)
def never_asked(view):
    assert not view.face_up.is_jack
    return PASS


def test_the_take_is_the_one_legal_move_and_a_pass_is_refused_with_the_rule():
    assert JACK.legal == (JACK.view().face_up.suit,)
    assert belote_sim.replay(JACK.record())[0].legal == [SUIT]
    with pytest.raises(InputError, match="may not pass, under forced_take=jack"):
        belote_sim.replay(JACK.record() | {"bids": ["pass"]})
    with pytest.raises(AssertionError):
        referee.judge(JACK.record() | {"bids": ["pass"] * 8})
    with pytest.raises(InputError, match="means nothing in Contrée"):
        parse_rules("contree:forced_take=jack")


@pytest.mark.parametrize("passer", ["never", never_asked])
def test_just_the_jacks_are_taken_and_no_bidder_is_asked_about_them(passer):
    played = records(passer, passer, rules=RULES, deals=300)
    jacks = [record for record in played if record["face_up"][0] == "J"]
    assert jacks and jacks == [record for record in played if record["play"]]
    assert [referee.judge(record)["score"] for record in played] == [r["score"] for r in played]


def test_the_studies_of_bids_leave_out_the_takes_that_are_forced():
    kept = belote_sim.hands(CLUB, deals=2000, keep_deals=True, no_levels=True, **RUN).kept_deals
    assert set(kept.face_up.str[0]) == set("789TQKA")
    decided = belote_sim.decisions(CLUB, role="bidder", deals=200, rules=RULES, seed=1)
    assert set(decided.batch.face_up % 8) == set(range(8)) - {Card.parse("JS").index % 8}


def test_nobody_is_advised_on_a_turn_that_is_forced_or_never_comes():
    hand = "7H 8H 9S 7D 7C"
    for turn in ({}, {"position": 2}, {"round": 2}):
        with pytest.raises(InputError, match="With J♥ face up, the forehand must take"):
            belote_sim.advise(hand=hand, face_up="JH", **turn, **RUN)
    with pytest.raises(InputError, match="the forehand must take"):
        BidView.of(hand, "JH", 2, rules=RULES)
    with pytest.raises(InputError, match="the forehand must take"):
        belote_sim.odds(
            hand=f"{hand} AS KS QS", dealer="W", taker="E", trumps="H", face_up="JH", rules=RULES
        )


def test_a_review_does_not_judge_a_forced_take():
    record = JACK.record() | {"bids": [SUIT]}
    (bid,) = belote_sim.review(record, worlds=20, **QUICK).reviews[0].bids
    assert bid.verdict == "forced"


def test_a_forced_take_tells_nothing_of_the_takers_hand():
    position = {"hand": "7H 8H 9S 7D 7C AS KS QS", "dealer": "S", "taker": "W", "trumps": "H"}
    cautious = {"opponents": "points:threshold=60+random", "partner": CLUB}
    odds = belote_sim.odds(**position, face_up="JH", play="7S", worlds=3000, **cautious, **RUN)
    assert odds.holds["9H"].W.value == pytest.approx(6 / 22, abs=0.03)  # as for any unseen card
    assert odds.fits_teams


def test_an_agent_must_take_and_the_other_seats_are_not_asked():
    pytest.importorskip("gymnasium")
    env = belote_sim.vector_env(100, never_asked, never_asked, RULES)
    _, info = env.reset(seed=1)
    for number, mask in enumerate(info["action_mask"]):
        game = Game.deal(1, number, RULES)
        if game.view().face_up.is_jack:
            wanted = [32 + game.legal[0].index] if game.to_move == 0 else []
            assert (np.flatnonzero(mask[32:]) + 32).tolist() == wanted
        else:
            assert mask[32 + PASS.index]


def test_at_the_table_a_bot_takes_unasked_and_a_person_is_told_why():
    rules, team = parse_rules(RULES), Catalogue().team(never_asked)
    course = Course.of(parse_record(JACK.record(), rules))
    assert Bots(rules, team, team).move(course, [0] * 4).record.to_json()["bids"] == [SUIT]
    assert course.legal == [SUIT]
    with pytest.raises(InputError, match="the forehand must take"):
        course.checked("pass")


def test_a_strategys_beliefs_read_nothing_into_it_either():
    position = {"dealer": "S", "taker": "W", "trumps": "H", "face_up": "JH", "play": "7S"}
    view = PlayView.of(hand="7H 8H 9S 7D 7C AS KS QS", rules=RULES, **position)
    draws = range(200)
    chances = {
        chance_of_auction(view, np.array([0, 0, word_of(hand)], np.uint32), 1, draw)
        for draw in draws
        for hand in [sample_world(view, draw).hand_of(3)]
    }
    assert chances == {1}
