"""How far a run has come: a bar on a terminal, and otherwise a line now and then."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta

from belote_sim.native import notices
from belote_sim.native.cache import playing_clock
from belote_sim.render.text import printable

Progress = Callable[[str, int, int], None]

_SECONDS_BETWEEN_LINES = 15
_SECONDS_BEFORE_FIRST_LINE = 1.5


class _Rate:
    """The rate and the time left in the current stage."""

    def __init__(self) -> None:
        self.title = ""
        self.began, self._first, self._done = 0.0, 0, 0

    def describe(self, title: str, done: int, total: int) -> str:
        if title != self.title or done < self._done:
            self.title, self.began, self._first = title, playing_clock(), done
        self._done = done
        counts = f"{done:,} of {total:,} {printable(title)}"
        if done == self._first:
            return counts
        rate = (done - self._first) / max(playing_clock() - self.began, 1e-6)
        left = timedelta(seconds=min(round((total - done) / rate), 10**12))
        decimals = 0 if rate > 10 else 2
        return f"{counts}, {rate:,.{decimals}f}/s, {left} left"


def _in_the_last_line(text: str) -> None:
    width = shutil.get_terminal_size().columns - 1
    print(f"{printable(text):{width}.{width}}", end="\r", file=sys.stderr, flush=True)


def compiling_display() -> AbstractContextManager[None]:
    """On a terminal, one line says what is being compiled, and is gone afterwards."""
    on_a_terminal = sys.stderr and sys.stderr.isatty()
    return notices.shown_by(_in_the_last_line) if on_a_terminal else nullcontext()


@contextmanager
def progress_display(wanted: bool) -> Iterator[Progress]:
    so_far = _Rate()
    if not wanted:
        yield lambda title, done, total: None
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, TextColumn
        from rich.progress import Progress as Bar

        text = TextColumn("{task.description}", markup=False)
        console = Console(stderr=True)
        bar = Bar(BarColumn(16), text, console=console, transient=True, redirect_stdout=False)
        task = bar.add_task("")
        with bar, notices.shown_by(lambda line: bar.update(task, description=printable(line))):
            yield lambda title, done, total: bar.update(
                task, description=so_far.describe(title, done, total), completed=done, total=total
            )
    else:
        due = 0.0

        def report(title: str, done: int, total: int) -> None:
            nonlocal due
            line = so_far.describe(title, done, total)
            settled = playing_clock() > max(due, so_far.began + _SECONDS_BEFORE_FIRST_LINE)
            if settled and 0 < done < total:
                due = playing_clock() + _SECONDS_BETWEEN_LINES
                print(line, file=sys.stderr, flush=True)

        yield report
