import pytest

import belote_sim
from reference import exactness


@pytest.mark.parametrize("rules", exactness.PLAY_OPTIONS)
def test_the_solver_equals_brute_force_on_endings(rules):
    assert exactness.against_brute_force(exactness.endings(rules, 40)) == 0


@pytest.mark.parametrize(("named", "rules"), exactness.NO_SUIT_OPTIONS)
def test_the_solver_equals_brute_force_where_nothing_ruffs(named, rules):
    endings = exactness.endings_in(named, rules, 60)
    assert exactness.against_brute_force(endings) == 0
    ends = [(end.to_play, end.points.NS) for end in belote_sim.solve(endings)]
    assert {("N", 252), ("E", 252)} <= set(ends)


def test_the_endings_include_both_teams_capots():
    ends = belote_sim.solve(exactness.endings("classic", 60))
    assert {(252, 0), (0, 252)} <= {(end.points.NS, end.points.EW) for end in ends}


def test_the_solver_equals_colver_card_by_card():
    assert exactness.against_colver(12) == 0
