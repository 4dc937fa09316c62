"""The decorator for the product's own compiled functions."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Any, Generic, ParamSpec, get_type_hints

import numpy as np
from numpy.typing import NDArray

from belote_sim.native import cache
from belote_sim.native.frames import ArrayKind, Kind, pack
from belote_sim.native.values import Intrinsic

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

    @cached_property
    def _kinds(self) -> list[Kind]:
        hints = get_type_hints(self._function, include_extras=True)
        del hints["return"]
        return [getattr(hint, "__metadata__", [hint])[0] for hint in hints.values()]

    @cached_property
    def routine(self) -> cache.Routine:
        key = f"{self._function.__module__}.{self._function.__name__}"
        return cache.routine(key, self._title, self._build)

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


_RAISED = -(2**63)


def kernel(title: str) -> Callable[[Callable[P, int]], Kernel[P]]:
    """Make a `Kernel`; `title` names it in the notice that it is being compiled."""
    return lambda function: Kernel(function, title)


def _build_call() -> Any:
    from llvmlite import ir
    from numba import types
    from numba.extending import intrinsic

    @intrinsic
    def call(typing_context: Any, address: Any, frame: Any) -> Any:
        def lower(context: Any, builder: Any, call: Any, values: Sequence[Any]) -> Any:
            wide, pointer = ir.IntType(64), ir.IntType(64).as_pointer()
            entry = builder.inttoptr(values[0], ir.FunctionType(wide, [pointer]).as_pointer())
            return builder.call(entry, [builder.inttoptr(values[1], pointer)])

        return types.int64(types.int64, types.int64), lower

    return call


# `call_routine(address, frame)` calls another routine, or a Python callback, from a kernel.
call_routine = Intrinsic(_build_call)
