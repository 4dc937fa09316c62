"""The decorator for the product's own compiled functions."""

import ctypes
from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Any, Generic, ParamSpec, get_type_hints

import numpy as np
from numpy.typing import NDArray

from belote_sim.native import cache
from belote_sim.native.frames import ArrayKind, Kind, pack
from belote_sim.native.words import FULL

P = ParamSpec("P")

Words = Annotated[NDArray[np.uint32], ArrayKind("uint32", (None,))]
WordRows = Annotated[NDArray[np.uint32], ArrayKind("uint32", (None, None))]
Integers = Annotated[NDArray[np.int64], ArrayKind("int64", (None,))]
IntegerRows = Annotated[NDArray[np.int64], ArrayKind("int64", (None, None))]

Floats = Annotated[NDArray[np.float64], ArrayKind("float64", (None,))]
FloatRows = Annotated[NDArray[np.float64], ArrayKind("float64", (None, None))]


class Kernel(Generic[P]):
    """A function of integers and arrays that returns an integer, compiled when first called.

    It runs without the interpreter lock, and cannot allocate. Its helpers are compiled with it.
    """

    def __init__(self, function: Callable[P, int], title: str) -> None:
        self._function = function
        self._title = title
        self._key = f"{function.__module__}.{function.__name__}"

    @cached_property
    def _kinds(self) -> list[Kind]:
        hints = get_type_hints(self._function, include_extras=True)
        del hints["return"]
        return [getattr(hint, "__metadata__", [hint])[0] for hint in hints.values()]

    @cached_property
    def routine(self) -> cache.Routine:
        return cache.routine(self._key, self._title, self._build)

    def _build(self) -> cache.MachineCode:
        from belote_sim.native import compiler

        def emit(context: Any, builder: Any, arguments: list[Any]) -> Any:
            context.add_linking_libs([function.library])
            status, value = context.call_internal_no_propagate(
                builder, function.fndesc, function.signature, arguments
            )
            value = context.cast(builder, value, function.signature.return_type, integer)
            return builder.select(status.is_error, value.type(_RAISED), value)

        with compiler.compiling():
            integer = compiler.argument_type(int)
            arguments = [compiler.argument_type(kind) for kind in self._kinds]
            function = compiler.typed(self._function, arguments, error_model="numpy", _nrt=False)
            return compiler.entry_point(self._kinds, emit)

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> int:
        frame = pack(self._kinds, arguments)
        result: int = self.routine.call(frame.ctypes.data)
        if result == _RAISED:
            raise RuntimeError(f"internal error in {self._title}: an index is out of bounds")
        return result

    def bound(self, *arguments: Any) -> Callable[[], Any]:
        """The call with these arguments, to be made many times. The caller keeps them alive."""
        frame = pack(self._kinds, arguments)
        return partial(self.routine.call, frame.ctypes.data_as(ctypes.c_void_p))

    def from_words(self, *words: Any) -> tuple[int, int]:
        """Call a kernel of integers from branch-free code, for the two words of its result."""
        for word in words:
            if hasattr(word, "call"):
                self.routine.publish(self._key)
                return word.call(cache.IMPORTED + self._key, words)
        # Any 64 bits are a result here, so such a kernel must not index arrays, or raise.
        frame = pack(self._kinds, words)
        result = self.routine.call(frame.ctypes.data)
        return result & FULL, result >> 32 & FULL


_RAISED = -(2**63) + 1


def kernel(title: str) -> Callable[[Callable[P, int]], Kernel[P]]:
    """Make a `Kernel`; `title` names it in the notice that it is being compiled."""
    return lambda function: Kernel(function, title)
