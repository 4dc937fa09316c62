"""What runs in another process or on another machine."""

import pickle
import threading
import uuid
from collections.abc import Callable
from typing import cast

from belote_sim.engine.chosen.choice import Choice
from belote_sim.engine.table import Table
from belote_sim.errors import BeloteError
from belote_sim.native.cache import source_digest
from belote_sim.plugins.observing import listen, observed
from belote_sim.plugins.own_modules import load_work
from belote_sim.plugins.transport import pack_for_worker, without_those_sent
from belote_sim.runs.chunks import Timed, play_timed
from belote_sim.runs.job import Job
from belote_sim.version import __version__

CANNOT_TRAVEL = (pickle.PicklingError, TypeError, ValueError)  # such as a closure over an open file
_KEPT_JOBS = 4
_jobs: dict[str, tuple[Table, Job]] = {}
_lock = threading.Lock()

Order = tuple[str, str]  # a name for a job, and the sender's version


def version() -> str:
    """Two installations that differ in any way could give other deals."""
    return f"{__version__} (source {source_digest()[:8]})"


def order_for(table: Table, job: Job, with_files: bool, run: str) -> tuple[Order, bytes]:
    """An order, and its work: the pickled seed, choice of deals and job."""
    work = table.seed, table.source.choice, job
    try:
        return (uuid.uuid4().hex, version()), pack_for_worker(work, with_files, run)
    except CANNOT_TRAVEL as error:
        raise BeloteError(
            f"A strategy cannot be sent to a worker: {error}. Keep that object in a plug-in's own "
            "files, or in a package that the workers have installed."
        ) from error


def other_version(theirs: str, ours: str) -> BeloteError:
    return BeloteError(
        f"A worker has belote-sim {theirs}, and this run has {ours}. They must match."
    )


def play_order(
    order: Order, work: Callable[[], bytes], first: int, end: int
) -> Timed | BeloteError:
    """An error is returned, not raised, so that it reads as it would have at home.

    `work` is asked for once a process.
    """
    name, theirs = order
    if theirs != version():
        return other_version(version(), theirs)
    listen()
    try:
        with _lock, observed() as to_load:
            if name not in _jobs:
                seed, choice, job = cast("tuple[int, Choice, Job]", load_work(work()))
                _jobs[name] = Table(seed, (), choice), job
                for old in list(_jobs)[:-_KEPT_JOBS]:
                    del _jobs[old]
            table, job = _jobs[name]
        chunk, seconds = play_timed(table, job, first, end)
        chunk.opened = without_those_sent(to_load | chunk.opened)
        return chunk, seconds
    except BeloteError as error:
        return error


def unwrapped(answer: Timed | BeloteError) -> Timed:
    if isinstance(answer, BeloteError):
        raise answer
    return answer
