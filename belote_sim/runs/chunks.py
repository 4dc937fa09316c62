"""Cuts a run of numbers into chunks for a pool, and gives them back in order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future

import numpy as np

from belote_sim.engine.table import Table
from belote_sim.errors import BeloteError
from belote_sim.plugins.observing import observed
from belote_sim.runs.job import Chunk, Job, merged
from belote_sim.runs.pace import Pace

_FIRST_CHUNK = 2  # small, so that a slow strategy shows its pace at once

Timed = tuple[Chunk, float]
Pending = Future[Timed | BeloteError]  # another process returns its error


def _play(table: Table, job: Job, first: int, end: int) -> Chunk:
    numbers = np.arange(first, end, dtype=np.int64)
    with table.source.chunk(numbers) as of_sifting:
        chunk = job.play(table, numbers)
    chunk.tally |= of_sifting
    return chunk


def play_timed(table: Table, job: Job, first: int, end: int) -> Timed:
    """Play a chunk, and time it. One that is longer than the job's limit is played in pieces.

    Only their tallies are joined, since a chunk with records or kept deals is never that long.
    """
    began, limit = time.perf_counter(), job.chunk_limit
    pieces = (
        _play(table, job, start, min(start + limit, end)) for start in range(first, end, limit)
    )
    with observed() as opened:
        chunk = next(pieces)
        for piece in pieces:
            chunk.tally = merged(chunk.tally, piece.tally)
    chunk.opened = opened
    return chunk, time.perf_counter() - began


class Pool:
    """Where chunks are played: threads, processes or a cluster."""

    workers: int

    def start(self, table: Table, job: Job) -> Callable[[int, int], Pending]:
        """Gives the function that sets a chunk going, and returns a future for it."""
        raise NotImplementedError

    def result(self, future: Pending) -> Timed:
        """Wait, in a way that Ctrl-C can break."""
        raise NotImplementedError

    def abandon(self, table: Table, futures: list[Pending], interrupted: bool) -> None:
        """These chunks are not wanted. After Ctrl-C, nothing more will be."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


def play_chunks(
    pool: Pool, table: Table, job: Job, start: int, marks: Iterable[int]
) -> Generator[tuple[int, Chunk], None, None]:
    """Each chunk from `start` to the last mark, in order, with the number at which it ends.

    A chunk ends at every mark. Between marks, chunks are sized by the clock.
    """
    pace, submit = Pace(min(_FIRST_CHUNK, job.chunk_limit)), pool.start(table, job)
    pending: deque[tuple[int, int, Pending]] = deque()

    def collect() -> tuple[int, Chunk]:
        first, end, future = pending[0]
        chunk, seconds = pool.result(future)
        pending.popleft()
        in_full = chunk.records or chunk.kept is not None
        pace.note(end - first, seconds, pool.workers, job.chunk_limit if in_full else None)
        return end, chunk

    try:
        for mark in marks:
            while start < mark:
                # Towards the end, smaller chunks let the workers finish together.
                share = max((mark - start) // pool.workers, pace.size // 8, 1)
                end = min(start + min(pace.size, share), mark)
                pending.append((start, end, submit(start, end)))
                start = end
                # A second chunk keeps a worker busy, but is not worth its fixed cost while small.
                if len(pending) >= (1 if pace.is_growing else 2) * pool.workers:
                    yield collect()
        while pending:
            yield collect()
    except BaseException as error:
        futures = [future for *_, future in pending]
        pool.abandon(table, futures, isinstance(error, KeyboardInterrupt))
        raise
