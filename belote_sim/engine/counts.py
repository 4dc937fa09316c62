"""How often each key occurred. Counts are integers, so they merge exactly and in any order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.kernel import Integers, Words, kernel
from belote_sim.native.words import FULL


@kernel("the tallies")
def _label(keys: Words, slots: Words, labels: Words, distinct: Words, counts: Integers) -> int:
    """Number the distinct keys as they come, through an open hash table; -1 if it fills up."""
    found = 0
    mask = np.uint64(len(slots) - 1)
    for i in range(len(keys)):
        key = keys[i]
        slot = np.uint64(key) * np.uint64(0x9E37_79B9_7F4A_7C15) >> np.uint64(36) & mask
        while slots[slot] and distinct[np.uint32(slots[slot] - 1)] != key:
            slot = (slot + np.uint64(1)) & mask
        if not slots[slot]:
            if found == len(distinct):
                return -1
            distinct[found] = key
            found += 1
            slots[slot] = found
        label = np.uint32(slots[slot] - 1)
        labels[i] = label
        counts[label] += 1
    return found


def label(
    keys: NDArray[np.uint32],
) -> tuple[NDArray[np.uint32], NDArray[np.int64], NDArray[np.int64]]:
    """Each key's index among the distinct keys, those keys, and how often each occurs."""
    labels = np.empty(len(keys), np.uint32)
    room = min(1 << len(keys).bit_length(), 1 << 14)
    while True:
        distinct, counts = np.empty(room, np.uint32), np.zeros(room, np.int64)
        found = _label(keys, np.zeros(4 * room, np.uint32), labels, distinct, counts)
        if found >= 0:
            return labels, distinct[:found].astype(np.int64), counts[:found]
        room *= 4


@dataclass(frozen=True)
class Counts:
    """Distinct keys in rising order, and a positive count for each."""

    keys: NDArray[np.int64]
    counts: NDArray[np.int64]

    @staticmethod
    def of(keys: NDArray[np.uint32]) -> "Counts":
        _, distinct, counts = label(keys)
        # Sorting them as one word is several times faster than finding their order.
        both = np.sort((distinct << 32 | counts).view(np.uint64))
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
    _ = _label.routine
