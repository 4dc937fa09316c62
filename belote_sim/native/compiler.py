"""Numba's part: typing functions, and wrapping them as an entry point that takes a frame."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from types import FunctionType

import llvmlite.binding as llvm
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target
from numba.np.arrayobj import populate_array

import belote_sim.native.lowering  # noqa: F401  (registers the value types)
from belote_sim.native import backend, shortcuts
from belote_sim.native.cache import ENTRY_SYMBOL, MachineCode
from belote_sim.native.frames import RAISED, ArrayKind, Int32, Kind
from belote_sim.native.libraries import Library, Pipeline
from belote_sim.native.linking import Linker
from belote_sim.native.tracing import ENTRY_TYPE, WIDE, WORD
from belote_sim.native.values import jit_options_of

# Writes the body of an entry point, given the arguments in its frame.
Emit = Callable[[BaseContext, ir.IRBuilder, list[ir.Value]], ir.Value]

# By default, the product's own code does not check for division by zero, and cannot allocate.
KERNEL_OPTIONS: dict[str, object] = {"error_model": "numpy", "_nrt": False}
_unroll_limits = [300]  # LLVM's own, and that of each compilation under way


def argument_type(kind: Kind) -> types.Type:
    """The Numba type under which a slot of the frame is passed on."""
    if isinstance(kind, ArrayKind):
        element = numba.from_dtype(np.dtype(kind.dtype))
        return types.Array(element, len(kind.shape), "C", readonly=not kind.writable)
    if kind is float:
        return types.float64
    return types.boolean if kind is bool else types.int64


def typed(
    function: Callable[..., object],
    arguments: Sequence[types.Type],
    linker: type[Linker] = Linker,
    /,
    **options: object,
) -> CompileResult:
    """Compile a function and its helpers for these argument types."""

    def jit(function: FunctionType) -> Dispatcher:
        chosen = {"pipeline_class": Pipeline} | options | jit_options_of(function)
        return numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **chosen)(function)

    dispatcher = linker(jit).link(function)
    dispatcher.compile(tuple(arguments))
    return dispatcher.overloads[tuple(arguments)]


def _unpack(
    context: BaseContext, builder: ir.IRBuilder, frame: ir.Value, kinds: Sequence[Kind]
) -> Iterator[ir.Value]:
    slots = (builder.load(builder.gep(frame, [WIDE(index)])) for index in count())
    for kind in kinds:
        slot = next(slots)
        if isinstance(kind, ArrayKind):
            array = context.make_array(argument_type(kind))(context, builder)
            shape = [next(slots) if length is None else WIDE(length) for length in kind.shape]
            size = WIDE(np.dtype(kind.dtype).itemsize)
            strides = [size]
            for length in shape[:0:-1]:
                strides.insert(0, builder.mul(strides[0], length))
            data = builder.inttoptr(slot, array.data.type)
            populate_array(array, data, shape, strides, size, meminfo=None)
            yield array._getvalue()
        elif isinstance(kind, Int32):
            yield builder.sext(builder.trunc(slot, WORD), WIDE)
        elif kind is float:
            yield builder.bitcast(slot, ir.DoubleType())
        elif kind is bool:
            yield builder.icmp_unsigned("!=", slot, WIDE(0))
        else:
            yield slot


@contextmanager
def compiling(unroll: bool = False) -> Iterator[None]:
    """Hold Numba's lock. With `unroll`, short loops such as one over the suits always unroll,
    since the loop over the lanes vectorises only if it is the innermost."""
    with global_compiler_lock, shortcuts.taken(), warnings.catch_warnings():
        warnings.simplefilter("ignore", numba.NumbaWarning)
        _unroll_limits.append(1200 if unroll else _unroll_limits[0])
        llvm.set_option("", f"-unroll-threshold-aggressive={_unroll_limits[-1]}")
        try:
            yield
        finally:
            _unroll_limits.pop()
            llvm.set_option("", f"-unroll-threshold-aggressive={_unroll_limits[-1]}")


def entry_point(kinds: Sequence[Kind], emit: Emit) -> MachineCode:
    """Compile `int64 entry(int64 *frame)`, whose body `emit` writes from the unpacked frame."""
    library, context = Library(), cpu_target.target_context
    context.refresh()
    written = library.create_ir_module(ENTRY_SYMBOL)
    builder = ir.IRBuilder(ir.Function(written, ENTRY_TYPE, ENTRY_SYMBOL).append_basic_block())
    with context.push_code_library(library):
        arguments = list(_unpack(context, builder, builder.function.args[0], kinds))
        builder.ret(emit(context, builder, arguments))
    library.add_ir_module(written)
    return backend.machine_code(library.optimise(ENTRY_SYMBOL), source=emit)


def compile_kernel(
    kernel: Callable[..., int], kinds: Sequence[Kind], **options: object
) -> MachineCode:
    """An entry point that gives the kernel's result, or `RAISED`. `options` are for Numba."""

    def emit(context: BaseContext, builder: ir.IRBuilder, arguments: list[ir.Value]) -> ir.Value:
        context.add_linking_libs([compiled.library])
        status, value = context.call_internal_no_propagate(
            builder, compiled.fndesc, compiled.signature, arguments
        )
        value = context.cast(builder, value, compiled.signature.return_type, types.int64)
        return builder.select(status.is_error, WIDE(RAISED), value)

    with compiling():
        argument_types = [argument_type(kind) for kind in kinds]
        compiled = typed(kernel, argument_types, **(KERNEL_OPTIONS | options))
        return entry_point(kinds, emit)
