"""How often each key occurred. Counts are integers, so they merge exactly and in any order."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import Integers, Words, kernel
from belote_sim.native.words import FULL

_Slots = Annotated[NDArray[np.uint64], ArrayKind("uint64", (None,))]  # a key above its count


@kernel("the tallies")
def _count(keys: Words, slots: _Slots, filled: Integers) -> int:
    """Count in an open hash table. Gives how many slots it `filled`, or -1 if that has no room."""
    found, mask = 0, np.uint64(len(slots) - 1)
    for i in range(len(keys)):
        key = np.uint64(keys[i])
        slot = key * np.uint64(0x9E37_79B9_7F4A_7C15) >> np.uint64(36) & mask
        while slots[slot] >> np.uint64(32) != key or not slots[slot]:
            if not slots[slot]:
                if found == len(filled):
                    return -1
                slots[slot], filled[found] = key << np.uint64(32), slot
                found += 1
                break
            slot = (slot + np.uint64(1)) & mask
        slots[slot] += np.uint64(1)
    return found


@dataclass(frozen=True)
class Counts:
    """Distinct keys in rising order, and a positive count for each."""

    keys: NDArray[np.int64]
    counts: NDArray[np.int64]

    @staticmethod
    def of(keys: NDArray[np.uint32]) -> "Counts":
        room, found = min(1 << len(keys).bit_length(), 1 << 13), -1
        while found < 0:
            slots, filled = np.zeros(4 * room, np.uint64), np.empty(room, np.int64)
            found, room = _count(keys, slots, filled), 4 * room
        both = np.sort(slots.take(filled[:found]))
        return Counts((both >> 32).view(np.int64), (both & FULL).view(np.int64))

    @staticmethod
    def empty() -> "Counts":
        return Counts(np.zeros(0, np.int64), np.zeros(0, np.int64))

    @staticmethod
    def summed(keys: NDArray[np.int64], counts: NDArray[np.int64]) -> "Counts":
        """From keys in any order, which may repeat or have no count."""
        keys, counts = keys[counts > 0], counts[counts > 0]
        order = np.argsort(keys, kind="stable")
        keys, counts = keys[order], counts[order]
        starts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
        return Counts(keys[starts], np.add.reduceat(counts, starts))

    def __add__(self, other: "Counts") -> "Counts":
        keys = np.concatenate([self.keys, other.keys])
        return Counts.summed(keys, np.concatenate([self.counts, other.counts]))

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    def where(self, chosen: NDArray[np.bool_]) -> int:
        """The total count of the keys that are marked."""
        return int(self.counts[chosen].sum())


def prepare() -> None:
    """Compile now, not in the middle of a run."""
    _ = _count.routine
