"""Keeps standard output for the answer, whatever a strategy prints."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

_answers: ContextVar[TextIO | None] = ContextVar("answers", default=None)
_DESCRIPTOR = re.compile(r"/(?:dev|proc/\d+(?:/task/\d+)?)/fd/(\d+)")
_MOST_LINKS = 40


def descriptor_of(name: str | Path) -> int | None:
    """The open stream that a name such as `/dev/stderr` stands for. The file behind it is not one
    that the user gave us to replace."""
    path = Path(name).expanduser()
    with suppress(OSError, ValueError):  # as at the first name that is no link
        for _ in range(_MOST_LINKS):
            path = Path(os.path.realpath(path.parent), path.name)
            if found := _DESCRIPTOR.fullmatch(path.as_posix()):
                return int(found[1])
            path = path.parent / path.readlink()
    return None


def is_standard_output(name: str | Path) -> bool:
    return str(name) == "-" or descriptor_of(name) == 1


def is_a_closed_pipe(error: OSError) -> bool:
    """Whether a reader of our output, such as `head`, has seen enough."""
    is_windows_way = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_way


@contextmanager
def even_if_unread() -> Iterator[None]:
    """For output that comes before a verdict, which a closed pipe must not lose."""
    try:
        yield
    except OSError as error:
        if not is_a_closed_pipe(error):
            raise


@contextmanager
def reserved_output() -> Iterator[TextIO]:
    """Gives the only way to standard output. All else goes to standard error meanwhile."""
    if (answers := _answers.get()) is not None:
        yield answers
        return
    with ExitStack() as stack:
        answers = sys.stdout
        if sys.__stdout__ is not None and sys.__stdout__ is answers:
            answers = stack.enter_context(_moved_aside(sys.__stdout__))
        stack.callback(_answers.reset, _answers.set(answers))
        stack.enter_context(redirect_stdout(sys.stderr))
        yield answers


@contextmanager
def _moved_aside(stream: TextIO) -> Iterator[TextIO]:
    """Libraries in C and child processes write to the descriptor, so that must move too."""
    stream.flush()
    descriptor = stream.fileno()
    with open(os.dup(descriptor), "w", encoding=stream.encoding, errors=stream.errors) as answers:  # noqa: PTH123
        os.dup2(2, descriptor)
        try:
            yield answers
        finally:
            stream.flush()
            os.dup2(answers.fileno(), descriptor)
            with even_if_unread():
                answers.close()
