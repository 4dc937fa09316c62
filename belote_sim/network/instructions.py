"""The network's instructions, which `intrinsics` offers. Imported only when compiling."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.native.lowering import to_traced
from belote_sim.native.tracing import BIT, WIDE, WORD, emitted
from belote_sim.native.values import fields_of
from belote_sim.native.words import lowest_bit
from belote_sim.network import layout, notes
from belote_sim.network.layout import AUCTION_NOTES, MEMBERS, PART_NOTES, POSITION_NOTES, SLOTS
from belote_sim.network.notes import OF_A_GROUP, Notes, as_words, counting
from belote_sim.network.position_features import (
    BEST,
    FEATURES,
    LEGAL,
    POSITION_ROWS,
    SPACING,
    VALUES,
    features_of,
)
from belote_sim.network.sums import TERMS, RowAdder, Sums, before_any_row, totals
from belote_sim.network.weights import AUCTION_SIZE, FACE_UP, OF_ENDINGS
from belote_sim.views.playing import PlayView


class _Words:
    """The position features of one view, and its answer."""

    def __init__(self, builder: ir.IRBuilder, memory: ir.Value, spacing: int) -> None:
        self._builder, self._memory, self._spacing = builder, memory, spacing

    def _place(self, index: ir.Value | int) -> ir.Value:
        index = WIDE(index) if isinstance(index, int) else index
        return self._builder.gep(self._memory, [self._builder.mul(index, WIDE(self._spacing))])

    def read(self, index: ir.Value | int) -> ir.Value:
        return self._builder.load(self._place(index))

    def write(self, index: ir.Value | int, word: ir.Value) -> None:
        self._builder.store(word, self._place(index))


def _on_the_stack(builder: ir.IRBuilder, kind: ir.Type, count: int) -> ir.Value:
    memory = cgutils.alloca_once(builder, kind, size=count, zfill=False)
    memory.align = 64  # or storing a vector may straddle two pages
    return memory


class _Network:
    """The one of this number, whose weights begin at the address `start`."""

    def __init__(self, builder: ir.IRBuilder, number: ir.Value, start: ir.Value) -> None:
        self._builder = builder
        self.is_ending = cgutils.as_bool_bit(builder, builder.and_(number, WIDE(OF_ENDINGS)))
        self.has_auction = builder.icmp_unsigned(">", number, WIDE(FACE_UP + OF_ENDINGS))
        weights = builder.inttoptr(start, cgutils.voidptr_t)
        skipped = builder.select(self.has_auction, WIDE(AUCTION_SIZE), WIDE(0))
        self._auction = RowAdder(builder, weights)
        self.table = RowAdder(builder, builder.gep(weights, [skipped]))

    def cases(self) -> Iterator[int]:
        """Code is written with the auction's facts and without. This gives their number."""
        with self._builder.if_else(self.has_auction) as branches:
            for branch, of_auction in zip(branches, (layout.AUCTION_FACTS, 0), strict=True):
                with branch:
                    yield of_auction

    def shared_sums(self, words: _Words, noted: Notes, of_auction: int) -> Sums:
        """Of the rows that all the cards of a view pick."""
        of_position = map(words.read, range(POSITION_ROWS, FEATURES))
        of_parts = (noted.read(PART_NOTES, WIDE(part), 1)[0] for part in range(layout.PARTS))
        before = before_any_row(layout.SHARED_ROWS + layout.CARD_FACTS + of_auction)
        return self.table.added(before, [*of_position, *of_parts])

    def terms(self, shared: Sums, noted: Notes, slot: ir.Value, of_auction: int) -> ir.Value:
        *own, output = noted.read(0, slot, layout.CARD_FACTS + 1)
        sums = self._auction.added(shared, noted.read(AUCTION_NOTES, slot, of_auction))
        return self.table.weighed(self.table.added(sums, own), output)

    def values(self, count: ir.Value, terms_of: Callable[[ir.Value], ir.Value]) -> ir.Value:
        """A vector that begins with the values of so many cards. The rest of it means nothing."""
        builder, terms = self._builder, _on_the_stack(self._builder, TERMS, TERMS.count)
        with counting(builder, builder.zext(count, WIDE)) as index:
            builder.store(terms_of(index), builder.gep(terms, [index]))
        places = (builder.gep(terms, [WIDE(index)]) for index in range(TERMS.count))
        return totals(builder, [builder.load(place) for place in places])


