"""The decorator for the product's own compiled functions."""

import ctypes
from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Generic, ParamSpec, get_type_hints

import numpy as np
from numpy.typing import NDArray

from belote_sim.native import cache
from belote_sim.native.frames import RAISED, ArrayKind, Kind, pack
from belote_sim.native.reach import Reach
from belote_sim.native.values import CompiledApart
from belote_sim.native.words import FULL

P = ParamSpec("P")

Words = Annotated[NDArray[np.uint32], ArrayKind("uint32", (None,))]
WordRows = Annotated[NDArray[np.uint32], ArrayKind("uint32", (None, None))]
Integers = Annotated[NDArray[np.int64], ArrayKind("int64", (None,))]
IntegerRows = Annotated[NDArray[np.int64], ArrayKind("int64", (None, None))]

Floats = Annotated[NDArray[np.float64], ArrayKind("float64", (None,))]
FloatRows = Annotated[NDArray[np.float64], ArrayKind("float64", (None, None))]


class Kernel(CompiledApart, Generic[P]):
    """A function of integers and arrays that returns an integer, compiled when first called.

    It runs without the interpreter lock, and cannot allocate. Its helpers are compiled with it.
    """

    def __init__(self, function: Callable[P, int], title: str) -> None:
        self._function = function
        self._title = title
        self.name = f"{function.__module__}.{function.__name__}"

    @cached_property
    def _kinds(self) -> list[Kind]:
        hints = get_type_hints(self._function, include_extras=True)
        del hints["return"]
        return [getattr(hint, "__metadata__", [hint])[0] for hint in hints.values()]

    @property
    def interface(self) -> object:
        return self._kinds

    @cached_property
    def routine(self) -> cache.Routine:
        key = repr((self.name, self._kinds, Reach(self._function).digest))
        return cache.routine(key, self._title, self._build)

    def _build(self) -> cache.MachineCode:
        from belote_sim.native import compiler

        return compiler.compile_kernel(self._function, self._kinds)

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> int:
        frame = pack(self._kinds, arguments)
        result: int = self.routine.call(frame.ctypes.data)
        if result == RAISED:
            raise RuntimeError(f"internal error in {self._title}: an index is out of bounds")
        return result

    def bound(self, *arguments: object) -> Callable[[], int]:
        """The call with these arguments, to be made many times. The caller keeps them alive."""
        frame = pack(self._kinds, arguments)
        return partial(self.routine.call, frame.ctypes.data_as(ctypes.c_void_p))

    def from_words(self, *words: int) -> tuple[int, int]:
        """Call a kernel of integers from branch-free code, for the two words of its result."""
        for word in words:
            if hasattr(word, "call"):
                return word.call(cache.IMPORTED + self.name, words)
        # Any 64 bits are a result here, so such a kernel must not index arrays, or raise.
        frame = pack(self._kinds, words)
        result = self.routine.call(frame.ctypes.data)
        return result & FULL, result >> 32 & FULL


def kernel(title: str) -> Callable[[Callable[P, int]], Kernel[P]]:
    """Make a `Kernel`; `title` names it in the notice that it is being compiled."""
    return lambda function: Kernel(function, title)
