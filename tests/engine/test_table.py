import os
import subprocess
import sys
from collections import Counter

import pytest

import belote_sim
from reference.dealing import records
from tests.support import cli, timeless

_PLAIN_CPU = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CPU_NAME": "generic"}


def test_a_deal_is_the_same_cards_whatever_the_teams_and_rules():
    def cards(played):
        return [[deal[key] for key in ("dealer", "hands", "face_up", "stock")] for deal in played]

    first = records("random", "never", deals=300)
    assert cards(first) == cards(records("folk", "always+greedy", rules="ffb", deals=300))
    assert cards(first) != cards(records("random", "never", deals=300, seed=2))
    assert Counter(deal["dealer"] for deal in first) == dict.fromkeys("NESW", 75)


def test_a_seed_gives_the_deals_that_it_always_gave():
    result = belote_sim.simulate("random", "always+greedy", deals=1000, seed=1)
    assert (result.a.score.value, result.b.score.value) == (
        79.215,
        92.175,
    )  # else raise ENGINE_VERSION


def test_any_deal_can_be_played_again_by_its_number():
    played = records("random", "points+random", deals=200, seed=5)
    for number in (0, 127, 128, 199):
        assert belote_sim.deal(number, "random", "points+random", seed=5).record == played[number]


@pytest.mark.slow
def test_bounds_checks_and_a_cpu_without_wide_vectors_change_nothing():
    words = ("sweep", "points+random", "--vary", "threshold=40,45,50", "--against", "folk")
    words += ("--deals", 3001, "--seed", 1, "--json")
    assert timeless(cli(*words, env=_PLAIN_CPU).stdout) == timeless(cli(*words).stdout)


@pytest.mark.slow
def test_strategies_vectorise_on_a_cpu_without_masked_loads_or_wide_vectors():
    """`generic` is SSE2 on x86, and plain NEON on ARM."""
    script = """
from belote_sim.engine.table import Table
from belote_sim.plugins.catalogue import Catalogue
teams = [Catalogue().team(name) for name in ("points+heuristic", "folk+greedy")]
table = Table(1, teams)
print(*sorted({s.name for team in teams for s in team.strategies if table.vectorises(s)}))
"""
    command, env = [sys.executable, "-c", script], os.environ | _PLAIN_CPU
    printed = subprocess.check_output(command, env=env, text=True)
    assert printed.split() == ["folk", "greedy", "heuristic", "points"]
