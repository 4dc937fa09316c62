"""The two ends of a call to a `Subroutine`. Imported only when compiling."""

import inspect
from collections.abc import Callable, Iterator, Sequence

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.base import BaseContext
from numba.core.registry import cpu_target
from numba.core.typing import Signature
from numba.core.typing.templates import AbstractTemplate, signature
from numba.extending import lower_builtin

from belote_sim.native import compiler
from belote_sim.native.cache import IMPORTED, MachineCode
from belote_sim.native.frames import RAISED, Argument, ArrayKind, Kind
from belote_sim.native.lowering import ValueType, numba_type
from belote_sim.native.tracing import ENTRY_TYPE, WIDE
from belote_sim.native.values import Value


def _type_of(argument: Argument | type) -> types.Type:
    if isinstance(argument, type) and issubclass(argument, Value):
        return numba_type(argument)
    return compiler.argument_type(argument if isinstance(argument, ArrayKind) else int)


def compile_subroutine(
    function: Callable[..., object],
    arguments: Sequence[Argument],
    result: type,
    kinds: Sequence[Kind],
) -> MachineCode:
    """An entry point that gives the function's integer, or 0 beside its `Value`; or `RAISED`."""
    argument_types, result_type = [_type_of(each) for each in arguments], _type_of(result)

    def emit(context: BaseContext, builder: ir.IRBuilder, frame: list[ir.Value]) -> ir.Value:
        def place_of(kind: types.Type, words: ir.Value) -> ir.Value:
            data = context.make_array(types.uint32[::1])(context, builder, words).data
            return builder.bitcast(data, context.get_value_type(kind).as_pointer())

        values = [
            builder.load(place_of(kind, given)) if isinstance(kind, ValueType) else given
            for kind, given in zip(argument_types, frame, strict=False)
        ]
        context.add_linking_libs([compiled.library])
        status, value = context.call_internal_no_propagate(
            builder, compiled.fndesc, compiled.signature, values
        )
        value = context.cast(builder, value, compiled.signature.return_type, result_type)
        if isinstance(result_type, ValueType):
            builder.store(value, place_of(result_type, frame[-1]))
            value = WIDE(0)
        return builder.select(status.is_error, WIDE(RAISED), value)

    with compiler.compiling():
        options = compiler.KERNEL_OPTIONS | {"forceinline": True}
        compiled = compiler.typed(function, argument_types, **options)
        return compiler.entry_point(kinds, emit)


def _accepted(wanted: types.Type, given: types.Type) -> types.Type | None:
    """The type that an argument is passed as, or None if it does not fit."""
    if isinstance(wanted, ValueType):
        return given if isinstance(given, ValueType) and issubclass(given.cls, wanted.cls) else None
    if isinstance(wanted, types.Array):
        fits = isinstance(given, types.Array) and given.copy(readonly=not wanted.mutable) == wanted
        return given if fits and (given.mutable or not wanted.mutable) else None
    return wanted if isinstance(given, types.Integer | types.Boolean) else None


def _slots(
    context: BaseContext, builder: ir.IRBuilder, kind: types.Type, value: ir.Value
) -> Iterator[ir.Value]:
    if isinstance(kind, ValueType):
        yield builder.ptrtoint(cgutils.alloca_once_value(builder, value), WIDE)
    elif isinstance(kind, types.Array):
        array = context.make_array(kind)(context, builder, value)
        yield builder.ptrtoint(array.data, WIDE)
        yield from cgutils.unpack_tuple(builder, array.shape)
    else:
        yield value


def caller_of(
    name: str, python: inspect.Signature, arguments: Sequence[Argument], result: type
) -> object:
    """What compiled code calls. No array of a subroutine's has a length that is compiled in."""
    result_type, short_name = _type_of(result), name.rpartition(".")[2]

    def caller() -> None:
        """Only Numba's name for it."""

    class Template(AbstractTemplate):
        key = caller

        def generic(self, given: Sequence[types.Type], named: dict[str, types.Type]) -> Signature:
            try:
                bound = python.bind(*given, **named).arguments
            except TypeError as error:
                raise errors.TypingError(f"{short_name}(): {error}") from None
            kinds = []
            for argument, (parameter, kind) in zip(arguments, bound.items(), strict=True):
                kinds.append(_accepted(_type_of(argument), kind))
                if kinds[-1] is None:
                    raise errors.TypingError(f"{short_name}(): `{parameter}` cannot be {kind}")
            return signature(result_type, *kinds).replace(pysig=python)

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
    ) -> ir.Value:
        given = zip(call.args, values, strict=True)
        slots = [slot for kind, value in given for slot in _slots(context, builder, kind, value)]
        answer = cgutils.alloca_once(builder, context.get_value_type(result_type))
        slots.append(builder.ptrtoint(answer, WIDE))
        frame = cgutils.alloca_once(builder, WIDE, size=len(slots))
        for index, slot in enumerate(slots):
            builder.store(slot, builder.gep(frame, [WIDE(index)]))
        routine = cgutils.get_or_insert_function(builder.module, ENTRY_TYPE, IMPORTED + name)
        status = builder.call(routine, [frame])
        with builder.if_then(builder.icmp_signed("==", status, WIDE(RAISED)), likely=False):
            context.call_conv.return_exc(builder)
        return builder.load(answer) if isinstance(result_type, ValueType) else status

    lower_builtin(caller, types.VarArg(types.Any))(lower)
    cpu_target.typing_context.insert_global(caller, types.Function(Template))
    cpu_target.target_context.refresh()
    return caller
