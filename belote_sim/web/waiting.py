"""Why the page is kept waiting."""

from collections.abc import Iterator
from contextlib import contextmanager

from belote_sim.native.notices import compilations


class Waiting:
    """Whether the engine has started to compile during the actions that are under way."""

    def __init__(self) -> None:
        self._actions = self._compiled_before = 0

    @property
    def is_compiling(self) -> bool:
        return bool(self._actions) and compilations() > self._compiled_before

    @contextmanager
    def for_one_action(self) -> Iterator[None]:
        """For the event loop alone."""
        if not self._actions:
            self._compiled_before = compilations()
        self._actions += 1
        try:
            yield
        finally:
            self._actions -= 1
