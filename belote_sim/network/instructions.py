"""The network as vector instructions. Imported only when compiling.

A hand has at most eight cards, and an AVX2 register eight words, so the facts of all the legal
cards are worked out together: each card has a *slot*, in the order of their bits.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.native.lowering import to_traced
from belote_sim.native.tracing import WIDE, WORD, Word, emitted
from belote_sim.native.values import fields_of
from belote_sim.network import layout
from belote_sim.network.auction_facts import Heard
from belote_sim.network.certainties import Outlook
from belote_sim.network.facts import PositionWords
from belote_sim.network.layout import AUCTION_NOTES, PART_NOTES, POSITION_NOTES, SLOTS
from belote_sim.network.position_features import (
    HEARD,
    LEGAL,
    OUTLOOK,
    POSITION_ROWS,
    WORDS,
    WORTH_PLAYING,
    features_of,
)
from belote_sim.network.weights import AUCTION_SIZE, BIAS, GROUP, SIZE, SIZE_WITH_ENDINGS, UNITS
from belote_sim.views.playing import PlayView

_HALF = ir.IntType(16)
_PAIRS = ir.VectorType(_HALF, UNITS // 2)  # a row, read as pairs of bytes
_OF_PARTS, _OF_AUCTION = range(PART_NOTES, POSITION_NOTES), layout.AUCTION_FACTS * SLOTS
_PRODUCTS = ir.VectorType(WORD, UNITS // 2)


def _as_words(builder: ir.IRBuilder, values: Iterable[ir.Value]) -> list[Any]:
    """For branch-free code, which is annotated with `int`."""
    return [Word(builder, value) for value in values]


def _note(builder: ir.IRBuilder, notes: ir.Value, at: int, word: int) -> None:
    place = builder.zext(emitted(at), WIDE)
    builder.store(emitted(word), builder.gep(notes, [place], inbounds=True))


def _note_slots(
    builder: ir.IRBuilder, rows_of: Callable[[int], list[int]], notes: ir.Value
) -> None:
    with cgutils.for_range(builder, WORD(SLOTS), intp=WORD) as loop:
        (slot,) = _as_words(builder, [loop.index])
        for fact, row in enumerate(rows_of(slot)):
            _note(builder, notes, fact * SLOTS + slot, row * UNITS)
        latch = builder.block
    _vectorise(builder.module, latch)


def _note_cards(
    builder: ir.IRBuilder,
    is_ending: ir.Value,
    feature: Callable[[int], ir.Value],
    valued: ir.Value,
    notes: ir.Value,
) -> None:
    with builder.if_else(is_ending) as branches:
        for branch, table in zip(branches, (layout.ENDING, layout.MAIN), strict=True):
            with branch:
                cards, *words = _as_words(builder, [valued, *map(feature, range(HEARD))])
                known = PositionWords(*words[:OUTLOOK]), Outlook(*words[OUTLOOK:])
                _note_slots(builder, partial(table.slot_rows, *known, cards), notes)


def _note_auction(
    builder: ir.IRBuilder, feature: Callable[[int], ir.Value], valued: ir.Value, notes: ir.Value
) -> None:
    cards, *words = _as_words(builder, [valued, *map(feature, range(WORTH_PLAYING))])
    known = PositionWords(*words[:OUTLOOK]), Outlook(*words[OUTLOOK:HEARD]), Heard(*words[HEARD:])
    _note_slots(builder, partial(layout.auction_rows, *known, cards), notes)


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
        to_read, into_nearest_cache, as_data = WORD(0), WORD(3), WORD(1)
        hints = to_read, into_nearest_cache, as_data
        _call(self._builder, "llvm.prefetch.p0", ir.VoidType(), self._row(offset), *hints)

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


def _before_any_row(rows: int) -> _Sums:
    """Every unit starts below zero by as much as the bias of all its rows will add."""
    start = -BIAS * rows
    return _Sums(_each(start + (start << 8) & 0xFFFF), _each(start))


def _each(number: int) -> ir.Constant:
    return _PAIRS([number] * _PAIRS.count)


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _value_slots(
    builder: ir.IRBuilder,
    feature: Callable[[int], ir.Value],
    valued: ir.Value,
    weights: ir.Value,
    is_ending: ir.Value,
    values: ir.Value,
    is_contree: bool,
) -> None:
    """`feature` loads a word of the position features."""
    first, more = (SIZE_WITH_ENDINGS, AUCTION_SIZE) if is_contree else (0, 0)
    start = builder.gep(
        weights, [builder.select(is_ending, WIDE(first + more + SIZE), WIDE(first))]
    )
    auction, table = _Table(builder, start), _Table(builder, builder.gep(start, [WIDE(more)]))
    notes, auction_notes = _new_notes(builder, POSITION_NOTES), _new_notes(builder, _OF_AUCTION)
    of_the_position = [feature(word) for word in range(POSITION_ROWS, WORDS)]
    for offset in of_the_position:
        table.prefetch(offset)  # so that they come while the facts of the cards are worked out
    _note_cards(builder, is_ending, feature, valued, notes)
    if is_contree:
        _note_auction(builder, feature, valued, auction_notes)

    def noted(among: ir.Value, facts: int, slot: ir.Value) -> list[ir.Value]:
        places = (builder.add(WIDE(fact * SLOTS), slot) for fact in range(facts))
        return [builder.load(builder.gep(among, [place])) for place in places]

    of_parts = [builder.load(builder.gep(notes, [WIDE(at)])) for at in _OF_PARTS]
    of_auction = layout.AUCTION_FACTS if is_contree else 0
    before = _before_any_row(layout.SHARED_ROWS + layout.CARD_FACTS + of_auction)
    shared = table.added(before, [*of_the_position, *of_parts])
    with cgutils.for_range(builder, builder.zext(builder.ctpop(valued), WIDE)) as loop:
        *own, output = noted(notes, layout.CARD_FACTS + 1, loop.index)
        sums = auction.added(shared, noted(auction_notes, of_auction, loop.index))
        value = table.weighed(table.added(sums, own), output)
        builder.store(value, builder.gep(values, [loop.index]))


def _new_notes(builder: ir.IRBuilder, count: int) -> ir.Value:
    notes = cgutils.alloca_once(builder, WORD, size=count, zfill=False)
    notes.align = 4 * SLOTS  # or storing a vector of them may straddle two pages
    return notes


def _feature(builder: ir.IRBuilder, address: ir.Value, spacing: ir.Value, at: ir.Value) -> ir.Value:
    features = builder.inttoptr(address, WORD.as_pointer())
    return builder.load(builder.gep(features, [builder.mul(spacing, at)]))


@intrinsic
def feature_at(
    typing: object, address: types.Integer, spacing: types.Integer, index: types.Integer
) -> object:
    """A word of the position features that the first two locate."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> ir.Value:
        return builder.zext(_feature(builder, *given), WIDE)

    return types.int64(types.int64, types.int64, types.int64), lower


