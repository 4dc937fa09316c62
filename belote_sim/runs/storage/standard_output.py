"""Keeps standard output for the answer, whatever a strategy prints."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TextIO

_answers: ContextVar[TextIO | None] = ContextVar("answers", default=None)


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
