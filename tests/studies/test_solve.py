import json

import pytest

import belote_sim
from belote_sim import player, players, solve_world
from belote_sim.engine.compiling import reads_match_score
from belote_sim.views.open import open_view
from reference import referee
from reference.dealing import records
from tests.support import RECORD, cli
from tests.support.games import state


def test_a_solutions_score_is_not_taken_for_the_score_of_the_match():
    @player(sees_all_cards=True)
    def solving(world):
        card = world.legal.lowest()
        return card if solve_world(world).our_score(card) else world.legal.highest()

    @player(sees_all_cards=True)
    def watching(world):
        return world.legal.lowest() if world.seen().our_score else world.legal.highest()

    assert not reads_match_score(players.search)
    assert not reads_match_score(solving)
    assert reads_match_score(watching)


@pytest.mark.parametrize("rules", ["casual", "ffb:declarations=true", "coinche:contracts=all"])
def test_a_solutions_scores_are_those_of_perfect_play(rules):
    played = records("random+oracle", "random+oracle", rules=rules, deals=12)
    named = {referee.contract(record)[1] for record in played}
    assert (named >= {"NT", "AT"}) == ("contracts=all" in rules)
    for record in played:
        deal = state(record, 17)
        world = open_view(deal, True)
        end, card = solve_world(world), belote_sim.Card.parse(record["play"].split()[17])
        us = referee.TEAM[referee.SEATS[world.seat]]
        scores = record["score"][us], record["score"][referee.OTHER[us]]
        assert (end.our_score(card), end.their_score(card)) == scores


def test_solve_prints_a_line_for_each_record():
    line = cli("solve", "-", "--all-cards", "--json", input=json.dumps(RECORD)).stdout
    (solved,) = belote_sim.solve(RECORD, all_cards=True)
    assert json.loads(line) == solved
    assert sorted(solved.cards) == belote_sim.replay(RECORD)[0].legal
    assert belote_sim.solve(RECORD)[0].points == solved.points
