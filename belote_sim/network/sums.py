"""Adding up a network's rows, as vector instructions across its units. Imported only to compile."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from llvmlite import ir
from numba.core import cgutils

from belote_sim.native.tracing import WIDE, WORD
from belote_sim.network.weights import BIAS, GROUP, UNITS

_PAIRS = ir.VectorType(ir.IntType(16), UNITS // 2)  # a row, read as pairs of bytes
_PRODUCTS = ir.VectorType(WORD, UNITS // 2)
TERMS = ir.VectorType(WORD, 8)


class Sums(NamedTuple):
    pairs: ir.Value
    odd: ir.Value


class RowAdder:
    """Adds up rows. `GROUP` of them fit in their bytes. Those sums are not widened but added as
    pairs of bytes: the odd units are also added apart, and at the end taken out of the pairs."""

    def __init__(self, builder: ir.IRBuilder, weights: ir.Value) -> None:
        self._builder, self._weights = builder, weights

    def _row(self, offset: ir.Value) -> ir.Value:
        return self._builder.gep(self._weights, [self._builder.zext(offset, WIDE)])

    def _load(self, offset: ir.Value) -> ir.Value:
        builder = self._builder
        return builder.load(builder.bitcast(self._row(offset), _PAIRS.as_pointer()), align=1)

    def prefetch(self, offset: ir.Value) -> None:
        to_read, into_nearest_cache, as_data = WORD(0), WORD(3), WORD(1)
        hints = to_read, into_nearest_cache, as_data
        _call(self._builder, "llvm.prefetch.p0", ir.VoidType(), self._row(offset), *hints)

    def added(self, sums: Sums, offsets: Sequence[ir.Value]) -> Sums:
        builder, (pairs, odd) = self._builder, sums
        for start in range(0, len(offsets), GROUP):
            group = reduce(builder.add, map(self._load, offsets[start : start + GROUP]))
            pairs, odd = builder.add(pairs, group), builder.add(odd, builder.lshr(group, _each(8)))
        return Sums(pairs, odd)

    def weighed(self, sums: Sums, output_offset: ir.Value) -> ir.Value:
        """The `TERMS` of a card's value."""
        builder = self._builder
        even = builder.sub(sums.pairs, builder.shl(sums.odd, _each(8)))
        halves = []
        for half, units in enumerate((even, sums.odd)):
            active = _call(builder, "llvm.smax.v32i16", _PAIRS, units, _each(0))
            weighing = self._load(builder.add(output_offset, WORD(half * UNITS)))
            halves.append(self._products_in_pairs(active, weighing))
        both = builder.add(*halves)
        places = list(range(both.type.count))
        return _add_places(builder, both, both, places[: TERMS.count], places[TERMS.count :])

    def _products_in_pairs(self, first: ir.Value, second: ir.Value) -> ir.Value:
        """Written so that x86 can do it in one instruction."""
        builder = self._builder
        products = builder.mul(builder.sext(first, _PRODUCTS), builder.sext(second, _PRODUCTS))
        places = list(range(_PRODUCTS.count))
        return _add_places(builder, products, products, places[::2], places[1::2])


def _add_places(
    builder: ir.IRBuilder, first: ir.Value, second: ir.Value, some: list[int], others: list[int]
) -> ir.Value:
    """The words at some places of two vectors laid end to end, plus those at others."""
    masks = (ir.VectorType(WORD, len(places))(places) for places in (some, others))
    return builder.add(*(builder.shuffle_vector(first, second, mask) for mask in masks))


def totals(builder: ir.IRBuilder, terms: Sequence[ir.Value]) -> ir.Value:
    """The values of eight cards, from their `TERMS`. That is far quicker than one at a time."""
    # In this order, x86 need cross the halves of a register only in the last step.
    neighbours, halves = ([0, 2, 8, 10, 4, 6, 12, 14], 1), ([0, 1, 2, 3, 8, 9, 10, 11], 4)
    for some, gap in (neighbours, neighbours, halves):
        others, pairs = [place + gap for place in some], zip(terms[::2], terms[1::2], strict=True)
        terms = [_add_places(builder, first, second, some, others) for first, second in pairs]
    return terms[0]


def before_any_row(rows: int) -> Sums:
    """Every unit starts below zero by as much as the bias of all its rows will add."""
    start = -BIAS * rows
    return Sums(_each(start + (start << 8) & 0xFFFF), _each(start))


def _each(number: int) -> ir.Constant:
    return _PAIRS([number] * _PAIRS.count)


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)
