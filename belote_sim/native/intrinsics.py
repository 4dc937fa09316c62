"""What kernels need and Numba does not offer. Only compiled code can call these."""

from collections.abc import Callable, Sequence
from typing import Any

from belote_sim.native.values import Intrinsic


def _unary(result: Callable[[Any], Any], emit: Callable[[Any, Any, Any, Any], Any]) -> Intrinsic:
    """`result(types)` is the Numba type, and `emit(context, builder, kind, value)` the code."""

    def build() -> Any:
        from numba import types
        from numba.extending import intrinsic

        @intrinsic
        def function(typing_context: Any, given: Any) -> Any:
            def lower(context: Any, builder: Any, call: Any, values: Sequence[Any]) -> Any:
                return emit(context, builder, call.args[0], values[0])

            integer = isinstance(given, types.Integer)
            return result(types)(types.int64 if integer else given), lower

        return function

    return Intrinsic(build)


def _integer(types: Any) -> Any:
    return types.int64


def _true(builder: Any) -> Any:
    from belote_sim.native.tracing import BIT

    return BIT(1)


# The place of the lowest and of the highest set bit, which must exist.
lowest_place = _unary(_integer, lambda c, builder, k, word: builder.cttz(word, _true(builder)))
highest_place = _unary(
    _integer,
    lambda c, builder, k, word: builder.xor(builder.ctlz(word, _true(builder)), word.type(63)),
)
bit_count = _unary(_integer, lambda c, builder, k, word: builder.ctpop(word))

# The data of an `int32` array, as a pointer that is cheap to pass and to index.
pointer_to = _unary(
    lambda types: types.CPointer(types.int32),
    lambda context, builder, kind, array: context.make_array(kind)(context, builder, array).data,
)


def stack_memory(bits: int, size: int) -> Intrinsic:
    """`memory(0)` gives `size` uninitialised integers that last until the caller returns."""

    def emit(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        from llvmlite import ir
        from numba.core import cgutils

        return cgutils.alloca_once(builder, ir.IntType(bits), size=size, zfill=False)

    return _unary(lambda types: types.CPointer(getattr(types, f"int{bits}")), emit)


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


# `call_routine(address, frame)` calls another routine, or a Python callback.
call_routine = Intrinsic(_build_call)
