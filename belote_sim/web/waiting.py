"""Why the page is kept waiting."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class Waiting(logging.Handler):
    """While an action runs, it listens for the notice with which the engine starts to compile."""

    def __init__(self) -> None:
        super().__init__()
        self.is_compiling, self._actions = False, 0

    def emit(self, record: logging.LogRecord) -> None:
        self.is_compiling |= str(record.msg).startswith("Compiling")

    @contextmanager
    def for_one_action(self) -> Iterator[None]:
        """For the event loop alone."""
        log = logging.getLogger("belote_sim")
        log.addHandler(self)
        self._actions += 1
        try:
            yield
        finally:
            self._actions -= 1
            if not self._actions:
                self.is_compiling = False
                log.removeHandler(self)
