"""Instructions that turn addresses into numbers and back. Imported only when compiling.

They are apart from the network's own, since these alone are compiled into a strategy.
"""

from collections.abc import Sequence

from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.native.tracing import BIT, WIDE, WORD


@intrinsic
def words_at(typing: object, address: types.Integer) -> object:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.inttoptr(given[0], WORD.as_pointer())

    return types.CPointer(types.uint32)(types.int64), lower


@intrinsic
def address_of_array(typing: object, array: types.Array) -> object:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.ptrtoint(context.make_array(array)(context, builder, given[0]).data, WIDE)

    return types.int64(array), lower


@intrinsic
def is_writable(typing: object, array: types.Array) -> object:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> ir.Value:
        return BIT(int(array.mutable))

    return types.boolean(array), lower
