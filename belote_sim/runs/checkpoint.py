"""How far each stage of a run has come, as a file that holds numbers and no code."""

import hashlib
import io
import json
import zipfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import ArrayLike

from belote_sim.engine.counts import Counts
from belote_sim.runs.job import Extremes, Tally, arrays_of
from belote_sim.runs.storage.migrations import stage_key

FORMAT = 3
_SEAL_BYTES = 32  # the file starts with the SHA-256 of the rest


class Unreadable(Exception):
    """The checkpoint is damaged, or is not this run's."""


@dataclass
class Origin:
    """What played: digests of belote-sim, of the user's code and values, and of each file read."""

    product: str = ""
    code: str = ""
    files: dict[str, str] = field(default_factory=dict)


@dataclass
class Checkpoint:
    """For each stage, how many numbers are done and their tally; and the files of kept deals.

    A stage's opening is a count of its first numbers, and the digest of their tally.
    """

    stages: dict[str, tuple[int, Tally]] = field(default_factory=dict)
    kept_files: list[str] = field(default_factory=list)
    origin: Origin = field(default_factory=Origin)
    openings: dict[str, tuple[int, str]] = field(default_factory=dict)

    def to_bytes(self, run: str) -> bytes:
        """`run` identifies the run, so that no other takes this checkpoint for its own."""
        arrays: list[ArrayLike] = []

        def encode(item: object) -> dict[str, object]:
            first = len(arrays)
            arrays.extend(arrays_of(item))
            return {"kind": type(item).__name__, "at": list(range(first, len(arrays)))}

        stages = {
            name: [done, {key: encode(item) for key, item in tally.items()}]
            for name, (done, tally) in self.stages.items()
        }
        index = {"format": FORMAT, "run": run, "phases": stages, "kept_files": self.kept_files}
        index |= {"origin": asdict(self.origin), "openings": self.openings}
        file = io.BytesIO()
        np.savez(file, *arrays, index=np.frombuffer(json.dumps(index).encode(), np.uint8))
        return hashlib.sha256(file.getvalue()).digest() + file.getvalue()

    @staticmethod
    def from_bytes(content: bytes, run: str) -> "Checkpoint":
        if not _is_sealed(content):
            raise Unreadable("it is damaged")
        try:
            with np.load(io.BytesIO(content[_SEAL_BYTES:]), allow_pickle=False) as file:
                index = json.loads(file["index"].tobytes())
                if index["format"] > FORMAT:
                    raise Unreadable("it was written by a newer belote-sim")
                if index["format"] == FORMAT and index["run"] != run:
                    raise Unreadable("it belongs to another run")
                stages = {
                    name: (done, {key: _decode(file, **item) for key, item in tally.items()})
                    for name, (done, tally) in index["phases"].items()
                }
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
            raise Unreadable("it is damaged") from None
        stages = {stage_key(name, index["format"]): stage for name, stage in stages.items()}
        origin, openings = Origin(**index.get("origin", {})), index.get("openings", {})
        return Checkpoint(stages, index["kept_files"], origin, openings)


def _is_sealed(content: bytes) -> bool:
    return hashlib.sha256(content[_SEAL_BYTES:]).digest() == content[:_SEAL_BYTES]


def is_checkpoint(file: Path) -> bool:
    return file.is_file() and _is_sealed(file.read_bytes())


def _decode(file: NpzFile, kind: str, at: list[int]) -> object:
    parts = [file[f"arr_{index}"] for index in at]
    if kind == "Extremes":
        return Extremes(parts[0], int(parts[1]))
    return Counts(*parts) if kind == "Counts" else parts[0]
