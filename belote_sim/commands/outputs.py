"""Where the deals of each chunk go: to a file of records, to the run's folder, or into memory."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

from belote_sim.runs.job import Chunk
from belote_sim.runs.storage.folder import RunFolder
from belote_sim.runs.storage.kept import KeptInMemory, KeptOnDisk
from belote_sim.runs.storage.run import Kept

if TYPE_CHECKING:
    import pyarrow as pa


class Outputs:
    def __init__(self, folder: RunFolder | None, records: IO[str] | None) -> None:
        self._folder, self._records = folder, records
        self._in_memory: list[pa.Table] = []
        self.took_any = False

    def take(self, chunk: Chunk) -> None:
        self.took_any = True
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
