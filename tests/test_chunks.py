"""Chunks are sized by the clock, which here is a fake one."""

import random
from types import SimpleNamespace

import pytest

from belote_sim.runs.chunks import Pool, play_chunks
from belote_sim.runs.job import Chunk


class FakePool(Pool):
    """`cost` gives a chunk's seconds from its size and the time so far."""

    def __init__(self, cost, workers):
        self.cost, self.workers, self.seconds = cost, workers, []

    def start(self, table, job):
        return lambda first, end: end - first

    def result(self, size):
        self.seconds.append(self.cost(size, sum(self.seconds)))
        return Chunk({}), self.seconds[-1]


def seconds_of_chunks(cost, count, workers=2):
    pool = FakePool(cost, workers)
    ends = [
        end for end, _ in play_chunks(pool, None, SimpleNamespace(chunk_limit=2**18), 0, [count])
    ]
    assert ends[-1] == count
    return pool.seconds


@pytest.mark.parametrize("workers", [1, 2, 8])
@pytest.mark.parametrize("fixed", [0.1, 0.24, 0.3, 3])
@pytest.mark.parametrize("noise", [0, 0.3])
def test_a_long_fixed_cost_is_a_small_part_of_a_long_run(workers, fixed, noise):
    chance, work = random.Random(1), 2000 * fixed

    def cost(size, now):
        return (fixed + work * size / 10**6) * chance.uniform(1 - noise, 1 + noise)

    assert sum(seconds_of_chunks(cost, 10**6, workers)) < 1.4 * work


def test_a_few_very_long_matches_take_a_few_chunks():
    assert len(seconds_of_chunks(lambda size, now: 0.6 * -(-size // 128), 200)) < 20


def test_chunks_recover_when_the_machine_becomes_busy():
    def cost(size, now):
        return (0.02 + size / 10**4) * (1 if now < 20 else 20)

    assert sum(seconds_of_chunks(cost, 10**6)) < 1.4 * 20 * 100


@pytest.mark.parametrize(("each", "count", "usual"), [(1e-6, 10**8, 0.25), (5, 300, 5)])
def test_without_a_fixed_cost_chunks_stay_short(each, count, usual):
    seconds = sorted(seconds_of_chunks(lambda size, now: size * each, count))
    assert seconds[len(seconds) // 2] == pytest.approx(usual, rel=0.1)
    assert seconds[-1] <= 8 * usual


def test_a_slow_start_does_not_pass_for_a_fixed_cost():
    seconds = seconds_of_chunks(lambda size, now: size / 10**5 + (0 if now else 30), 10**7, 1)
    assert max(seconds[1:]) < 1
