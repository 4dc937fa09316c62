"""Plays chunks on a Dask cluster. The client only connects out: it listens on no port."""

from __future__ import annotations

import logging
import sys
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from belote_sim.engine.table import Table
from belote_sim.errors import BeloteError, InputError, quoted
from belote_sim.plugins.transport import dismiss_bots
from belote_sim.runs import remote
from belote_sim.runs.chunks import Pool, Timed
from belote_sim.runs.job import Job

if TYPE_CHECKING:
    from distributed import Client, Future

_ANSWER_SECONDS = 4
_WORKERLESS_SECONDS = 120  # in the middle of a run, for a batch queue to send new workers
_RECOUNT_SECONDS = 2


def _worker_tasks() -> tuple[Callable[[], str], Callable[..., object]]:
    """Local functions travel whole, so they also work on a worker that lacks the product."""

    def version() -> str:
        try:
            from belote_sim.runs.remote import version
        except ImportError:
            return "not installed"
        return version()

    def play(order: remote.Order, place: list[str], first: int, end: int) -> object:
        name, senders_version = order
        if (own := version()) != senders_version:
            return own
        from distributed import get_client

        from belote_sim.runs.remote import play_order

        return play_order(order, lambda: get_client().get_metadata([*place, name]), first, end)

    return version, play


class Cluster(Pool):
    """`scheduler` is an address, or a `Client`, which is then left open."""

    def __init__(self, scheduler: str | Client, has_bots: bool = False) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                "A scheduler needs Dask, from the extra cluster. Run: pip install distributed"
            ) from None
        self._dask, self._run = distributed, uuid.uuid4().hex
        self._has_bots = has_bots
        self._place = ["belote-sim", self._run]  # of the job in hand, in the scheduler's metadata
        self._owned = not isinstance(scheduler, distributed.Client)
        self._client: Client = self._connect(scheduler) if self._owned else scheduler
        self._version, self._play = _worker_tasks()
        self._counted = self._last_seen = 0.0
        self._known: set[str] = set()  # the workers whose Python is ours
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _connect(self, address: object) -> Client:
        if not isinstance(address, str) or not address.strip():
            raise InputError(f"A scheduler is an address or a Client, not {quoted(address)}.")
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            return self._dask.Client(address.strip(), timeout=_ANSWER_SECONDS, set_as_default=False)
        except (ValueError, TypeError) as error:
            raise InputError(f"{quoted(address)} is not a scheduler's address: {error}") from None
        except OSError:
            raise BeloteError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`."
            ) from None

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_ANSWER_SECONDS)
        except TimeoutError:
            address = self._client.scheduler.address
            raise BeloteError(
                f"The scheduler has no workers. Start some with `dask worker {address}`."
            ) from None
        self._check_pythons()
        for theirs in self._client.run(self._version, on_error="ignore").values():
            if theirs != remote.version():
                raise remote.other_version(theirs, remote.version())
        self._recount()

    def _check_pythons(self) -> None:
        """A function from another version of Python crashes its receiver, so this sends none."""
        versions = self._client.get_versions(check=False)
        machines = {f"The worker at {at}": found for at, found in versions["workers"].items()}
        ours = f"{sys.version_info.major}.{sys.version_info.minor}"
        for machine, found in (machines | {"The scheduler": versions["scheduler"]}).items():
            theirs = ".".join(found["host"]["python"].split(".")[:2])
            if theirs != ours:
                raise BeloteError(
                    f"{machine} has Python {theirs}, and this run has Python {ours}. "
                    "They must match."
                )
        self._known |= set(versions["workers"])

    def _recount(self) -> None:
        """Workers may join and die, and the number of tasks in flight follows."""
        if (now := time.monotonic()) - self._counted > _RECOUNT_SECONDS:
            by_worker = self._client.nthreads()
            if not self._known.issuperset(by_worker):
                with suppress(OSError):  # one has died meanwhile, so ask again next time
                    self._check_pythons()
            threads, self._counted = sum(by_worker.values()), now
            self.workers = max(threads, 1)
            if threads:
                self._last_seen = now
            if now - self._last_seen > _WORKERLESS_SECONDS:
                raise BeloteError(f"The scheduler has had no workers for {_WORKERLESS_SECONDS} s.")

    def start(self, table: Table, job: Job) -> Callable[[int, int], Future]:
        # Workers fetch the job from the scheduler. Were it a task that the chunks depend on, they
        # would fetch it from each other, and Dask can deadlock when its holder dies meanwhile.
        order, work = remote.order_for(table, job, with_files=True, run=self._run)
        self._client.set_metadata(self._place, {order[0]: work})
        return partial(self._client.submit, self._play, order, self._place, pure=False)

    def result(self, future: Future) -> Timed:
        try:
            while True:
                self._recount()
                failure = None  # the task's own may be a `TimeoutError` too
                with suppress(TimeoutError):
                    # It only waits: a large answer takes longer to fetch.
                    if (failure := future.exception(timeout=1)) is None:
                        answer = future.result(timeout=_WORKERLESS_SECONDS)
                        break
                if failure is not None:
                    raise failure
        except self._dask.KilledWorker:
            raise BeloteError(
                "The same deals killed several workers: a strategy may crash."
            ) from None
        except BeloteError:
            raise
        except Exception as error:
            raise BeloteError(f"The cluster failed: {error!r}") from error
        if isinstance(answer, str):
            raise remote.other_version(answer, remote.version())
        return remote.unwrapped(answer)

    def abandon(self, table: Table, futures: list[Future], interrupted: bool) -> None:
        for future in futures:
            future.release()

    def close(self) -> None:
        if self._client.status == "running":
            if self._has_bots:
                with suppress(Exception):
                    self._client.run(dismiss_bots, self._run, on_error="ignore")
            with suppress(Exception):
                self._client.set_metadata(self._place, {})
        if self._owned:
            with suppress(Exception):
                self._client.close(timeout=1)
