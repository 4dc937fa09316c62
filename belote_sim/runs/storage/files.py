"""Writing files so that a reader finds the old content or the new, never half of it."""

import csv
import io
import json
import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import IO, TYPE_CHECKING, TextIO

import filelock

from belote_sim.errors import InputError
from belote_sim.render.text import printable
from belote_sim.runs.storage.standard_output import (
    descriptor_of,
    is_standard_output,
    reserved_output,
)

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

DRAFT = ".draft"
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)  # seconds

_log = logging.getLogger("belote_sim")


def draft_of(path: Path) -> Path:
    """Hidden, so that pandas skips it in a folder of Parquet files."""
    return path.with_name(f".{path.name}{DRAFT}")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Make any `OSError` name this file. The error of a full disk would name none."""
    try:
        yield
    except OSError as error:
        why = os.strerror(error.errno) if error.errno else str(error)
        raise OSError(error.errno, why, str(path)) from error


def patiently(change: Callable[[], object]) -> None:
    """Windows refuses to replace a file while it is open, as in a virus scanner for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def move(source: Path, target: Path) -> None:
    with naming(target):
        patiently(lambda: source.replace(target))


def write_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_of(path)
    try:
        with naming(path), draft.open("wb") as file:
            file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except BaseException:
        _remove_quietly(draft)
        raise


def _remove_quietly(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


@contextmanager
def exclusive(lock_file: Path, guarded: Path) -> Iterator[None]:
    """The system lifts the lock when its process ends, however that happens."""
    lock = filelock.FileLock(lock_file, blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(f"Another belote-sim is writing to {guarded} right now.") from None
    try:
        yield
    finally:
        _remove_quietly(lock_file)
        lock.release()


class _NamedFile(io.FileIO):
    def __init__(self, path: Path | int, known_as: Path) -> None:
        super().__init__(path, "w")
        self._known_as = known_as

    def write(self, content: "ReadableBuffer", /) -> int:
        with naming(self._known_as):
            return super().write(content)


def _opened(path: Path | int, known_as: Path) -> TextIO:
    raw = io.BufferedWriter(_NamedFile(path, known_as))
    return io.TextIOWrapper(raw, encoding="utf-8", newline="\n")


@contextmanager
def output_file(name: str | Path) -> Iterator[TextIO]:
    """A file that the user named, or standard output for `-`. It is checked before any play."""
    if is_standard_output(name):
        with reserved_output() as stream:
            yield stream
        return
    path = Path(name).expanduser()
    with ExitStack() as stack:
        try:
            # A stream, a pipe or a device is written to, and never replaced.
            special = _stream_behind(path)
            if special is None:
                path = path.resolve()
                path.parent.stat()  # the lock would make a folder that is missing
                stack.enter_context(exclusive(path.with_name(f".{path.name}.lock{DRAFT}"), path))
                stack.callback(_remove_quietly, draft_of(path))
            file = _opened(draft_of(path) if special is None else special, path)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot write {name}: {getattr(error, 'strerror', error)}.") from None
        with file:
            yield file
        if special is None:
            _put_in_place(path)


def _stream_behind(path: Path) -> Path | int | None:
    if (descriptor := descriptor_of(path)) is not None:
        return os.dup(descriptor)
    return path if path.exists() and not path.is_file() else None


def _put_in_place(path: Path) -> None:
    try:
        move(draft_of(path), path)
    except PermissionError:
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        other = next(name for name in names if not os.path.lexists(name))
        move(draft_of(path), other)
        _log.warning("Cannot replace %s, which may be open in a program. Wrote %s.", path, other)


def optional_file(name: str | Path | None) -> AbstractContextManager[IO[str] | None]:
    return nullcontext() if name is None else output_file(name)


def as_json(content: object) -> str:
    return json.dumps(content, indent=2, allow_nan=False) + "\n"


def as_csv(rows: Sequence[Mapping[str, object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
        return "'" + printable(value) if is_formula else printable(value)

    file = io.StringIO()
    lines = [rows[0], *(row.values() for row in rows)] if rows else []
    csv.writer(file, lineterminator="\n").writerows(map(cell, line) for line in lines)
    return file.getvalue()