@intrinsic
def value_view(
    typing: object,
    features: types.CPointer,
    among: types.Integer,
    network: types.Integer,
    start: types.Integer,
) -> object:
    """Leaves the `VALUES` of the cards in the feature `among`, after the features."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        words, chosen = _Words(builder, given[0], 1), _Network(builder, *given[2:])
        noted = Notes(builder, _on_the_stack(builder, WORD, layout.NOTES))
        valued = words.read(given[1])
        for index in range(POSITION_ROWS, FEATURES):
            chosen.table.prefetch(words.read(index))  # they come while the cards are noted
        notes.note_view(noted, words.read, valued, chosen.is_ending, chosen.has_auction)
        for of_auction in chosen.cases():
            shared = chosen.shared_sums(words, noted, of_auction)
            terms_of = partial(chosen.terms, shared, noted, of_auction=of_auction)
            values = chosen.values(builder.ctpop(valued), terms_of)
            for slot in range(SLOTS):
                words.write(VALUES + slot, builder.extract_element(values, WORD(slot)))

    return types.void(features, *[types.int64] * 3), lower


class _Group:
    """Eight lanes of a block, in the order of their number of cards, from the most."""

    def __init__(self, builder: ir.IRBuilder, block: ir.Value, lanes: ir.Value) -> None:
        self._builder, self._block, self._lanes = builder, block, lanes
        self._members = [self._member(WIDE(member)) for member in range(MEMBERS)]
        self._noted = Notes(builder, _on_the_stack(builder, WORD, layout.NOTES * MEMBERS), MEMBERS)

    def _member(self, member: ir.Value) -> _Words:
        lane = self._builder.load(self._builder.gep(self._lanes, [member]))
        return _Words(self._builder, self._builder.gep(self._block, [lane]), SPACING)

    def _read(self, index: ir.Value | int) -> ir.Value:
        vector = OF_A_GROUP(None)
        for member, words in enumerate(self._members):
            vector = self._builder.insert_element(vector, words.read(index), WORD(member))
        return vector

    def _write(self, index: ir.Value | int, vector: ir.Value) -> None:
        for member, words in enumerate(self._members):
            words.write(index, self._builder.extract_element(vector, WORD(member)))

    def _slot_values(self, network: _Network, of_auction: int) -> Callable[..., ir.Value]:
        """Adds up the shared rows. Gives what values one slot of the first so many members."""
        builder = self._builder
        kept = [_on_the_stack(builder, sums.type, MEMBERS) for sums in before_any_row(0)]
        with counting(builder, WIDE(MEMBERS)) as member:
            noted = self._noted.of_member(member)
            shared = network.shared_sums(self._member(member), noted, of_auction)
            for sums, memory in zip(shared, kept, strict=True):
                builder.store(sums, builder.gep(memory, [member]))

        def terms(slot: ir.Value, member: ir.Value) -> ir.Value:
            shared = Sums(*(builder.load(builder.gep(memory, [member])) for memory in kept))
            return network.terms(shared, self._noted.of_member(member), slot, of_auction)

        return lambda slot, members: network.values(members, partial(terms, slot))

    def answer(self, network: _Network, among: ir.Value) -> None:
        builder, valued = self._builder, self._read(among)
        slots = builder.zext(builder.ctpop(self._members[0].read(among)), WIDE)
        flags = network.is_ending, network.has_auction
        notes.note_group(self._noted, self._read, valued, slots, *flags, network.table.prefetch)
        lowest = OF_A_GROUP([-(2**31)] * MEMBERS)
        best, top = (cgutils.alloca_once_value(builder, each) for each in (valued, lowest))
        for of_auction in network.cases():
            slot_values = self._slot_values(network, of_auction)
            with notes.each_slot(builder, valued, slots) as (slot, cards):
                has_card = emitted(cards != 0)
                members = builder.ctpop(builder.bitcast(has_card, ir.IntType(MEMBERS)))
                values = builder.select(has_card, slot_values(slot, members), lowest)
                is_better = builder.icmp_signed(">", values, builder.load(top))
                for place, new in ((best, emitted(lowest_bit(cards))), (top, values)):
                    builder.store(builder.select(is_better, new, builder.load(place)), place)
                with builder.if_then(builder.icmp_unsigned("==", among, WIDE(LEGAL))):
                    self._write(builder.add(WIDE(VALUES), slot), values)
        self._write(BEST, builder.load(best))


@intrinsic
def value_group(
    typing: object,
    features: types.CPointer,
    lanes: types.CPointer,
    first: types.Integer,
    among: types.Integer,
    network: types.Integer,
    start: types.Integer,
) -> object:
    """Leaves the `BEST` of the cards in the feature `among`, for the group that is in `lanes` from
    `first` on. If those are the legal cards, it leaves their `VALUES` too."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        group = _Group(builder, given[0], builder.gep(given[1], [given[2]]))
        group.answer(_Network(builder, *given[4:]), given[3])

    return types.void(features, lanes, *[types.int64] * 4), lower


@intrinsic
def note_view(
    typing: object, words: types.Array, noted: types.Array, is_ending: types.Boolean
) -> object:
    """Fills in the notes of the view that has these words, for one network or the other."""

    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        source, target = (context.make_array(words)(context, builder, a).data for a in given[:2])
        loaded = map(_Words(builder, source, 1).read, range(len(fields_of(PlayView))))
        features = list(map(emitted, features_of(PlayView(*as_words(builder, loaded)))))
        legal, is_ending = features[LEGAL], given[2]
        notes.note_view(Notes(builder, target), features.__getitem__, legal, is_ending, BIT(1))
        for index, offset in enumerate(features[POSITION_ROWS:], POSITION_NOTES):
            _Words(builder, target, 1).write(index, offset)

    return types.void(words, noted, types.boolean), lower


@intrinsic
def write_features(typing: object, view: types.Type, words: types.CPointer) -> object:
    def lower(
        context: BaseContext, builder: ir.IRBuilder, call: Signature, given: Sequence[ir.Value]
    ) -> None:
        traced = to_traced(builder, view, given[0])
        assert isinstance(traced, PlayView)
        for index, word in enumerate(features_of(traced)):
            _Words(builder, given[1], 1).write(index, emitted(word))

    return types.void(view, words), lower
