"""A match at the table is the engine's match, whatever the form of its bots."""

import numpy as np
import pytest

from belote_sim import PASS, StrategyError, bidder, player
from belote_sim.engine import finished
from belote_sim.engine.matches import play_matches
from belote_sim.engine.table import LineUp, Table
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.web.bots import Bots
from belote_sim.web.course import ME
from belote_sim.web.matches import ScoreSheet, first_deal, next_deal, streams_of
from belote_sim.web.state import Match
from tests.support import write
from tests.support.table import served

CLASSIC, SEED = parse_rules("classic"), 5


@player(compile=False)
def by_score(view):
    return view.pick(view.legal, salt=view.our_score)


@player(batch=True)
def batched(batch):
    return batch.legal.argmax(axis=1)


@player
class Counting:
    """It plays high or low by the number of turns that it has had."""

    def __init__(self):
        self.turns = 0

    def play(self, view):
        self.turns += 1
        return view.legal.highest() if self.turns % 3 else view.legal.lowest()


def played_out(bots, deal):
    courses = [deal.course]
    while not courses[-1].is_over:
        courses.append(bots.move(courses[-1], streams_of(deal, SEED)))
    return courses


@pytest.mark.parametrize(
    ("rules", "ns", "ew"),
    [
        ("classic:shuffle=cut,target=300", "random", ("points", by_score)),
        ("contree:target=500,direction=counterclockwise", ("points", batched), ("folk", Counting)),
    ],
)
def test_the_bots_play_a_match_as_the_engine_does(rules, ns, ew):
    rules = parse_rules(rules, in_matches=True)
    teams = [Catalogue().under(rules.auction).team(each) for each in (ns, ew)]
    numbers = np.array([3])
    expected = play_matches(Table(SEED, teams), rules, LineUp.of(*teams), numbers, keep=True)
    bots, match = Bots(rules, *teams), Match(seed=SEED, deals=[first_deal(rules, SEED, 3, "", "")])
    for lane in expected.history:
        deal, standing = match.deals[-1], ScoreSheet(match).standing
        course = deal.course
        while not course.is_over:
            course = bots.move(course, streams_of(deal, SEED), standing)
        (record,) = finished.records(lane, rules, {})
        assert course.record.to_json().items() <= record.to_json().items()
        match.deals[-1] = deal.changed(course)
        match.deals.append(next_deal(match))
    sheet = ScoreSheet(match)
    assert sheet.is_over and sheet.standing[:2] == (expected.ns[0], expected.ew[0])


def test_a_bot_with_memory_plays_the_same_after_a_take_back_or_a_restart():
    team = Catalogue().team(("always", Counting))
    bots, deal = Bots(CLASSIC, team, team), first_deal(CLASSIC, SEED, 0, "", "")
    courses = played_out(bots, deal)
    for turn in range(len(courses) - 2, 0, -3):
        if courses[turn].deal.turn != ME:
            for each in (bots, Bots(CLASSIC, team, team)):
                assert each.move(courses[turn], streams_of(deal, SEED)) == courses[turn + 1]


def test_a_bot_that_breaks_a_rule_is_named():
    @bidder(compile=False)
    def stubborn(view):
        return view.face_up.suit if view.round == 2 else PASS

    team = Catalogue().team(stubborn)
    with pytest.raises(StrategyError, match=r"stubborn broke a rule.*may not be named"):
        played_out(Bots(CLASSIC, team, team), first_deal(CLASSIC, SEED, 0, "", ""))


def test_a_loaded_plugin_is_offered_and_its_failure_shows_no_card(tmp_path, caplog):
    code = """
        from belote_sim import bidder

        @bidder(compile=False)
        def clumsy(view):
            raise ValueError(view.hand)
    """
    team = "clumsy+learned"
    with served(tmp_path, catalogue=Catalogue(write(tmp_path / "bot.py", code))) as client:
        assert team in client.request("GET", "")[1]
        table = client.new_match(opponents=team)
        assert client.act("bot-move") == {"refusal": "A bot has failed. The terminal says how."}
        assert client.table == table and "ValueError" in caplog.text
    with served(tmp_path) as client:
        assert "not loaded" in client.act("bot-move")["refusal"]
