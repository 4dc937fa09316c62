"""How arguments reach machine code: as a frame of 64-bit slots, behind one pointer."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.native.values import Value

RAISED = -(2**63) + 1  # what a kernel gives in place of a result, if it raised


@dataclass(frozen=True)
class ArrayKind:
    """A C-ordered array. A length of None is passed at run time; others are compiled in."""

    dtype: str
    shape: tuple[int | None, ...]
    writable: bool = True


@dataclass(frozen=True)
class Int32:
    """An integer known to fit 32 bits, so that vectorised code need not widen it."""


Kind = ArrayKind | Int32 | type[int] | type[float] | type[bool]
Argument = Kind | type[Value]  # of a subroutine


def pack(kinds: Sequence[Kind], arguments: Sequence[Any]) -> NDArray[np.int64]:
    """The frame for a call. It holds addresses: the caller keeps the arrays alive."""
    slots: list[int] = []
    for kind, argument in zip(kinds, arguments, strict=True):
        if isinstance(kind, ArrayKind):
            if argument.dtype != kind.dtype or not argument.flags.c_contiguous:
                raise TypeError(f"expected a contiguous {kind.dtype} array, not {argument.dtype}")
            slots.append(argument.ctypes.data)
            lengths = zip(argument.shape, kind.shape, strict=True)
            slots.extend(length for length, fixed in lengths if fixed is None)
        elif kind is float:
            slots.extend(struct.unpack("q", struct.pack("d", argument)))
        else:
            slots.append(int(argument))
    return np.array(slots, np.int64)
