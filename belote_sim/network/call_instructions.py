"""The network of calls as vector instructions. Imported only when compiling."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.native.tracing import WIDE, WORD
from belote_sim.network.call_layout import HEAD_START, HEAD_WIDTH, LAYER_STARTS, SHIFT, WIDTHS


def _units_at(builder: ir.IRBuilder, words: ir.Value, start: ir.Value, width: int) -> ir.Value:
    return builder.bitcast(builder.gep(words, [start]), ir.VectorType(WORD, width).as_pointer())


def _load(builder: ir.IRBuilder, words: ir.Value, start: ir.Value, width: int) -> ir.Value:
    return builder.load(_units_at(builder, words, start, width), align=4)


def _all(units: ir.Value, number: int) -> ir.Value:
    return ir.Constant(units.type, [WORD(number)] * units.type.count)


def _plus_weighed(
    builder: ir.IRBuilder, sums: ir.Value, units: ir.Value, rows: ir.Value
) -> ir.Value:
    """Add each unit times its row. Most units are 0, so only the others are visited."""
    width, as_bits = sums.type.count, ir.IntType(units.type.count)
    stored = cgutils.alloca_once(builder, WORD, size=units.type.count)
    builder.store(units, builder.bitcast(stored, units.type.as_pointer()), align=4)
    active = builder.bitcast(builder.icmp_signed(">", units, _all(units, 0)), as_bits)
    total, left = (cgutils.alloca_once_value(builder, each) for each in (sums, active))
    test, body, done = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    with builder.goto_block(test):
        builder.cbranch(builder.icmp_unsigned("!=", builder.load(left), as_bits(0)), body, done)
    with builder.goto_block(body):
        waiting = builder.load(left)
        at = builder.zext(builder.cttz(waiting, cgutils.true_bit), WIDE)
        unit = builder.insert_element(sums, builder.load(builder.gep(stored, [at])), WORD(0))
        repeated = builder.shuffle_vector(unit, unit, _all(sums, 0))
        row = _load(builder, rows, builder.mul(at, WIDE(width)), width)
        builder.store(builder.add(builder.load(total), builder.mul(repeated, row)), total)
        builder.store(builder.and_(waiting, builder.sub(waiting, as_bits(1))), left)
        builder.branch(test)
    builder.position_at_end(done)
    return builder.load(total)


def _units(builder: ir.IRBuilder, sums: list[ir.Value]) -> tuple[list[ir.Value], ir.Value]:
    """Those of each suit, and their mean."""
    zero = _all(sums[0], 0)
    suits = [builder.select(builder.icmp_signed(">", own, zero), own, zero) for own in sums]
    return suits, builder.ashr(reduce(builder.add, suits), _all(zero, 2))


def _layer(
    builder: ir.IRBuilder, suits: list[ir.Value], mean: ir.Value, rows: ir.Value, width: int
) -> list[ir.Value]:
    """The sums of each suit, from the units of the layer before."""
    inputs = mean.type.count
    bias = _load(builder, rows, WIDE(2 * inputs * width), width)
    shift, of_mean = _all(bias, SHIFT), builder.gep(rows, [WIDE(inputs * width)])
    shared = _plus_weighed(builder, builder.shl(bias, shift), mean, of_mean)
    return [builder.ashr(_plus_weighed(builder, shared, own, rows), shift) for own in suits]


def _head(builder: ir.IRBuilder, mean: ir.Value, rows: ir.Value) -> ir.Value:
    bias = _load(builder, rows, WIDE(mean.type.count * HEAD_WIDTH), HEAD_WIDTH)
    shift = _all(bias, SHIFT)
    return builder.ashr(_plus_weighed(builder, builder.shl(bias, shift), mean, rows), shift)


@intrinsic
def add_row(
    typing: object,
    sums: types.CPointer,
    to: types.Integer,
    table: types.CPointer,
    row: types.Integer,
) -> object:
    """Add a row of the table to one of several rows of sums."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        target, source = (
            _units_at(builder, words, builder.mul(at, WIDE(WIDTHS[0])), WIDTHS[0])
            for words, at in (given[:2], given[2:])
        )
        total = builder.add(builder.load(target, align=4), builder.load(source, align=4))
        builder.store(total, target, align=4)

    return types.void(sums, types.int64, table, types.int64), lower


@intrinsic
def pass_through_layers(
    typing: object, sums: types.CPointer, weights: types.CPointer, has_head: types.Boolean
) -> object:
    """Replace the first sums of the four suits by their outputs, which those of the head follow.
    The fifth row is common to all."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        *suits, common = (
            _load(builder, given[0], WIDE(at * WIDTHS[0]), WIDTHS[0]) for at in range(5)
        )
        suits = [builder.add(own, common) for own in suits]
        for start, (_, width) in zip(LAYER_STARTS, pairwise(WIDTHS), strict=True):
            units, mean = _units(builder, suits)
            suits = _layer(builder, units, mean, builder.gep(given[1], [WIDE(start)]), width)
        for at, outputs in enumerate(suits):
            builder.store(outputs, _units_at(builder, given[0], WIDE(at * width), width), align=4)
        with builder.if_then(given[2]):
            outputs = _head(builder, mean, builder.gep(given[1], [WIDE(HEAD_START)]))
            place = _units_at(builder, given[0], WIDE(4 * width), HEAD_WIDTH)
            builder.store(outputs, place, align=4)

    return types.void(sums, weights, types.boolean), lower
