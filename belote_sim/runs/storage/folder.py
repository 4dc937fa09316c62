"""The folder of a saved run: who may write to it, and its checkpoint and kept deals meanwhile.

A finished run is left as it is until the one that extends or replaces it is finished too.
"""

import logging
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from belote_sim.errors import InputError
from belote_sim.fields import JsonObject
from belote_sim.plugins.observing import with_plain_line_ends
from belote_sim.runs.checkpoint import Checkpoint, Unreadable, is_checkpoint
from belote_sim.runs.storage.commit import commit, discard, make_ready, remove
from belote_sim.runs.storage.files import DRAFT, as_json, exclusive, move, write_file
from belote_sim.runs.storage.identity import Manifest, differences, parts_of, run_id, shortfalls
from belote_sim.runs.storage.kept import PARTS, PartWriter, follow, is_whole, rescue_from
from belote_sim.runs.storage.layout import (
    CHECKPOINT,
    IN_EVERY_RUN,
    KEPT,
    LOCK,
    MANIFEST,
    NEXT,
    SCRATCH,
    SUMMARY,
    has_manifest,
    is_finished,
    kept_names,
    read_json,
    read_manifest,
)
from belote_sim.runs.storage.migrations import comparable, lists_its_files_last, upgraded_manifest

if TYPE_CHECKING:
    from pyarrow import Table

_ENDINGS_OF_FILES = (".pdf", ".html", ".md", ".tex", ".svg", ".png", ".csv", ".json")
_LITTER = {LOCK, NEXT, ".lock", ".DS_Store", "Thumbs.db", "desktop.ini"}
_USUAL_FILES = (*IN_EVERY_RUN, "tables/*.csv", "figures/*.png", "plugins/*/**/*.*")
_OVERWRITES = ".overwrites"  # marks a waiting run that may go on without `overwrite`
_SECONDS_BETWEEN_SAVES = 2
_MOST_TIME_SAVING = 0.02
_MOST_REASONS = 3

_log = logging.getLogger("belote_sim")

Files = Mapping[str, str | bytes]


class Held(NamedTuple):
    """What a folder has of a run. Only a finished one has a `summary`."""

    manifest: Manifest
    checkpoint: Checkpoint
    summary: JsonObject


def _refuse_the_name_of_a_file(path: Path) -> None:
    if (suffix := path.suffix.lower()) in _ENDINGS_OF_FILES:
        raise InputError(
            f"A run is saved as a folder, and {path.name} is the name of a {suffix} file. Name a "
            "folder: it gets the report, the figures and the tables, and `belote-sim report DIR` "
            "adds PDF, SVG and LaTeX."
        )


