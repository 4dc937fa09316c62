"""Plays chunks on ordinary threads: the engine releases the interpreter lock."""

import os
import time
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait

import numpy as np

from belote_sim.engine.block import LANES
from belote_sim.engine.table import Table
from belote_sim.runner.job import Chunk, Job

MAX_WORKERS = 1024
_CHUNK_SECONDS = 0.25
_FIRST_CHUNK = 2  # small, so that a slow strategy shows its pace at once


def available_cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_chunks(
    table: Table, job: Job, start: int, marks: Iterable[int], workers: int
) -> Generator[tuple[int, Chunk], None, None]:
    """Each chunk from `start` to the last mark, in order, with the number at which it ends.

    A chunk ends at every mark. Between marks, chunks are sized by the clock.
    """

    def play(first: int, end: int) -> tuple[Chunk, float]:
        began = time.perf_counter()
        chunk = job.play(table, np.arange(first, end, dtype=np.int64))
        return chunk, time.perf_counter() - began

    size = _FIRST_CHUNK
    pending: deque[tuple[int, int, Future[tuple[Chunk, float]]]] = deque()

    def collect() -> tuple[int, Chunk]:
        nonlocal size
        first, end, future = pending.popleft()
        while not future.done():  # on Windows, only a wait with a timeout lets Ctrl-C through
            wait([future], timeout=0.2)
        chunk, seconds = future.result()
        fitting = (end - first) * min(_CHUNK_SECONDS / max(seconds, 1e-6), 16)
        if seconds > _CHUNK_SECONDS or fitting > size:
            size = max(1, min(int(fitting), job.chunk_limit))
            size -= size % LANES if size > LANES else 0
        return end, chunk

    pool = ThreadPoolExecutor(workers, thread_name_prefix="belote-sim")
    try:
        for mark in marks:
            while start < mark:
                end = min(start + size, mark)
                pending.append((start, end, pool.submit(play, start, end)))
                start = end
                if len(pending) > workers + (workers + 1) // 2:
                    yield collect()
        while pending:
            yield collect()
    except KeyboardInterrupt:
        table.stop()  # a slow strategy may take a while to notice, so nobody waits for it
        pool.shutdown(wait=False, cancel_futures=True)
        raise
    except BaseException:
        table.stop()
        pool.shutdown(cancel_futures=True)
        table.resume()
        raise
    pool.shutdown()
