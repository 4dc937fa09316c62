"""Numba's part: typing functions, and wrapping them as an entry point that takes a frame."""

import hashlib
import re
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
from numba.core.ccallback import CFunc
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.dispatcher import Dispatcher
from numba.core.registry import cpu_target
from numba.core.typing import Context, Signature
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

import belote_sim.native.lowering  # noqa: F401  (registers the value types)
from belote_sim.native.cache import MachineCode
from belote_sim.native.frames import RAISED, ArrayKind, Int32, Kind
from belote_sim.native.instructions import Lowering
from belote_sim.native.linking import Linker
from belote_sim.native.tracing import LANE_LOOP, WIDE, WORD
from belote_sim.native.values import jit_options_of

# Writes the body of an entry point, given the arguments in its frame.
Emit = Callable[[BaseContext, ir.IRBuilder, list[ir.Value]], ir.Value]

# By default, the product's own code does not check for division by zero, and cannot allocate.
KERNEL_OPTIONS: dict[str, object] = {"error_model": "numpy", "_nrt": False}
# Code with these symbols holds addresses of this process: a huge global array, or recursion.
_BOUND_TO_PROCESS = ("numba.dynamic.globals", ".numba.unresolved$")
_FUNCTION_HEAD = re.compile(r"^define .*\)(?: \w*unnamed_addr)?", re.MULTILINE)
_ARRAY_DATA = re.compile(r"^(@\.const\.array\.data.*), align \d+$", re.MULTILINE)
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
        chosen = options | jit_options_of(function)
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
    with global_compiler_lock, warnings.catch_warnings():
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

    @intrinsic
    def body(typing: Context, frame: types.Type) -> tuple[Signature, Lowering]:
        def lower(
            context: BaseContext, builder: ir.IRBuilder, call: Signature, values: Sequence[ir.Value]
        ) -> ir.Value:
            return emit(context, builder, list(_unpack(context, builder, values[0], kinds)))

        return types.int64(frame), lower

    def entry(frame: object) -> int:
        return body(frame)

    compiled = numba.cfunc(types.int64(types.CPointer(types.int64)), forceinline=True)(entry)
    return _detach(compiled)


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


def _detach(compiled: CFunc) -> MachineCode:
    """An object file that holds the entry point and what it calls, and nothing else."""
    module = llvm.parse_assembly(compiled.inspect_llvm())
    entry = module.get_function(compiled.native_name)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != entry.name:
            symbol.linkage = "internal"
    machine = target_machine()
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(0)))
    text = str(module)
    vectorised = _lanes_are_vectorised(text)
    if any(mark in text for mark in _BOUND_TO_PROCESS):
        return MachineCode(b"", entry.name, [], vectorised, resident=compiled)
    symbols = (*module.functions, *module.global_variables)
    imports = [s.name for s in symbols if s.is_declaration and not s.name.startswith("llvm.")]
    entry.name = "entry_" + hashlib.sha256(text.encode()).hexdigest()[:16]
    return MachineCode(object_file(module), entry.name, imports, vectorised)


def object_file(module: llvm.ModuleRef) -> bytes:
    return target_machine().emit_object(_aligned(module))


def _aligned(module: llvm.ModuleRef) -> llvm.ModuleRef:
    """LLVM spills vectors to a stack that is aligned to 16 bytes only. Spills then straddle cache
    lines, and at an unlucky depth of the caller a page, which costs a third of the speed.
    The rows of a global array should not straddle cache lines either."""
    text = _FUNCTION_HEAD.sub(r"\g<0> alignstack(64)", str(module))
    return llvm.parse_assembly(_ARRAY_DATA.sub(r"\1, align 64", text))


def _lanes_are_vectorised(text: str) -> bool:
    """Whether every loop that carries the `LANE_LOOP` mark was vectorised."""
    nodes = dict(re.findall(r"^(!\d+) = (?:distinct )?!\{(.*)\}$", text, re.MULTILINE))
    loops = [" ".join(nodes.get(part, "") for part in node.split(", ")) for node in nodes.values()]
    return all("isvectorized" in loop for loop in loops if LANE_LOOP in loop)


def target_machine() -> llvm.TargetMachine:
    """The machine that Numba compiles for, which `NUMBA_CPU_NAME` may hold back."""
    _, cpu, features = cpu_target.target_context.codegen().magic_tuple()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )
