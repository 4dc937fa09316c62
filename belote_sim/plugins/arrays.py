"""The arrays that a strategy declares. They stay their author's, who may change them in place."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.generic]

_CACHE_LINE = 64


class DeclaredArray:
    def __init__(self, source: object) -> None:
        """Raises a `ValueError` that says what is wrong with it."""
        self._source = source
        self._copy: Array | None = None
        try:
            kind = self.now().dtype
        except ValueError:
            raise ValueError("must have rows of one length") from None
        if kind.kind not in "biuf":
            raise ValueError(f"must hold numbers, not {kind}")

    def now(self) -> Array:
        """Its contents, read-only. Nothing is copied if it is a NumPy array."""
        array = np.atleast_1d(np.asarray(self._source))
        array = array.astype(array.dtype.newbyteorder("="), copy=False).view()
        array.flags.writeable = False
        return array

    def for_machine_code(self) -> Array:
        """The same in C order and from the start of a cache line, so that a model's rows do not
        straddle two. If that takes a copy, all threads share it until the contents change."""
        array, copy = self.now(), self._copy
        if array.flags.c_contiguous and not array.ctypes.data % _CACHE_LINE:
            return array
        if copy is None or not _are_the_same(copy, array):
            memory = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
            copy = np.ndarray(array.shape, array.dtype, memory, -memory.ctypes.data % _CACHE_LINE)
            copy[...] = array
            copy.flags.writeable = False
            self._copy = copy
        return copy

    def __reduce__(self) -> tuple[type["DeclaredArray"], tuple[Array]]:
        return DeclaredArray, (self.now(),)


def _are_the_same(first: Array, second: Array) -> bool:
    """Bit for bit, since NaN is not equal to itself."""
    bits = f"u{first.itemsize}"
    return first.dtype == second.dtype and np.array_equal(first.view(bits), second.view(bits))
