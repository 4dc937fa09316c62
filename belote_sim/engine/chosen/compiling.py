"""Writes the loops over a block of tries. Imported only when compiling."""

import inspect
from collections.abc import Callable

from llvmlite import ir
from numba.core import cgutils

from belote_sim.engine.chosen.tries import LANES, ROWS
from belote_sim.native import compiler, vectors
from belote_sim.native.cache import MachineCode
from belote_sim.native.frames import ArrayKind
from belote_sim.native.tracing import WIDE, WORD, Word


def compile_step(step: Callable[..., None]) -> MachineCode:
    """Trace a step into SIMD instructions, and store the rows that it changes."""

    def emit(builder: ir.IRBuilder, frame: ir.Value) -> None:
        vector, count = vectors.vector_type(), len(inspect.signature(step).parameters)
        address, *slots = (builder.load(builder.gep(frame, [WIDE(at)])) for at in range(count))
        block = builder.inttoptr(address, vector.as_pointer())
        shared = [Word(builder, vectors.repeated(builder, builder.trunc(s, WORD))) for s in slots]
        across = LANES // vector.count
        with cgutils.for_range(builder, WIDE(across)) as loop:
            column = builder.gep(block, [loop.index])
            cells = [builder.gep(column, [WIDE(row * across)]) for row in range(ROWS)]
            before = [Word(builder, builder.load(cell, align=4)) for cell in cells]
            after = list(before)
            step(after, *shared)
            for cell, old, new in zip(cells, before, after, strict=True):
                if new is not old:
                    builder.store(old.like(new), cell, align=4)

    return vectors.compile_routine(emit)


def compile_loop(loop: Callable[..., int]) -> MachineCode:
    """A loop over a block that calls a user's function, which must fail where Python would."""
    block = ArrayKind("uint32", (ROWS * LANES,))
    return compiler.compile_kernel(
        loop, [block], error_model="python", boundscheck=True, forceinline=True
    )
