"""Writes the loops over a block's lanes. Imported only when compiling."""

from collections.abc import Callable, Sequence

from llvmlite import ir
from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted

from belote_sim.engine.block import ROWS, SHARED_ROWS, Lane
from belote_sim.engine.cells import cell_of, each_vector, shared_word, span_of
from belote_sim.native import vectors
from belote_sim.native.cache import MachineCode
from belote_sim.native.tracing import WIDE, WORD, Word


def _take_step(builder: IRBuilder, data: Emitted, step: Callable[[Lane], None]) -> None:
    """Take a step in every lane, and store the words that it changed. LLVM drops unused loads."""
    vector = vectors.vector_type()
    shared = {
        row: vectors.repeated(builder, builder.load(cell_of(builder, data, row)))
        for row in SHARED_ROWS
    }
    same_data = builder.gep(data, [shared_word(builder, data, "zero")])
    with each_vector(builder, vector.count, *span_of(builder, data, vector.count)) as column:
        source, target = builder.gep(data, [column]), builder.gep(same_data, [column])
        before = [
            Word(builder, shared.get(row) or builder.load(cell_of(builder, source, row, vector)))
            for row in range(ROWS)
        ]
        lane = Lane.from_flat(before)
        step(lane)
        changed = {
            cell_of(builder, target, row, vector): old.like(new)
            for row, (old, new) in enumerate(zip(before, lane.flat(), strict=True))
            if new is not old
        }
        _store(builder, changed)


def _store(builder: IRBuilder, words: dict[Emitted, Emitted]) -> None:
    """If one condition chooses between the new and the old in every word, most vectors meet it in
    all their lanes. Those are spared the choosing."""
    conditions = {
        word.cond if isinstance(word, ir.SelectInstr) else None for word in words.values()
    }
    if len(conditions) != 1 or None in conditions:
        for cell, word in words.items():
            builder.store(word, cell)
        return
    with builder.if_else(vectors.all_hold(builder, *conditions), likely=True) as (whole, mixed):
        with whole:
            for cell, word in words.items():
                builder.store(word.lhs, cell)
        with mixed:
            for cell, word in words.items():
                builder.store(word, cell)


def compile_steps(steps: Sequence[Callable[[Lane], None]]) -> MachineCode:
    """The routine that is given a block, and takes the step whose index is the block's `step`.

    If there is only one, it is taken whatever that index is.
    """

    def emit(builder: IRBuilder, frame: Emitted) -> None:
        data, done = builder.bitcast(frame, WORD.as_pointer()), builder.append_basic_block()
        wanted = shared_word(builder, data, "step") if len(steps) > 1 else WIDE(0)
        choice = builder.switch(wanted, done)
        for index, step in enumerate(steps):
            builder.position_at_end(builder.append_basic_block())
            choice.add_case(WIDE(index), builder.block)
            _take_step(builder, data, step)
            builder.branch(done)
        builder.position_at_end(done)

    return vectors.compile_routine(emit)
