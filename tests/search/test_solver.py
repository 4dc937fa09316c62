import random

import pytest

import belote_sim
from belote_sim import solve_world
from belote_sim.views.open import open_view
from reference import exactness
from tests.support.games import state


@pytest.mark.slow
@pytest.mark.parametrize("rules", exactness.PLAY_OPTIONS)
def test_the_solver_equals_brute_force_on_endings(rules):
    assert exactness.against_brute_force(exactness.endings(rules, 40)) == 0


@pytest.mark.parametrize(("named", "rules"), exactness.NO_SUIT_OPTIONS)
def test_the_solver_equals_brute_force_where_nothing_ruffs(named, rules):
    endings = exactness.endings_in(named, rules, 44)
    assert exactness.against_brute_force(endings) == 0
    ends = [(end.to_play, end.points.NS) for end in belote_sim.solve(endings)]
    assert {("N", 252), ("E", 252)} <= set(ends)


def test_the_endings_include_both_teams_capots():
    ends = belote_sim.solve(exactness.endings("classic", 60))
    assert {(252, 0), (0, 252)} <= {(end.points.NS, end.points.EW) for end in ends}


def test_the_solver_equals_colver_card_by_card():
    assert exactness.against_colver(12) == 0


def test_a_world_can_be_solved_at_its_last_card_and_beyond():
    record = exactness.played_in("AT", "contree:contracts=all", 32, random.Random(1))
    world = open_view(state(record, 31), True)
    last = world.legal.lowest()
    over = world.after(last)
    assert solve_world(world).our_score(last) == over.score_of(world.seat)
    solve_world(over)  # it has no card to tell of, but must not read beyond the hands