@intrinsic
def note_view(
    typing: object, words: types.Array, notes: types.Array, is_ending: types.Boolean
) -> object:
    """Fills in the notes of the view that has these words, for one network or the other."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        source, target = (context.make_array(words)(context, builder, a).data for a in given[:2])
        fields = range(len(fields_of(PlayView)))
        loaded = (builder.load(builder.gep(source, [WIDE(field)])) for field in fields)
        features = features_of(PlayView(*_as_words(builder, loaded)))
        emitted_features = list(map(emitted, features))
        legal = emitted_features[LEGAL]
        feature = emitted_features.__getitem__
        _note_cards(builder, given[2], feature, legal, target)
        _note_auction(builder, feature, legal, builder.gep(target, [WIDE(AUCTION_NOTES)]))
        for at, offset in enumerate(features[POSITION_ROWS:], POSITION_NOTES):
            _note(builder, target, at, offset)

    return types.void(words, notes, types.boolean), lower


@intrinsic
def write_features(typing: object, view: types.Type, words: types.CPointer) -> object:
    """`write_features(view, words)` gives the address of those words, once they are filled in."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> ir.Value:
        traced = to_traced(builder, view, given[0])
        assert isinstance(traced, PlayView)
        for at, word in enumerate(features_of(traced)):
            _note(builder, given[1], at, word)
        return builder.ptrtoint(given[1], WIDE)

    return types.int64(view, words), lower


@intrinsic
def value_slots(
    typing: object,
    address: types.Integer,
    spacing: types.Integer,
    valued: types.Integer,
    weights: types.Array,
    is_ending: types.Boolean,
    is_contree: types.Boolean,
    values: types.CPointer,
) -> object:
    """Leaves the value of each `valued` card in its slot. The first two locate the features."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        def feature(index: int) -> ir.Value:
            return _feature(builder, given[0], given[1], WIDE(index))

        data = context.make_array(weights)(context, builder, given[3]).data
        cards = builder.trunc(given[2], WORD)
        # Each game has code of its own, so that the face-up one keeps nothing for the auction.
        with builder.if_else(given[5], likely=False) as branches:
            for branch, case in zip(branches, (True, False), strict=True):
                with branch:
                    _value_slots(builder, feature, cards, data, given[4], given[6], case)

    flags = types.boolean, types.boolean
    return types.void(address, spacing, valued, weights, *flags, values), lower
