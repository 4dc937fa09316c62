"""The LLVM instructions behind `intrinsics`, which documents them."""

from collections.abc import Callable, Sequence

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Context, Signature
from numba.extending import intrinsic

from belote_sim.native.tracing import BIT, ENTRY_TYPE, WIDE

# Writes the instructions of a call, given its signature and the values of its arguments.
Lowering = Callable[[BaseContext, ir.IRBuilder, Signature, Sequence[ir.Value]], ir.Value]

_NEVER_ZERO = BIT(1)


def _from_integer(
    result: types.Type, emit: Callable[[ir.IRBuilder, ir.Value], ir.Value]
) -> Callable[..., object]:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        return emit(builder, values[0])

    @intrinsic
    def function(typing: Context, given: types.Type) -> tuple[Signature, Lowering]:
        return result(types.int64), lower

    return function


def _highest_place(builder: ir.IRBuilder, word: ir.Value) -> ir.Value:
    return builder.xor(builder.ctlz(word, _NEVER_ZERO), WIDE(63))


lowest_place = _from_integer(types.int64, lambda builder, word: builder.cttz(word, _NEVER_ZERO))
highest_place = _from_integer(types.int64, _highest_place)
bit_count = _from_integer(types.int64, lambda builder, word: builder.ctpop(word))


def stack_memory(bits: int, size: int) -> Callable[..., object]:
    def allocate(builder: ir.IRBuilder, unused: ir.Value) -> ir.Value:
        return cgutils.alloca_once(builder, ir.IntType(bits), size=size, zfill=False)

    return _from_integer(types.CPointer(types.Integer.from_bitwidth(bits)), allocate)


@intrinsic
def pointer_to(typing: Context, array: types.Array) -> tuple[Signature, Lowering]:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), lower


@intrinsic
def call_routine(
    typing: Context, address: types.Type, frame: types.Type
) -> tuple[Signature, Lowering]:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        entry = builder.inttoptr(values[0], ENTRY_TYPE.as_pointer())
        return builder.call(entry, [builder.inttoptr(values[1], WIDE.as_pointer())])

    return types.int64(types.int64, types.int64), lower
