import numpy as np
import pytest

import belote_sim
from belote_sim.stats.estimate import gap
from belote_sim.studies.hands.break_even import moves
from reference import coverage

COUNTS, TAKES = 30, 6000


def by_count(counts, *figures):
    return np.array([[np.bincount(counts, each, COUNTS) for each in (None, *figures)]], int).mT


def test_the_interval_of_a_move_is_as_wide_as_the_moves_are_spread():
    chance, found = np.random.default_rng(1), []
    for _ in range(300):
        counts = chance.integers(COUNTS, size=TAKES)
        old = 5 * (counts - 15) + chance.integers(-100, 101, TAKES)
        new = old - 5 + chance.integers(-30, 31, TAKES)  # so a count more is needed
        kept = chance.random(TAKES) < 0.95  # the takes that come up at the other table too
        before = by_count(counts, old, old**2, 0 * old)
        after = by_count(counts[kept], new[kept], new[kept] ** 2, 0 * new[kept])
        shared = by_count(counts[kept], old[kept], new[kept], (old * new)[kept])
        found.append(moves(before, after, shared)[0].count)
    assert 0.92 < np.mean([move.low <= 1 <= move.high for move in found]) < 0.99


def test_a_repeat_is_paired_with_the_run_take_by_take():
    run = {"deals": 10_000, "seed": 1, "no_levels": True}
    result = belote_sim.hands("points+heuristic", repeat_with="ffb", **run)
    (repeat,) = result.repeats
    move, unpaired = (
        repeat.moves[0].count,
        gap(repeat.thresholds[0].count, result.thresholds[0].count),
    )
    assert move.value == pytest.approx(unpaired.value)
    assert move.high - move.low < (unpaired.high - unpaired.low) / 2
    assert repeat.break_even == belote_sim.hands("points+heuristic", rules="ffb", **run).break_even


@pytest.mark.slow
@pytest.mark.parametrize("check", coverage.REPEATS, ids=lambda check: check.name)
def test_what_a_repeat_changes_lies_in_its_interval(check):
    assert min(coverage.hits(check, 40, long_run="500k").values()) >= 34
