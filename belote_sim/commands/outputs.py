"""Where a run may write, and where each chunk's deals go: to records, its folder or memory."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from belote_sim.commands.options import RunRequest
from belote_sim.commands.result import Result
from belote_sim.commands.study import Study
from belote_sim.errors import InputError
from belote_sim.plugins.plugin_files import PluginFiles
from belote_sim.runs.job import Chunk
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.kept import Kept, KeptInMemory, KeptOnDisk

if TYPE_CHECKING:
    import pyarrow as pa


def refuse_clashes(
    request: RunRequest[Result],
    studies: Sequence[Study[Result]],
    folder: RunFolder | None,
    files: PluginFiles,
) -> None:
    """No output may replace a file that the command reads, or one of its saved run."""
    read, copies = (*files.paths(), *_files_of_bots(studies), *request.input_files()), files.copies
    inputs = {_identity_of(file): file for file in read}
    if folder:
        for name in sorted(folder.own_files() - set(copies)):
            if file := inputs.get(_identity_of(folder.path / name)):
                raise InputError(
                    f"This command reads {file}, which its saved run would replace. "
                    "Copy that file elsewhere, or choose another folder."
                )
    for name in set(request.output_files()) - {"-"}:
        if _identity_of(Path(name)) in inputs:
            raise InputError(
                f"This command reads {name}, so it cannot write there. Choose another."
            )
        if folder:
            needed = folder.own_files().union(copies) - set(request.attachments)
            refuse_a_name_of_the_run(name, folder, needed)


def refuse_a_name_of_the_run(name: str | Path, folder: RunFolder, needed: set[str]) -> None:
    if _identity_of(Path(name)) in {_identity_of(folder.path / each) for each in needed}:
        raise InputError(f"The saved run needs the name {name} itself. Choose another.")


def _files_of_bots(studies: Sequence[Study[Result]]) -> list[Path]:
    commands = (bot.command for study in studies for bot in study.catalogue.bots)
    return [each.folder / word.file for each in commands for word in each.words if word.file]


def _identity_of(file: Path) -> object:
    """The same for all its names: through links, and in other letter cases where those count."""
    try:
        status = file.expanduser().stat()
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(file.expanduser()))
    return status.st_dev, status.st_ino


class Outputs:
    def __init__(
        self, folder: RunFolder | None, records: IO[str] | None, files: PluginFiles
    ) -> None:
        self._folder, self._records, self._files = folder, records, files
        self._in_memory: list[pa.Table] = []
        self.took_any = False

    def take(self, chunk: Chunk) -> None:
        self.took_any = True
        self._files.add(chunk.opened)
        if self._records:
            self._records.writelines(line + "\n" for line in chunk.records)
        if self._folder:
            if chunk.kept is not None:
                self._folder.keep(chunk.kept)
            self._folder.save_if_due()
        elif chunk.kept is not None:
            self._in_memory.append(chunk.kept)

    def kept(self) -> Kept | None:
        if self._folder and (parts := self._folder.checkpoint.kept_files):
            return KeptOnDisk(self._folder.work, parts)
        return KeptInMemory(self._in_memory) if self._in_memory else None
