"""Kept deals as files of Parquet. A result reads them late, and must never get another run's."""

from __future__ import annotations

import hashlib
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from belote_sim.errors import InputError
from belote_sim.runs.storage.files import draft_of, move, naming
from belote_sim.runs.storage.layout import KEPT, damaged, located

if TYPE_CHECKING:
    from pyarrow import Table

FORMAT = 1
PARTS = f"part-{6 * '[0-9]'}.parquet"  # the pattern of their names
_FOOTER = 2**14  # the last bytes of a file, which hold the size and range of its columns

_in_use: weakref.WeakSet[KeptOnDisk] = weakref.WeakSet()


class KeptInMemory:
    def __init__(self, chunks: list[Table]) -> None:
        self._chunks = chunks

    def pieces(self) -> Iterator[Table]:
        return iter(self._chunks)


class KeptOnDisk:
    """The files as they are now. If this process replaces them, it first sets them aside."""

    def __init__(self, folder: Path, parts: Sequence[str]) -> None:
        self.folder, self.parts = folder.resolve(), list(parts)
        self._stamps = [self._stamp(part) for part in parts]
        _in_use.add(self)

    def _file(self, part: str) -> Path:
        return located(self.folder, f"{KEPT}/{part}")

    def _stamp(self, part: str) -> bytes | None:
        with suppress(OSError), self._file(part).open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _FOOTER, 0))
            return hashlib.sha256(b"%d " % size + file.read()).digest()
        return None

    def is_intact(self) -> bool:
        stamps = [self._stamp(part) for part in self.parts]
        return stamps == self._stamps and all(is_whole(self._file(part)) for part in self.parts)

    def pieces(self) -> Iterator[Table]:
        import pyarrow as pa
        from pyarrow import parquet

        columns = None  # those of the first file: a later release may have added others
        for part, stamp in zip(self.parts, self._stamps, strict=True):
            self._check(part, stamp)
            try:
                with parquet.ParquetFile(self._file(part), page_checksum_verification=True) as file:
                    columns = columns or file.schema_arrow.names
                    for batch in file.iter_batches(columns=columns):
                        yield pa.Table.from_batches([batch]).select(columns)
            except (OSError, ValueError):
                raise damaged(self.folder, f"{KEPT}/{part} is missing or cut short") from None
            self._check(part, stamp)

    def _check(self, part: str, stamp: bytes | None) -> None:
        if self._stamp(part) != stamp:
            raise InputError(
                f"The kept deals of this result are no longer in {self.folder}: they were "
                "replaced or removed after it was made. Play it again with its seed."
            )

    def set_aside(self) -> None:
        aside = Path(tempfile.mkdtemp(prefix="belote-sim-"))
        weakref.finalize(self, shutil.rmtree, aside, ignore_errors=True)
        (aside / KEPT).mkdir()
        for part in self.parts:
            try:
                os.link(self._file(part), aside / KEPT / part)
            except OSError:  # another disk
                shutil.copyfile(self._file(part), aside / KEPT / part)
        self.folder = aside


Kept = KeptInMemory | KeptOnDisk


def rescue_from(folder: Path, names: Sequence[str] | None = None) -> None:
    """These files, or all, are about to go. The results that still refer to them get their own."""
    for kept in list(_in_use):
        own = {f"{KEPT}/{part}" for part in kept.parts}
        if kept.folder == folder.resolve() and (names is None or own.intersection(names)):
            with suppress(OSError):  # then reading them will say that they are gone
                kept.set_aside()


def follow(folder: Path, to: Path) -> None:
    """The kept deals in one folder have moved to another."""
    for kept in list(_in_use):
        if kept.folder == folder.resolve():
            kept.folder = to.resolve()


class PartWriter:
    """One file of kept deals, which appears once it is whole."""

    def __init__(self, folder: Path, number: int, first: Table) -> None:
        from pyarrow import parquet

        self.file = folder / KEPT / f"part-{number:06}.parquet"
        self.file.parent.mkdir(parents=True, exist_ok=True)
        repetitive = [f.name for f in first.schema if str(f.type) not in ("string", "int64")]
        with naming(self.file):
            self._writer = parquet.ParquetWriter(
                draft_of(self.file),
                first.schema.with_metadata({"belote_sim_format": str(FORMAT)}),
                use_dictionary=repetitive,
                compression="zstd",
                write_page_checksum=True,
            )

    def write(self, deals: Table) -> None:
        with naming(self.file):
            self._writer.write_table(deals)

    def finish(self) -> None:
        with naming(self.file):
            self._writer.close()
            with draft_of(self.file).open("ab") as file:
                os.fsync(file.fileno())
        move(draft_of(self.file), self.file)

    def drop(self) -> None:
        with suppress(OSError):
            self._writer.close()
        with suppress(OSError):
            draft_of(self.file).unlink()


def is_whole(file: Path) -> bool:
    from pyarrow import parquet

    try:
        parquet.read_metadata(file)
    except (OSError, ValueError):
        return False
    return True
