"""How emitted code reaches the words of a block.

Every run imports this for the key of its machine code, so it must not import Numba.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir
from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted

from belote_sim.engine.block import LANES, ROW
from belote_sim.native.tracing import WIDE, WORD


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
def each_vector(
    builder: IRBuilder, width: int, first: Emitted, count: Emitted
) -> Iterator[Emitted]:
    """A loop over the first column of each vector of lanes."""
    before, body = builder.block, builder.append_basic_block()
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
