"""Routines that are written straight in SIMD instructions. Imported only when compiling.

Traced code has no branches, so it needs neither Numba nor LLVM's search for loops to vectorise. It
is vectorised on every processor, and compiles many times faster.
"""

from collections.abc import Callable

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core.registry import cpu_target

from belote_sim.native import backend
from belote_sim.native.cache import ENTRY_SYMBOL, MachineCode
from belote_sim.native.tracing import ENTRY_TYPE, WIDE, WORD


def vector_type() -> ir.VectorType:
    """As many words as the processor's widest integer registers hold."""
    _, _, features = cpu_target.target_context.codegen().magic_tuple()
    enabled = features.split(",")
    if "+avx512f" in enabled:
        return ir.VectorType(WORD, 16)
    return ir.VectorType(WORD, 8 if "+avx2" in enabled else 4)


def use_widest_vectors(function: ir.Function) -> None:
    """Left alone, LLVM vectorises at half the width of Intel's AVX-512."""
    bits = WORD.width * vector_type().count
    # llvmlite's own `add` knows only the attributes that have no value.
    set.add(function.attributes, f'"prefer-vector-width"="{bits}"')


def repeated(builder: ir.IRBuilder, word: ir.Value) -> ir.Value:
    """A vector with one word in all its places."""
    vector = vector_type()
    first = builder.insert_element(vector(ir.Undefined), word, WORD(0))
    return builder.shuffle_vector(first, first, vector(None))


def all_hold(builder: ir.IRBuilder, conditions: ir.Value) -> ir.Value:
    """Whether a vector of conditions is true in all its places."""
    as_bits = ir.IntType(conditions.type.count)
    return builder.icmp_signed("==", builder.bitcast(conditions, as_bits), as_bits(-1))


def compile_routine(emit: Callable[[ir.IRBuilder, ir.Value], None]) -> MachineCode:
    """An entry point that gives 0, and whose body `emit` writes from the address of its frame."""
    written = ir.Module()
    builder = ir.IRBuilder(ir.Function(written, ENTRY_TYPE, ENTRY_SYMBOL).append_basic_block())
    emit(builder, builder.function.args[0])
    builder.ret(WIDE(0))
    machine = backend.target_machine()
    written.triple, written.data_layout = machine.triple, str(machine.target_data)
    module = llvm.parse_assembly(str(written))
    passes = llvm.create_new_module_pass_manager()
    passes.add_instruction_combine_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(2)))
    return backend.machine_code(module)
