"""Writing files so that a reader finds the old content or the new, never half of it."""

import csv
import io
import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from belote_sim.errors import InputError
from belote_sim.render.text import printable

DRAFT = ".draft"


def draft_of(path: Path) -> Path:
    """Hidden, so that pandas skips it in a folder of Parquet files."""
    return path.with_name(f".{path.name}{DRAFT}")


def write_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with _replacing(path) as draft, draft.open("wb") as file:
        file.write(content if isinstance(content, bytes) else content.encode(errors="replace"))
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    draft = draft_of(path)
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        error.filename = error.filename or str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def output_file(name: str | Path) -> Iterator[IO[str]]:
    """A file that the user named, or standard output for `-`. It is checked before any play."""
    if str(name) == "-":
        yield sys.stdout
        return
    path = Path(name).expanduser()
    try:
        special = path.exists() and not path.is_file()  # a pipe or a device is not replaced
        path = path if special else path.resolve()
        file = (path if special else draft_of(path)).open("w", encoding="utf-8", newline="\n")
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write {name}: {getattr(error, 'strerror', error)}.") from None
    if special:
        with file:
            yield file
    else:
        with _replacing(path), file:
            yield file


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
