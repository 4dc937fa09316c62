"""The folder of a saved run: who may write to it, and its checkpoint and kept deals meanwhile."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import filelock

from belote_sim.errors import InputError
from belote_sim.runner.checkpoint import Checkpoint, Unreadable
from belote_sim.storage.files import DRAFT, as_json, draft_of, write_file
from belote_sim.storage.first_runs import first_run_id, upgraded
from belote_sim.storage.identity import Manifest, differences, run_id
from belote_sim.storage.manifest import FORMAT

if TYPE_CHECKING:
    from pyarrow import Table
    from pyarrow.parquet import ParquetWriter

MANIFEST, CHECKPOINT, KEPT = "run.json", "checkpoint", "deals.parquet"
_LOCK = ".lock"
_LITTER = {_LOCK, ".DS_Store", "Thumbs.db", "desktop.ini"}
_SECONDS_BETWEEN_SAVES = 2
_MOST_TIME_SAVING = 0.02


def damaged(folder: Path, why: str) -> InputError:
    return InputError(f"The saved run in {folder} is damaged: {why}.")


def read_json(folder: Path, name: str) -> Any:
    try:
        return json.loads((folder / name).read_bytes())
    except OSError as error:
        raise damaged(folder, f"cannot read {name} ({error.strerror})") from None
    except (ValueError, RecursionError):
        raise damaged(folder, f"{name} is not valid JSON") from None


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        reason = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise InputError(f"{folder} is not a saved run: {reason}.")
    manifest = read_json(folder, MANIFEST)
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int:
        raise damaged(folder, f"{MANIFEST} has no format version")
    if manifest["format"] > FORMAT:
        raise InputError(
            f"The saved run in {folder} has format {manifest['format']}, and this belote-sim reads "
            f"up to format {FORMAT}. Upgrade belote-sim to open it."
        )
    try:
        run_id(manifest)
        if not isinstance(manifest["seed"], int):
            raise TypeError
        for name in manifest.get("files", []):
            if Path(name).is_absolute() or ".." in Path(name).parts or not Path(name).parts:
                raise TypeError
    except (KeyError, TypeError, AttributeError):
        raise damaged(folder, f"{MANIFEST} lacks a field or has a wrong one") from None
    return manifest


class RunFolder:
    """A folder that this process alone is writing to."""

    def __init__(self, path: Path, overwrite: bool) -> None:
        self.path, self._overwrite = path, overwrite
        self.stored: Manifest | None = None
        self.checkpoint = Checkpoint()
        self._run = ""
        self._writer: ParquetWriter | None = None
        self._writing = ""
        self._save_due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    @staticmethod
    @contextmanager
    def claim(name: str | Path, overwrite: bool) -> Iterator["RunFolder"]:
        """Refuses a folder that is in use or, unless `overwrite`, holds anything but a run."""
        folder = RunFolder(Path(name).expanduser(), overwrite)
        path, lock = folder.path, filelock.FileLock(folder.path / _LOCK, blocking=False)
        try:
            existed = path.exists()
            if existed and not overwrite and not (path / MANIFEST).exists():
                folder._refuse_other_contents()
            path.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except filelock.Timeout:
            raise InputError(f"Another belote-sim is writing to {path} right now.") from None
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            raise InputError(
                f"Cannot write to {path}: {getattr(error, 'strerror', error)}."
            ) from None
        try:
            if (path / MANIFEST).exists():
                try:
                    folder.stored = read_manifest(path)
                except InputError:
                    if not overwrite:
                        raise
            yield folder
        finally:
            folder._drop_draft()
            with suppress(OSError):
                (path / _LOCK).unlink()
            lock.release()
            if not existed:
                with suppress(OSError):
                    path.rmdir()

    def _refuse_other_contents(self) -> None:
        names = (entry.name for entry in self.path.iterdir())
        if other := sorted(n for n in names if n not in _LITTER and not n.endswith(DRAFT)):
            raise InputError(
                f"{self.path} holds other files, such as {other[0]}. "
                "Choose an empty folder, or add --overwrite."
            )

    @property
    def seed(self) -> int | None:
        """The seed to go on with."""
        return self.stored["seed"] if self.stored and not self._overwrite else None

    def begin(self, manifest: Manifest, sources: dict[str, bytes], resume: bool = True) -> None:
        """Make the folder this run's, and read how far the run had come."""
        self._run = run_id(manifest)
        if self._overwrite:
            self._clear()
        elif self.stored:
            self._refuse_another_run(upgraded(self.stored, manifest, self.path, sources), manifest)
        if resume:
            self._read_checkpoint()
        else:
            (self.path / CHECKPOINT).unlink(missing_ok=True)
        # A finished run stays whole while it is being extended, unless its deals must go.
        if not self.stored or "checksums" not in self.stored or self._kept_are_lost():
            self.stored = manifest | {"files": [*(self.stored or {}).get("files", []), *sources]}
            write_file(self.path / MANIFEST, as_json(self.stored))
        for name, source in sources.items():
            write_file(self.path / name, source)
        for file in self._kept_on_disk():
            if file.name not in self.checkpoint.kept_files:
                file.unlink()

    def _refuse_another_run(self, stored: Manifest, wanted: Manifest) -> None:
        if why := next(differences(stored, wanted), None):
            raise InputError(
                f"{self.path} holds another run: {why}. "
                "Choose another folder, or add --overwrite to replace it."
            )

    def _kept_on_disk(self) -> list[Path]:
        return list((self.path / KEPT).glob("*part-*"))

    def _kept_are_lost(self) -> bool:
        return not self.checkpoint.kept_files and bool(self._kept_on_disk())

    def _clear(self) -> None:
        """Remove the files of the run that was here, and none of the user's."""
        names = [CHECKPOINT, *(self.stored or {}).get("files", [])]
        for file in (*(self.path / name for name in names), *self._kept_on_disk()):
            if file.parent.resolve().is_relative_to(self.path.resolve()):
                file.unlink(missing_ok=True)
                for parent in file.relative_to(self.path).parents[:-1]:
                    with suppress(OSError):
                        (self.path / parent).rmdir()
        self.stored = None

    def _read_checkpoint(self) -> None:
        file = self.path / CHECKPOINT
        if not file.exists():
            return
        try:
            self.checkpoint = self._checkpoint_in(file)
            for name in self.checkpoint.kept_files:
                if not is_whole_parquet(self.path / KEPT / name):
                    raise Unreadable(f"its kept deals in {name} are missing or damaged")
        except Unreadable as error:
            raise InputError(
                f"Cannot go on from {file}: {error}. Delete that file to play the run again."
            ) from None

    def _checkpoint_in(self, file: Path) -> Checkpoint:
        """One of release 0.1.0 gets today's id at once, before its manifest is replaced."""
        content = file.read_bytes()
        try:
            return Checkpoint.from_bytes(content, self._run)
        except Unreadable:
            if not self.stored:
                raise
        checkpoint = Checkpoint.from_bytes(content, first_run_id(self.stored))
        write_file(file, checkpoint.to_bytes(self._run))
        return checkpoint

    def keep(self, deals: "Table") -> None:
        """Add an Arrow table to the kept deals."""
        import pyarrow.parquet as parquet

        if self._writer is None:
            self._writing = f"part-{len(self.checkpoint.kept_files):06}.parquet"
            (self.path / KEPT).mkdir(exist_ok=True)
            repetitive = [f.name for f in deals.schema if str(f.type) not in ("string", "int64")]
            self._writer = parquet.ParquetWriter(
                draft_of(self.path / KEPT / self._writing),
                deals.schema.with_metadata({"belote_sim_format": str(FORMAT)}),
                use_dictionary=repetitive,
                compression="zstd",
                write_page_checksum=True,
            )
        self._writer.write_table(deals)

    def save_if_due(self) -> None:
        if time.monotonic() >= self._save_due:
            self.save_progress()

    def save_progress(self) -> None:
        """The kept deals first, so that a checkpoint never counts on a file that is not there."""
        began = time.monotonic()
        if self._writer is not None:
            self._writer.close()
            self._writer, file = None, self.path / KEPT / self._writing
            draft_of(file).replace(file)
            self.checkpoint.kept_files.append(self._writing)
        if self.checkpoint.phases:
            write_file(self.path / CHECKPOINT, self.checkpoint.to_bytes(self._run))
        took = time.monotonic() - began
        self._save_due = time.monotonic() + max(_SECONDS_BETWEEN_SAVES, took / _MOST_TIME_SAVING)

    def _drop_draft(self) -> None:
        if self._writer is not None:
            with suppress(OSError):
                self._writer.close()
            draft_of(self.path / KEPT / self._writing).unlink(missing_ok=True)


def is_whole_parquet(file: Path) -> bool:
    import pyarrow.parquet as parquet

    try:
        parquet.read_metadata(file)
    except (OSError, ValueError):
        return False
    return True
