"""Chunks are sized by the clock, which here is a fake one."""

import random
from types import SimpleNamespace

import numpy as np
import pytest

import belote_sim
from belote_sim.engine.table import Table
from belote_sim.runs import chunks, pace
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


@pytest.mark.parametrize(
    "run",
    [
        lambda **o: belote_sim.simulate("random", "folk", deals=70_001, **o),
        lambda **o: belote_sim.compare("points", "folk+random", deals=30_001, rules="ffb", **o),
        lambda **o: belote_sim.compare("points:threshold=47", "points", until_decided=True, **o),
        lambda **o: belote_sim.compare("greedy", "heuristic", precision=0.5, **o),
        lambda **o: belote_sim.match("random", "folk", matches=3001, rules="ffb", **o),
        lambda **o: belote_sim.tournament("random", "folk", "points", deals=9001, **o),
        lambda **o: belote_sim.sweep("points", vary="threshold=40..50:2", deals=9001, **o),
    ],
)
def test_results_do_not_depend_on_workers_or_chunks(run, monkeypatch):
    alone = run(seed=3, workers=1)
    assert run(seed=3, workers=3) == alone
    monkeypatch.setattr(chunks, "_FIRST_CHUNK", 977)
    monkeypatch.setattr(pace, "_CHUNK_SECONDS", 0.004)
    assert run(seed=3, workers=2) == alone
    assert run(seed=4, workers=2) != alone


class _Summing:
    chunk_limit = 1000

    def __init__(self, records):
        self.records = records

    def play(self, table, numbers):
        assert len(numbers) <= self.chunk_limit
        return Chunk({"sum": numbers.sum()}, list(numbers) if self.records else [])


class _TenThousandASecond(chunks.Pool):
    def __init__(self, workers):
        self.workers = workers

    def start(self, table, job):
        return lambda first, end: (
            chunks.play_timed(table, job, first, end)[0],
            (end - first) / 1e4,
        )

    def result(self, future):
        return future


@pytest.mark.slow
@pytest.mark.parametrize(
    ("workers", "records", "longest"),
    [(2, False, 2500), (50, False, 10_000), (200, False, 20_000), (50, True, 1000)],
)
def test_more_workers_get_longer_chunks_in_bounded_pieces(workers, records, longest):
    count, pool = 10 * workers * longest, _TenThousandASecond(workers)
    played = chunks.play_chunks(pool, Table(1, []), _Summing(records), 0, [count])
    ends, parts = zip(*played, strict=True)
    assert longest - 130 < np.diff(ends).max() <= longest
    assert sum(part.tally["sum"] for part in parts) == count * (count - 1) // 2
    assert sum(len(part.records) for part in parts) == count * records


def test_no_record_is_lost_when_a_job_plays_one_number_at_a_time():
    job = _Summing(records=True)
    job.chunk_limit = 1
    played = chunks.play_chunks(_TenThousandASecond(2), Table(1, []), job, 0, [9])
    assert [record for _, part in played for record in part.records] == list(range(9))