class RunFolder:
    """A folder that this process alone is writing to.

    `stored` is the manifest of the run that it opens as, and `waiting` that of an unfinished run
    which is to replace that one.
    """

    def __init__(self, path: Path, overwrite: bool) -> None:
        self.path, self.overwrite = path, overwrite
        self.stored: Manifest | None = None
        self.waiting: Manifest | None = None
        self.checkpoint = Checkpoint()
        self.work = path  # where the checkpoint and the kept deals go
        self._ours: set[str] = set()  # the files that a run wrote, which alone may be replaced
        self._run = ""
        self._writer: PartWriter | None = None
        self._save_due = time.monotonic() + _SECONDS_BETWEEN_SAVES

    @staticmethod
    @contextmanager
    def claim(name: str | Path, overwrite: bool) -> Iterator["RunFolder"]:
        """Refuses a folder that is in use or, unless `overwrite`, holds anything but a run."""
        folder = RunFolder(Path(name).expanduser(), overwrite)
        path = folder.path
        with ExitStack() as stack:
            try:
                if not path.exists():
                    _refuse_the_name_of_a_file(path)
                    path.mkdir(parents=True, exist_ok=True)
                    stack.callback(_remove_if_empty, path)
                stack.enter_context(exclusive(path / LOCK, path))
            except InputError:
                raise
            except (OSError, ValueError) as error:
                why = getattr(error, "strerror", error)
                raise InputError(f"Cannot write to {path}: {why}.") from None
            stack.callback(folder._drop_drafts)
            folder._take_stock()
            yield folder

    def _take_stock(self) -> None:
        try:
            commit(self.path)
        except PermissionError as error:
            raise InputError(_held_open(error)) from None
        discard(self.path / SCRATCH)
        if has_manifest(self.path):
            self._read_stored()
        elif not self.overwrite:
            self._refuse_other_contents()
        with suppress(InputError):
            self.waiting = read_manifest(self.path / NEXT)

    def _read_stored(self) -> None:
        try:
            stored = self.stored = read_manifest(self.path)
        except InputError:
            if not self.overwrite:
                raise
            if is_checkpoint(self.path / CHECKPOINT):  # a run of ours, whose list of files is lost
                self._ours = self._names_like(*_USUAL_FILES, f"{KEPT}/{PARTS}")
            return
        self._ours = {MANIFEST, CHECKPOINT, *stored.get("files", []), *kept_names(stored)}
        if _keeps_deals(stored):
            self._ours |= self._names_like(f"{KEPT}/{PARTS}")
        is_cut_short = not is_finished(stored) and (self.path / SUMMARY).exists()
        if is_cut_short and lists_its_files_last(stored):
            self._ours |= self._names_like(*_USUAL_FILES)

    def _names_like(self, *patterns: str) -> set[str]:
        files = (file for pattern in patterns for file in self.path.glob(pattern))
        return {file.relative_to(self.path).as_posix() for file in files}

    def _refuse_other_contents(self) -> None:
        names = (entry.name for entry in self.path.iterdir())
        if other := sorted(n for n in names if n not in _LITTER and not n.endswith(DRAFT)):
            raise InputError(
                f"{self.path} holds other files, such as {other[0]}. "
                "Choose an empty folder, or add --overwrite."
            )

    def refuse_to_replace_others(self, names: Iterable[str]) -> None:
        for name in sorted(set(names) - self._ours):
            if file := self._in_the_way_of(name):
                raise InputError(
                    f"{file} was not written by a run of belote-sim, so it will not be replaced. "
                    "Move it, or choose another folder."
                )

    def _in_the_way_of(self, name: str) -> Path | None:
        """Whatever has this name already, or a file where one of its folders should be."""
        if os.path.lexists(self.path / name):
            return self.path / name
        above = (self.path / parent for parent in Path(name).parents)
        return next(filter(Path.is_file, above), None)

    def is_waiting(self, wanted: Manifest) -> bool:
        if self.waiting is None:
            return False
        return not any(differences(comparable(self.waiting, wanted), wanted))

    def _why_not(self, wanted: Manifest) -> str | None:
        """Why the wanted run cannot take the place of the stored one."""
        if self.stored is None:
            return None
        why = "; ".join(islice(differences(comparable(self.stored, wanted), wanted), _MOST_REASONS))
        if why or not is_finished(self.stored):
            return why
        return next(shortfalls(self.answers(), wanted), None)

    def answers(self) -> list[tuple[Manifest, JsonObject]]:
        """Each part of a finished run, with its summary if that can be read."""
        if self.stored is None or not is_finished(self.stored):
            return []
        parts = parts_of(self.stored)
        with suppress(InputError):
            return list(zip(parts, parts_of(read_json(self.path, SUMMARY)), strict=False))
        return [(part, {}) for part in parts]

    def own_files(self) -> set[str]:
        """The names of those that a run here may replace or remove."""
        return self._ours | set(IN_EVERY_RUN)

    def another_run(self, why: str) -> InputError:
        return InputError(
            f"{self.path} holds another run: {why}. "
            "Choose another folder, or add --overwrite to replace it."
        )

    def refuse_another_run(self, wanted: Manifest, sources: Mapping[str, bytes]) -> None:
        if not self.overwrite and (why := self._why_not(wanted)):
            if changed := self._changed_copies(sources):
                why += f" (its copy of {changed[0].split('/', 2)[2]} differs)"
            raise self.another_run(why)

    def _changed_copies(self, sources: Mapping[str, bytes]) -> list[str]:
        copies = {name: self.path / name for name in sources if (self.path / name).is_file()}
        return [
            name
            for name, copy in copies.items()
            if with_plain_line_ends(copy.read_bytes()) != with_plain_line_ends(sources[name])
        ]

    def admit(self, manifest: Manifest, sources: Mapping[str, bytes]) -> Held | None:
        """Refuse a run that has no place here. Gives what is here of it, and writes nothing."""
        self._run = run_id(manifest)
        is_waiting = not self.overwrite and self.is_waiting(manifest)
        if not (is_waiting and (self.path / NEXT / _OVERWRITES).exists()):
            self.refuse_another_run(manifest, sources)
        self.refuse_to_replace_others([*IN_EVERY_RUN, *sources])
        if _keeps_deals(manifest):
            self.refuse_to_replace_others([f"{KEPT}/{PARTS}", *self._names_like(f"{KEPT}/{PARTS}")])
        if is_waiting:
            assert self.waiting
            self.work = self.path / NEXT
            self._read_checkpoint()
            return Held(self.waiting, self.checkpoint, {}) if self.checkpoint.stages else None
        if self.overwrite or self.stored is None:
            return None
        self._read_checkpoint()
        if not is_finished(self.stored):
            return Held(self.stored, self.checkpoint, {}) if self.checkpoint.stages else None
        if not set(self.stored.get("kept_files", [])) <= set(self.checkpoint.kept_files):
            self.checkpoint = Checkpoint()
        summary = {}
        with suppress(InputError):
            summary = read_json(self.path, SUMMARY)
        return Held(upgraded_manifest(self.stored), self.checkpoint, summary)

    def begin(self, manifest: Manifest, sources: Files) -> None:
        """Make room for the run that was admitted."""
        if self.work == self.path and not is_finished(self.stored):
            self._begin_in_place(manifest, sources, resume=not self.overwrite)
        elif self.overwrite:
            self._begin_aside(manifest)
        if _keeps_deals(manifest):
            self._remove_uncounted_parts()

    def _begin_in_place(self, manifest: Manifest, sources: Files, resume: bool) -> None:
        if not resume:
            # The checkpoint is removed first, since it counts on the other files. If it is all that
            # shows them to be ours, a manifest that lists them is written before it goes.
            if self.stored is None and self._ours:
                self._write_unfinished(manifest, self._ours)
            remove(self.path, CHECKPOINT)
            gone = sorted(self._ours - {MANIFEST, CHECKPOINT})
            rescue_from(self.path, gone)
            for name in gone:
                remove(self.path, name)
            self._ours = set()
        listed = {name for name in self._ours if not name.startswith(f"{KEPT}/")}
        self._write_unfinished(manifest, listed | set(sources))
        self._ours |= {MANIFEST, CHECKPOINT, *sources}
        for name, source in sources.items():
            write_file(self.path / name, source)

    def _write_unfinished(self, manifest: Manifest, files: set[str]) -> None:
        self.stored = manifest | {"files": sorted(files - {MANIFEST, CHECKPOINT})}
        write_file(self.path / MANIFEST, as_json(self.stored))

    def _begin_aside(self, manifest: Manifest) -> None:
        self.work, self.checkpoint = self.path / NEXT, Checkpoint()
        rescue_from(self.work)
        discard(self.work)
        if self.overwrite:
            write_file(self.work / _OVERWRITES, "")
        write_file(self.work / MANIFEST, as_json(manifest))

    def work_in_scratch(self) -> None:
        """For a run that starts from nothing, and could not go on if it were stopped."""
        self.work, self.checkpoint = self.path / SCRATCH, Checkpoint()

    def keep_scratch(self, manifest: Manifest) -> None:
        """Let the run in scratch go on if it is stopped, unless another is waiting already."""
        aside = self.path / NEXT
        if self.waiting is None or self.is_waiting(manifest):
            self.save_progress()
            write_file(self.work / MANIFEST, as_json(manifest))
            if (aside / _OVERWRITES).exists():
                write_file(self.work / _OVERWRITES, "")
            rescue_from(aside)
            discard(aside)
            move(self.work, aside)
            self.work = aside

    def _remove_uncounted_parts(self) -> None:
        for file in (self.work / KEPT).glob(PARTS):
            if file.name not in self.checkpoint.kept_files:
                remove(self.work, f"{KEPT}/{file.name}")

    def _read_checkpoint(self) -> None:
        file = self.work / CHECKPOINT
        if not file.exists():
            return
        try:
            self.checkpoint = Checkpoint.from_bytes(file.read_bytes(), self._run)
            for name in self.checkpoint.kept_files:
                if not is_whole(self.work / KEPT / name):
                    raise Unreadable(f"its kept deals in {name} are missing or damaged")
        except Unreadable as error:
            raise InputError(
                f"Cannot go on from {file}: {error}. Delete that file to play the run again."
            ) from None

    def keep(self, deals: "Table") -> None:
        """Add an Arrow table to the kept deals."""
        if self._writer is None:
            self._writer = PartWriter(self.work, len(self.checkpoint.kept_files), deals)
        self._writer.write(deals)

    def save_if_due(self) -> None:
        if time.monotonic() >= self._save_due:
            self.save_progress()

    def save_progress(self) -> None:
        """The kept deals first, so that a checkpoint never counts on a file that is not there."""
        began = time.monotonic()
        self._finish_part()
        if self.checkpoint.stages:
            # While another program has the last one open, play goes on without a new one.
            with suppress(PermissionError):
                write_file(self.work / CHECKPOINT, self.checkpoint.to_bytes(self._run))
        took = time.monotonic() - began
        self._save_due = time.monotonic() + max(_SECONDS_BETWEEN_SAVES, took / _MOST_TIME_SAVING)

    def _finish_part(self) -> None:
        if self._writer is not None:
            self._writer.finish()
            self.checkpoint.kept_files.append(self._writer.file.name)
            self._writer = None

    def finish(self, manifest: Manifest, files: Files) -> None:
        """Make the folder open as this manifest and these files, all at one instant.

        A file that the manifest lists and `files` lacks stays as it is.
        """
        self._finish_part()
        in_place = self.work == self.path
        staged = self.path / SCRATCH if in_place else self.work
        self.refuse_to_replace_others(files if in_place else [*files, *kept_names(manifest)])
        for name, content in files.items():
            write_file(staged / name, content)
        staying = {MANIFEST, *manifest["files"], *kept_names(manifest)}
        if self.checkpoint.stages:
            write_file(staged / CHECKPOINT, self.checkpoint.to_bytes(self._run))
        if self.checkpoint.stages or in_place:
            staying.add(CHECKPOINT)
        if in_place:  # an extension that was stopped may have kept more deals than the manifest
            staying |= self._names_like(f"{KEPT}/{PARTS}")
        write_file(staged / MANIFEST, as_json(manifest))
        if not in_place:
            rescue_from(self.path)
        worked_in_scratch = self.work == self.path / SCRATCH
        if worked_in_scratch and (self.overwrite or self.is_waiting(manifest)):
            discard(self.path / NEXT)  # or it could later replace this run unasked
        make_ready(self.path, staged, self._ours - staying)
        follow(staged, to=self.path)
        self.work = self.path
        try:
            commit(self.path)
        except PermissionError as error:
            _log.warning("The run is saved. %s", _held_open(error, self.path))

    def _drop_drafts(self) -> None:
        if self._writer is not None:
            self._writer.drop()
        with suppress(OSError):
            discard(self.path / SCRATCH)


def _held_open(error: PermissionError, folder: Path | None = None) -> str:
    next_step = f"run `belote-sim report` on {folder}" if folder else "try again"
    return (
        f"Cannot replace {error.filename}, which another program may have open. "
        f"Close it, and {next_step}."
    )


def _keeps_deals(manifest: Manifest) -> bool:
    return any(part["keep_deals"] for part in parts_of(manifest))


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        path.rmdir()
