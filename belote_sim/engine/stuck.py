"""Machine code cannot be interrupted. So a call that may never return gets a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from belote_sim.errors import StrategyError
from belote_sim.plugins.definition import Strategy

T = TypeVar("T")

# The user's strategy that is being asked, if any, and a number that rises with each question.
Asked = tuple[Strategy | None, int]

PARTING_SECONDS = 0.25  # in which a strategy may still answer after Ctrl-C
_PATIENCE_SECONDS = 10
_LOOK_SECONDS = 0.05

_log = logging.getLogger("belote_sim")


class Stuck(StrategyError):
    """A compiled strategy was left behind, still running."""


class Watch:
    """It names a strategy that is slow to answer. If it `gives_up`, that is an error."""

    def __init__(self) -> None:
        self.gives_up = self.is_interrupted = False
        self._named: set[str] = set()

    def call(self, play: Callable[[], T], asked: Callable[[], Asked]) -> T:
        future: Future[T] = Future()
        threading.Thread(target=fulfil, args=(future, play), daemon=True).start()
        last, since = asked(), time.monotonic()
        try:
            while not self.is_interrupted:
                if wait([future], _LOOK_SECONDS).done:
                    return future.result()
                if (now := asked()) != last:
                    last, since = now, time.monotonic()
                elif last[0] and time.monotonic() - since > _PATIENCE_SECONDS:
                    self._name(last, since)
                    if self.gives_up:
                        raise Stuck(_account(last, since))
            raise KeyboardInterrupt
        except KeyboardInterrupt:
            self.gives_up = False
            if not wait([future], PARTING_SECONDS).done and asked() == last:
                self._name(last, since)
            raise

    def _name(self, asked: Asked, since: float) -> None:
        if asked[0] and not self.gives_up and str(asked[0]) not in self._named:
            self._named.add(str(asked[0]))
            _log.warning("%s", _account(asked, since))


def fulfil(future: Future[T], work: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)


def _account(asked: Asked, since: float) -> str:
    strategy, _ = asked
    assert strategy
    return (
        f"The {strategy.role} {strategy} has not answered for {time.monotonic() - since:.1f} "
        "seconds. It may be stuck in a loop: with compile=False, Ctrl-C and --debug show where."
    )
