"""How often each key occurred. Counts are integers, so they merge exactly and in any order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.frames import ArrayKind
from belote_sim.native.kernel import Integers, Words, kernel
from belote_sim.native.values import inlined
from belote_sim.native.words import FULL

# An open hash table. A slot has a key above a positive number, or else is 0.
Slots = Annotated[NDArray[np.uint64], ArrayKind("uint64", (None,))]


def tables_for(keys: int) -> Iterator[tuple[Slots, int]]:
    """Ever larger empty tables, each with the number of distinct keys that it has room for."""
    room = min(1 << keys.bit_length(), 1 << 12)
    while True:
        yield np.zeros(4 * room, np.uint64), room
        room *= 4


@inlined
def slot_of(key: np.uint64, slots: Slots) -> np.uint64:
    """Where a key is, or else the empty slot for it."""
    mask = np.uint64(len(slots) - 1)
    slot = key * np.uint64(0x9E37_79B9_7F4A_7C15) >> np.uint64(36) & mask
    while slots[slot] and slots[slot] >> np.uint64(32) != key:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel("the tallies")
def _count(keys: Words, slots: Slots, filled: Integers) -> int:
    """Gives how many slots it `filled`, or -1 if that has no room."""
    found = 0
    for i in range(len(keys)):
        key = np.uint64(keys[i])
        slot = slot_of(key, slots)
        if not slots[slot]:
            if found == len(filled):
                return -1
            slots[slot], filled[found] = key << np.uint64(32), slot
            found += 1
        slots[slot] += np.uint64(1)
    return found


@dataclass(frozen=True)
class Counts:
    """Distinct keys in rising order, and a positive count for each."""

    keys: NDArray[np.int64]
    counts: NDArray[np.int64]

    @staticmethod
    def of(keys: NDArray[np.uint32]) -> "Counts":
        for slots, room in tables_for(len(keys)):
            if (found := _count(keys, slots, filled := np.empty(room, np.int64))) >= 0:
                break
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
