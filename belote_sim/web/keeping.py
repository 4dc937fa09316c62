"""The data folder: `table.json` has the state, and each match a file of records."""

from __future__ import annotations

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from pydantic import ValidationError

from belote_sim.errors import InputError
from belote_sim.runs.storage.files import exclusive, write_file
from belote_sim.web.state import State, TableDeal

_OF_A_MATCH = re.compile(r"match-(\d+)(-replays)?\.jsonl")


class DataFolder:
    """Every file is replaced whole, so a kill at any moment leaves the old one or the new."""

    def __init__(self, path: Path) -> None:
        self._path, self._file, self._lock = path, path / "table.json", threading.Lock()
        self._state = self._read()
        self._keep_finished_deal()  # a kill may have come between the two writes

    @staticmethod
    @contextmanager
    def claim(given: str | Path | None) -> Iterator[DataFolder]:
        path = Path(given or platformdirs.user_data_dir("belote-sim")).expanduser().resolve()
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot keep the deals in {path}: {error.strerror}.") from None
        with exclusive(path / ".table.lock", path):
            yield DataFolder(path)

    def __str__(self) -> str:
        return str(self._path)

    def _read(self) -> State:
        if not self._file.exists():
            return State()
        try:
            return State.model_validate_json(self._file.read_bytes())
        except ValidationError:
            raise InputError(
                f"Cannot read {self._file}: it is damaged, or from a newer belote-sim. Move it "
                "away to start afresh. The records beside it stay."
            ) from None

    @property
    def state(self) -> State:
        """For reading only."""
        return self._state

    @contextmanager
    def changing(self) -> Iterator[State]:
        """One change at a time. It is made to a copy, which counts only once it is stored."""
        with self._lock:
            self._keep_finished_deal()  # in case that failed, as on a full disk
            draft = self._state.model_copy(deep=True)
            yield draft
            write_file(self._file, draft.model_dump_json() + "\n")
            self._state = draft
            self._keep_finished_deal()

    def _records_of(self, match: int, are_replays: bool = False) -> Path:
        return self._path / f"match-{match:04}{'-replays' * are_replays}.jsonl"

    def _keep_finished_deal(self) -> None:
        deal = self._state.on_the_table
        if deal and deal.course.is_over:
            file = self._records_of(deal.match, bool(deal.replay))
            lines = _lines_of(file)
            if (line := json.dumps(deal.model_dump(), sort_keys=True).encode()) not in lines:
                write_file(file, b"\n".join([*lines, line, b""]))

    def matches(self) -> list[int]:
        """The numbers of those that have records."""
        named = (_OF_A_MATCH.fullmatch(file.name) for file in self._path.iterdir())
        return sorted({int(found[1]) for found in named if found})

    def finished(self, match: int, are_replays: bool = False) -> list[TableDeal]:
        """What the player may have added to the file is left out."""
        deals, file = [], self._records_of(match, are_replays)
        for line in _lines_of(file):
            with suppress(ValidationError):
                deals.append(TableDeal.model_validate_json(line))
        return deals


def _lines_of(file: Path) -> list[bytes]:
    return file.read_bytes().splitlines() if file.exists() else []
