"""Tells the user that they are waiting for the compiler, in one line however many routines."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Is given a line when a routine starts to compile, and an empty one when it is done.
Display = Callable[[str], None]

_log = logging.getLogger("belote_sim")
_displays: list[Display] = []
_count = 0


def compilations() -> int:
    """How many routines this process has started to compile."""
    return _count


@contextmanager
def shown_by(display: Display) -> Iterator[None]:
    """For a terminal, which can write over its line. A log gets only the first notice."""
    _displays.append(display)
    try:
        yield
    finally:
        _displays.remove(display)


@contextmanager
def compiling(title: str) -> Iterator[None]:
    global _count
    _count += 1
    display = _displays[-1] if _displays else None
    if display:
        display(f"Compiling routine {_count}, kept for later runs: {title}")
    elif _count == 1:
        _log.warning("Compiling for some seconds; the code is kept for later runs...")
    try:
        yield
    finally:
        if display:
            display("")
