"""How far each phase of a run has come, as a file that holds numbers and no code."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from belote_sim.engine.counts import Counts
from belote_sim.runner.job import Extremes, Tally

FORMAT = 1


class Unreadable(Exception):
    """The checkpoint is damaged, or is not this run's."""


@dataclass
class Checkpoint:
    """For each phase, how many numbers are done and their tally; and the files of kept deals."""

    phases: dict[str, tuple[int, Tally]] = field(default_factory=dict)
    kept_files: list[str] = field(default_factory=list)

    def to_bytes(self, run: str) -> bytes:
        """`run` identifies the run, so that no other takes this checkpoint for its own."""
        arrays: list[Any] = []

        def encode(item: Any) -> dict[str, Any]:
            parts = [item] if isinstance(item, np.ndarray) else list(vars(item).values())
            arrays.extend(parts)
            return {
                "kind": type(item).__name__,
                "at": [*range(len(arrays) - len(parts), len(arrays))],
            }

        phases = {
            name: [done, {key: encode(item) for key, item in tally.items()}]
            for name, (done, tally) in self.phases.items()
        }
        index = {"format": FORMAT, "run": run, "phases": phases, "kept_files": self.kept_files}
        file = io.BytesIO()
        np.savez(file, *arrays, index=np.frombuffer(json.dumps(index).encode(), np.uint8))
        return hashlib.sha256(file.getvalue()).digest() + file.getvalue()

    @staticmethod
    def from_bytes(content: bytes, run: str) -> "Checkpoint":
        if hashlib.sha256(content[32:]).digest() != content[:32]:
            raise Unreadable("it is damaged")
        try:
            with np.load(io.BytesIO(content[32:]), allow_pickle=False) as file:
                index = json.loads(file["index"].tobytes())
                if index["format"] != FORMAT:
                    raise Unreadable("it was written by a newer belote-sim")
                if index["run"] != run:
                    raise Unreadable("it belongs to another run")
                phases = {
                    name: (done, {key: _decode(file, **item) for key, item in tally.items()})
                    for name, (done, tally) in index["phases"].items()
                }
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise Unreadable("it is damaged") from None
        return Checkpoint(phases, index["kept_files"])


def _decode(file: Any, kind: str, at: list[int]) -> Any:
    parts = [file[f"arr_{index}"] for index in at]
    if kind == "Extremes":
        return Extremes(parts[0], int(parts[1]))
    return Counts(*parts) if kind == "Counts" else parts[0]
