"""Writes the loops over a block's lanes. Imported only when compiling."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted

from belote_sim.engine.block import NEGLIGIBLE, ROWS, ROWS_OF, SHARED_ROWS, Lane
from belote_sim.engine.cells import cell_of, each_vector, shared_word, span_of
from belote_sim.native import vectors
from belote_sim.native.cache import MachineCode
from belote_sim.native.tracing import BIT, WIDE, WORD, Word, emitted


class _Uniform(Lane):
    """A lane of a vector in which the expected condition holds throughout."""

    def expecting(self, condition: bool) -> bool:
        return True


class _Expects(Exception):
    """Ends a trace at the condition that the step expects."""


class _Probe(Lane):
    def expecting(self, condition: bool) -> bool:
        raise _Expects(condition)


def _take_step(builder: IRBuilder, data: Emitted, step: Callable[[Lane], None]) -> None:
    """Take a step in every lane, and store the words that it changed.

    A step that is `expecting` a condition is traced twice: the vectors that meet it are spared the
    choice between the new word and the old. And it is traced apart for each `NEGLIGIBLE` field.
    """
    vector = vectors.vector_type()
    shared = {
        row: vectors.repeated(builder, builder.load(cell_of(builder, data, row)))
        for row in SHARED_ROWS
    }
    same_data = builder.gep(data, [shared_word(builder, data, "zero")])
    neglected = shared_word(builder, data, "neglected")

    def load(row: int) -> Emitted:
        return shared.get(row) or builder.load(cell_of(builder, source, row, vector))

    def changes(kind: type[Lane]) -> dict[int, Emitted]:
        """The new words, by row. LLVM drops the work that goes into no store."""
        before = [Word.once_used(builder, partial(load, row)) for row in range(ROWS)]
        lane = kind.from_flat(before)
        step(lane)
        pairs = enumerate(zip(before, lane.flat(), strict=True))
        return {row: old.like(new) for row, (old, new) in pairs if new is not old}

    def store(words: dict[int, Emitted], rows: Iterable[int]) -> None:
        for row in rows:
            builder.store(words[row], cell_of(builder, target, row, vector))

    def store_what_is_read(kind: type[Lane]) -> None:
        words = changes(kind)
        rows = set(words)
        for bit, field in enumerate(NEGLIGIBLE):
            if own := sorted(rows.intersection(ROWS_OF[field])):
                is_neglected = builder.trunc(builder.lshr(neglected, WIDE(bit)), BIT)
                with builder.if_then(builder.not_(is_neglected)):
                    store(changes(kind), own)
                rows -= set(own)
        store(words if rows == set(words) else changes(kind), sorted(rows))

    with each_vector(builder, vector.count, *span_of(builder, data, vector.count)) as column:
        source, target = builder.gep(data, [column]), builder.gep(same_data, [column])
        try:
            words = changes(_Probe)
            store(words, words)
        except _Expects as expects:
            is_uniform = vectors.all_hold(builder, emitted(*expects.args))
            with builder.if_else(is_uniform, likely=True) as branches:
                for branch, kind in zip(branches, (_Uniform, Lane), strict=True):
                    with branch:
                        store_what_is_read(kind)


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
