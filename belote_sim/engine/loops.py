"""Writes the loops over a block's lanes. Imported only when compiling."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from llvmlite import ir
from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted

from belote_sim.engine.block import LANES, ROW, ROWS, SHARED_ROWS, Lane
from belote_sim.native import vectors
from belote_sim.native.cache import MachineCode
from belote_sim.native.tracing import WIDE, WORD, Word


def cell_of(builder: IRBuilder, data: Emitted, row: int, kind: ir.Type = WORD) -> Emitted:
    """Where a row has the word, or the vector of words, of the column at which `data` points."""
    return builder.bitcast(builder.gep(data, [WIDE(row * LANES)], inbounds=True), kind.as_pointer())


def shared_word(builder: IRBuilder, data: Emitted, field: str) -> Emitted:
    return builder.zext(builder.load(cell_of(builder, data, ROW[field])), WIDE)


def span_of(builder: IRBuilder, data: Emitted, group: int) -> tuple[Emitted, Emitted]:
    """The first lane and the number of lanes to visit, widened to one or more whole groups.

    LLVM must see that from the arithmetic, or it compiles the loop again for the lanes left over.
    """
    first = builder.and_(shared_word(builder, data, "first_lane"), WIDE(LANES - group))
    asked = builder.sub(shared_word(builder, data, "end_lane"), first)
    count = builder.and_(builder.add(asked, WIDE(group - 1)), WIDE(2 * LANES - group))
    return first, builder.select(builder.icmp_unsigned("<", count, WIDE(group)), WIDE(group), count)


@contextmanager
def each_vector(builder: IRBuilder, first: Emitted, count: Emitted) -> Iterator[Emitted]:
    """A loop over the first column of each vector of lanes."""
    width, before, body = vectors.vector_type().count, builder.block, builder.append_basic_block()
    end = builder.add(first, count)
    builder.branch(body)
    builder.position_at_end(body)
    column = builder.phi(WIDE)
    yield column
    following, after = builder.add(column, WIDE(width)), builder.append_basic_block()
    column.add_incoming(first, before)
    column.add_incoming(following, builder.block)
    builder.cbranch(builder.icmp_unsigned("<", following, end), body, after)
    builder.position_at_end(after)


def _take_step(builder: IRBuilder, data: Emitted, step: Callable[[Lane], None]) -> None:
    """Take a step in every lane, and store the words that it changed. LLVM drops unused loads."""
    vector = vectors.vector_type()
    shared = {
        row: vectors.repeated(builder, builder.load(cell_of(builder, data, row)))
        for row in SHARED_ROWS
    }
    same_data = builder.gep(data, [shared_word(builder, data, "zero")])
    with each_vector(builder, *span_of(builder, data, vector.count)) as column:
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
