"""Threads for compiled strategies, which release the interpreter lock; processes for the others."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from belote_sim.engine.chosen.choice import Choice
from belote_sim.engine.stuck import PARTING_SECONDS, fulfil
from belote_sim.engine.table import Table
from belote_sim.errors import BeloteError
from belote_sim.plugins.catalogue import bot_of
from belote_sim.plugins.teams import Team
from belote_sim.plugins.transport import pack_for_worker
from belote_sim.runs import remote
from belote_sim.runs.chunks import Pending, Pool, Timed, play_timed
from belote_sim.runs.job import Job

if TYPE_CHECKING:
    from distributed import Client

Scheduler: TypeAlias = "str | Client"

MAX_WORKERS = 1024


def available_cores() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _awaited(future: Pending) -> Timed:
    while not future.done():  # on Windows, only a wait with a timeout lets Ctrl-C through
        wait([future], timeout=0.2)
    return remote.unwrapped(future.result())


class Threads(Pool):
    """They are daemons, unlike an executor's, so that a stuck strategy cannot keep Python alive."""

    def __init__(self, workers: int) -> None:
        self.workers, self._threads = workers, 0
        self._tasks: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()

    def _work(self) -> None:
        for task in iter(self._tasks.get, None):
            task()

    def start(self, table: Table, job: Job) -> Callable[[int, int], Pending]:
        def submit(first: int, end: int) -> Pending:
            future: Pending = Future()
            self._tasks.put(partial(fulfil, future, partial(play_timed, table, job, first, end)))
            if self._threads < self.workers:
                self._threads += 1
                threading.Thread(target=self._work, name="belote-sim", daemon=True).start()
            return future

        return submit

    def result(self, future: Pending) -> Timed:
        return _awaited(future)

    def abandon(self, table: Table, futures: list[Pending], interrupted: bool) -> None:
        table.stop()
        running = [future for future in futures if not future.cancel()]
        if interrupted:  # a slow strategy may take a while to notice, and Ctrl-C cannot wait
            table.watch.is_interrupted = True
            wait(running, 2 * PARTING_SECONDS)
        else:
            wait(running)
            table.resume()

    def close(self) -> None:
        for _ in range(self._threads):
            self._tasks.put(None)


def _serve(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    import psutil

    def watch() -> None:
        # Windows gives an orphan no new parent, so it is the old one that must be watched.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # what a bot prints must not get into the results
    sys.stdout = sys.stderr  # nor wait in a buffer until the worker ends
    threading.Thread(target=watch, daemon=True).start()


class Processes(Pool):
    """Workers from loky, which do not import the user's main script again, and outlast a run.

    A run with bots has workers of its own, which end with it, and the bots' processes with them.
    """

    def __init__(self, workers: int, has_bots: bool) -> None:
        import loky

        self.workers, self._run = workers, uuid.uuid4().hex
        alone = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        self._open = partial(
            loky.ProcessPoolExecutor if has_bots else loky.get_reusable_executor,
            workers,
            timeout=300,  # idle seconds; loky warns if a worker leaves just as a run begins
            initializer=_serve,
            initargs=(os.getpid(),),
            env=alone,
        )
        self._own = self._open() if has_bots else None

    def start(self, table: Table, job: Job) -> Callable[[int, int], Pending]:
        order, work = remote.order_for(table, job, with_files=False, run=self._run)
        self._executor = self._own or self._open()

        def submit(first: int, end: int) -> Pending:
            with _naming_a_death():
                return self._executor.submit(_play_in, Path.cwd(), order, work, first, end)

        return submit

    def result(self, future: Pending) -> Timed:
        with _naming_a_death():
            return _awaited(future)

    def abandon(self, table: Table, futures: list[Pending], interrupted: bool) -> None:
        if interrupted:
            self._executor.shutdown(wait=True, kill_workers=True)
        else:
            wait(futures)

    def close(self) -> None:
        if self._own:
            self._own.shutdown(wait=True)


def _play_in(
    folder: Path, order: remote.Order, work: bytes, first: int, end: int
) -> Timed | BeloteError:
    os.chdir(folder)
    return remote.play_order(order, lambda: work, first, end)


@contextmanager
def _naming_a_death() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise BeloteError(
            "A worker process died: a strategy may have crashed, exited or run out of memory. "
            "With --workers 1 it runs in this process, where it is easier to debug."
        ) from error


def _can_travel(work: object) -> bool:
    try:
        pack_for_worker(work, with_files=False, run="")
    except remote.CANNOT_TRAVEL:
        return False
    return True


def open_pool(
    teams: Sequence[Team], workers: int, scheduler: "Scheduler | None", choices: Sequence[Choice]
) -> closing[Pool]:
    strategies = [strategy for team in teams for strategy in team.strategies]
    has_bots = any(map(bot_of, strategies))
    if scheduler is not None:
        from belote_sim.runs.cluster import Cluster

        return closing(Cluster(scheduler, has_bots))
    in_python = any(not strategy.definition.compiled for strategy in strategies)
    # A worker of a `multiprocessing.Pool` is a daemon, and a daemon may start no process.
    may_have_children = not multiprocessing.current_process().daemon
    apart = in_python and workers > 1 and may_have_children and _can_travel([*teams, *choices])
    return closing(Processes(workers, has_bots) if apart else Threads(workers))
