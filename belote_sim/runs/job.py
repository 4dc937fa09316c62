"""The unit of work: some numbered deals or matches in, a tally out."""

import hashlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.table import Table
from belote_sim.plugins.observing import Opened

if TYPE_CHECKING:
    import pyarrow as pa

# Integer arrays, `Counts` and `Extremes`: things whose sum is exact in any order.
Tally = dict[str, Any]


@dataclass(frozen=True)
class Extremes:
    """The `size` largest of some integers, from the largest down."""

    values: NDArray[np.int64]
    size: int

    @staticmethod
    def of(values: NDArray[np.int64], size: int) -> "Extremes":
        return Extremes(np.sort(values)[::-1][:size].copy(), size)

    def __add__(self, other: "Extremes") -> "Extremes":
        return Extremes.of(np.r_[self.values, other.values], self.size)


@dataclass
class Chunk:
    """A tally, and the deals in full if they were asked for."""

    tally: Tally
    records: list[str] = field(default_factory=list)
    kept: "pa.Table | None" = None
    opened: Opened = field(default_factory=dict)  # the files that the strategies opened


class Job(Protocol):
    @property
    def chunk_limit(self) -> int:
        """The most numbers to play at once, which bounds the memory."""

    def play(self, table: Table, numbers: NDArray[np.int64]) -> Chunk:
        """Play consecutive numbers. The sum of the tallies must not depend on the cuts."""


def arrays_of(item: object) -> list[ArrayLike]:
    """All that an item of a tally holds."""
    return [item] if isinstance(item, np.ndarray) else list(vars(item).values())


def digest_of_tally(tally: Tally) -> str:
    digest = hashlib.sha256()
    for name in sorted(tally):
        for array in arrays_of(tally[name]):
            digest.update(np.ascontiguousarray(array, "<i8").tobytes())
    return digest.hexdigest()


def merged(first: Tally, second: Tally) -> Tally:
    return {name: first[name] + item for name, item in second.items()} if first else second
