"""Where the deals of each chunk go: to a file of records, to the run's folder, or into memory."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import IO, TYPE_CHECKING

from belote_sim.runner.job import Chunk
from belote_sim.storage.folder import RunFolder
from belote_sim.storage.saving import kept_dataset

if TYPE_CHECKING:
    import pyarrow as pa
    from pyarrow.dataset import Dataset


class Outputs:
    def __init__(self, folder: RunFolder | None, records: IO[str] | None) -> None:
        self._folder, self._records = folder, records
        self._in_memory: list[pa.Table] = []

    def take(self, chunk: Chunk) -> None:
        if self._records:
            self._records.writelines(line + "\n" for line in chunk.records)
        if self._folder:
            if chunk.kept is not None:
                self._folder.keep(chunk.kept)
            self._folder.save_if_due()
        elif chunk.kept is not None:
            self._in_memory.append(chunk.kept)

    def kept(self) -> Callable[[], Dataset] | None:
        """What opens the kept deals, if there are any."""
        if self._folder and (names := self._folder.checkpoint.kept_files):
            return partial(kept_dataset, self._folder.path.absolute(), names)
        return partial(_as_dataset, self._in_memory) if self._in_memory else None


def _as_dataset(chunks: list[pa.Table]) -> Dataset:
    import pyarrow as pa
    from pyarrow import dataset

    return dataset.dataset(pa.concat_tables(chunks))
