"""The network as vector instructions. Imported only when compiling.

A hand has at most eight cards, and an AVX2 register eight words, so the facts of all the legal
cards are worked out together: each card has a *slot*, in the order of their bits.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.game import bits
from belote_sim.native.lowering import to_traced
from belote_sim.native.tracing import WIDE, WORD, Word, emitted
from belote_sim.native.values import fields_of
from belote_sim.native.words import lowest_bit, one_of_four, where
from belote_sim.network import layout
from belote_sim.network.facts import Position
from belote_sim.network.layout import (
    NOTES,
    OUTPUT_NOTES,
    POSITION_NOTES,
    SHARED_NOTES,
    SLOTS,
    SUIT_NOTES,
)
from belote_sim.network.weights import BIAS, GROUP, UNITS
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

_HALF = ir.IntType(16)
_PAIRS = ir.VectorType(_HALF, UNITS // 2)  # a row, read as pairs of bytes
_PRODUCTS = ir.VectorType(WORD, UNITS // 2)
_SOON_READ = WORD(0), WORD(3), WORD(1)  # to a prefetch: for reading, into every cache, as data


def _card_in_slot(legal: int, slot: int) -> int:
    for earlier in range(SLOTS - 1):
        legal = legal & (legal - where(slot > earlier, 1, 0))
    return lowest_bit(legal)


def _note_rows(
    builder: ir.IRBuilder, view: PlayView, notes: ir.Value, table: "_Table | None" = None
) -> None:
    """If there is a table, the position's rows are fetched while the cards' facts are found."""
    _assume(builder, emitted(view.seat), below=4)
    position = Position(view)

    def note(at: int, row: int) -> None:
        place = builder.zext(emitted(at), WIDE)
        builder.store(emitted(row * UNITS), builder.gep(notes, [place], inbounds=True))

    for at, row in enumerate(layout.position_rows(position), POSITION_NOTES):
        note(at, row)
        if table:
            table.prefetch(emitted(row * UNITS))
    with cgutils.for_range(builder, WORD(SLOTS), intp=WORD) as loop:
        slot: Any = Word(builder, loop.index)
        card = _card_in_slot(word_of(view.legal), slot)
        for fact, row in enumerate(layout.card_rows(position, card)):
            note(fact * SLOTS + slot, row)
        note(OUTPUT_NOTES + slot, layout.output_row(position, card))
        note(SUIT_NOTES + slot, layout.suit_row(position, one_of_four(slot, bits.SUIT_CARDS)))
        latch = builder.block
    _vectorise(builder.module, latch)


def _assume(builder: ir.IRBuilder, word: ir.Value, below: int) -> None:
    """Spares the checks that a view makes of a seat's number."""
    builder.assume(builder.icmp_unsigned("<", word, WORD(below)))


def _vectorise(module: ir.Module, latch: ir.Block) -> None:
    """Left to itself, LLVM would write so short a loop out eight times."""
    options = [
        module.add_metadata(["llvm.loop.unroll.disable"]),
        module.add_metadata(["llvm.loop.vectorize.width", WORD(SLOTS)]),
    ]
    identity = module.add_metadata([f"slots {len(module.metadata)}"])
    identity.operands = (identity, *options)
    latch.terminator.set_metadata("llvm.loop", identity)


class _Sums(NamedTuple):
    pairs: ir.Value
    odd: ir.Value


class _Table:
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
        _call(self._builder, "llvm.prefetch.p0", ir.VoidType(), self._row(offset), *_SOON_READ)

    def added(self, sums: _Sums, offsets: Sequence[ir.Value]) -> _Sums:
        builder, (pairs, odd) = self._builder, sums
        for start in range(0, len(offsets), GROUP):
            group = reduce(builder.add, map(self._load, offsets[start : start + GROUP]))
            pairs, odd = builder.add(pairs, group), builder.add(odd, builder.lshr(group, _each(8)))
        return _Sums(pairs, odd)

    def weighed(self, sums: _Sums, output_offset: ir.Value) -> ir.Value:
        builder = self._builder
        even = builder.sub(sums.pairs, builder.shl(sums.odd, _each(8)))
        halves = []
        for half, units in enumerate((even, sums.odd)):
            active = _call(builder, "llvm.smax.v32i16", _PAIRS, units, _each(0))
            weighing = self._load(builder.add(output_offset, WORD(half * UNITS)))
            halves.append(self._products_in_pairs(active, weighing))
        return _call(builder, "llvm.vector.reduce.add.v16i32", WORD, builder.add(*halves))

    def _products_in_pairs(self, first: ir.Value, second: ir.Value) -> ir.Value:
        """Written so that x86 can do it in one instruction."""
        builder = self._builder
        products = builder.mul(builder.sext(first, _PRODUCTS), builder.sext(second, _PRODUCTS))
        places = (list(range(start, _PRODUCTS.count, 2)) for start in (0, 1))
        masks = (ir.VectorType(WORD, len(chosen))(chosen) for chosen in places)
        return builder.add(*(builder.shuffle_vector(products, products, mask) for mask in masks))


def _before_any_row() -> _Sums:
    """Every unit starts below zero by as much as the bias of all its rows will add."""
    start = -BIAS * (layout.SHARED_ROWS + layout.CARD_FACTS)
    return _Sums(_each(start + (start << 8) & 0xFFFF), _each(start))


def _each(number: int) -> ir.Constant:
    return _PAIRS([number] * _PAIRS.count)


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _value_slots(
    builder: ir.IRBuilder, view: PlayView, weights: ir.Value, values: ir.Value
) -> None:
    notes = cgutils.alloca_once(builder, WORD, size=NOTES, zfill=False)
    table = _Table(builder, weights)
    _note_rows(builder, view, notes, table)

    def noted(at: int, slot: ir.Value = WIDE(0)) -> ir.Value:  # noqa: B008
        return builder.load(builder.gep(notes, [builder.add(WIDE(at), slot)]))

    shared = table.added(_before_any_row(), [noted(at) for at in SHARED_NOTES])
    legal = builder.zext(builder.ctpop(emitted(word_of(view.legal))), WIDE)
    with cgutils.for_range(builder, legal) as loop:
        own = [noted(at, loop.index) for at in range(0, OUTPUT_NOTES, SLOTS)]
        value = table.weighed(table.added(shared, own), noted(OUTPUT_NOTES, loop.index))
        builder.store(value, builder.gep(values, [loop.index]))


@intrinsic
def note_view(typing: object, words: types.Array, notes: types.Array) -> object:
    """`note_view(words, notes)` fills in the notes of the view that has these words."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        source, target = (context.make_array(words)(context, builder, each).data for each in given)
        fields = range(len(fields_of(PlayView)))
        loaded = (builder.load(builder.gep(source, [WIDE(field)])) for field in fields)
        traced: list[Any] = [Word(builder, word) for word in loaded]
        _note_rows(builder, PlayView(*traced), target)

    return types.void(words, notes), lower


@intrinsic
def value_slots(
    typing: object, view: types.Type, weights: types.Array, values: types.Type
) -> object:
    """`value_slots(view, weights, values)` leaves each legal card's value in its slot."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        traced = to_traced(builder, view, given[0])
        assert isinstance(traced, PlayView)
        data = context.make_array(weights)(context, builder, given[1]).data
        _value_slots(builder, traced, data, given[2])

    return types.void(view, weights, values), lower
