"""Runs a compiled strategy as Python, under watch."""

import sys
import time
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from types import FrameType

from belote_sim.plugins.dialect.sources import is_an_authors_module

Tracer = Callable[[FrameType, str, object], "Tracer | None"]


class OutOfTime(BaseException):
    """No `except Exception` of a strategy's catches it."""


class Printed(BaseException):
    def __init__(self, file: str, line: int) -> None:
        self.file, self.line = file, line


@contextmanager
def cut_short_at(deadline: float, files: Container[str]) -> Iterator[None]:
    """Raise `OutOfTime` at the first line of an author's files past this `time.thread_time()`.

    As Python, one decision of a search can take minutes. The product's own code is never cut short,
    since it may be loading machine code.
    """

    def at_a_line(frame: FrameType, event: str, argument: object) -> Tracer:
        if time.thread_time() > deadline:
            raise OutOfTime
        return at_a_line

    def at_a_call(frame: FrameType, event: str, argument: object) -> Tracer | None:
        module = frame.f_globals.get("__name__")
        is_theirs = frame.f_code.co_filename in files and is_an_authors_module(module)
        return at_a_line if is_theirs else None

    before = sys.gettrace()
    sys.settrace(at_a_call)
    try:
        yield
    finally:
        sys.settrace(before)


@contextmanager
def stopped_at_print() -> Iterator[None]:
    """Raise `Printed` in place of the first `print` in this thread."""

    def at_a_call(frame: FrameType, event: str, called: object) -> None:
        if event == "c_call" and called is print:
            raise Printed(frame.f_code.co_filename, frame.f_lineno)

    sys.setprofile(at_a_call)
    try:
        yield
    finally:
        sys.setprofile(None)
