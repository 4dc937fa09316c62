"""Works out which rows the cards pick, as vector instructions. Imported only to compile.

A hand has at most eight cards, and an AVX2 register eight words. So for a lone view, the vectors
run across its *slots*. But most choices are among two or three cards, so in a block they run across
a *group* of eight views, one slot after another. A member's note then lies beside the next one's.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils

from belote_sim.game.denominations import only_a_suit
from belote_sim.native.tracing import WIDE, WORD, Word, emitted
from belote_sim.network import layout
from belote_sim.network.auction_facts import Heard
from belote_sim.network.certainties import Outlook
from belote_sim.network.facts import PositionWords
from belote_sim.network.layout import AUCTION_NOTES, MEMBERS, PARTS, SLOTS
from belote_sim.network.position_features import HEARD, OUTLOOK, WORTH_PLAYING
from belote_sim.network.weights import UNITS

OF_A_GROUP = ir.VectorType(WORD, MEMBERS)

_MANY_ROWS = 2000  # a fact with more is seldom in the nearest cache

Feature = Callable[[int], ir.Value]  # gives a word of the position features, or a group's words


def as_words(builder: ir.IRBuilder, values: Iterable[ir.Value]) -> list[Any]:
    """For branch-free code, which is annotated with `int`."""
    return [Word(builder, value) for value in values]


def _known(builder: ir.IRBuilder, feature: Feature) -> tuple[PositionWords, Outlook, Heard]:
    words = as_words(builder, map(feature, range(WORTH_PLAYING)))
    return PositionWords(*words[:OUTLOOK]), Outlook(*words[OUTLOOK:HEARD]), Heard(*words[HEARD:])


class Notes(NamedTuple):
    """Memory for the notes that `layout` describes, of one view or of a group."""

    builder: ir.IRBuilder
    memory: ir.Value
    members: int = 1

    def _place(self, first: int, slot: ir.Value, kind: ir.Type) -> ir.Value:
        builder = self.builder
        of_slot = builder.gep(self.memory, [builder.mul(slot, WIDE(self.members))])
        return builder.bitcast(
            builder.gep(of_slot, [WIDE(first * self.members)]), kind.as_pointer()
        )

    def write(self, first: int, slot: ir.Value, rows: Iterable[int]) -> None:
        """A slot's row for each fact, from that whose notes start at `first`."""
        for fact, row in enumerate(rows):
            offset = emitted(row * UNITS)
            self.builder.store(
                offset, self._place(first + fact * SLOTS, slot, offset.type), align=4
            )

    def of_member(self, member: ir.Value) -> "Notes":
        return self._replace(memory=self.builder.gep(self.memory, [member]))

    def read(self, first: int, slot: ir.Value, facts: int) -> list[ir.Value]:
        places = (self._place(first + fact * SLOTS, slot, WORD) for fact in range(facts))
        return [self.builder.load(place) for place in places]


@contextmanager
def _all_slots_at_once(builder: ir.IRBuilder) -> Iterator[tuple[ir.Value, Any]]:
    """Gives the slot as an index and as a word. Unasked, LLVM would write the loop out."""
    with cgutils.for_range(builder, WORD(SLOTS), intp=WORD) as loop:
        yield builder.zext(loop.index, WIDE), Word(builder, loop.index)
        latch = builder.block
    _set_options(latch, ["llvm.loop.vectorize.width", WORD(SLOTS)])


@contextmanager
def counting(builder: ir.IRBuilder, count: ir.Value) -> Iterator[ir.Value]:
    """A loop that LLVM leaves as it is. Copies of its body would only slow the compiler."""
    with cgutils.for_range(builder, count) as loop:
        yield loop.index
        latch = builder.block
    _set_options(latch, ["llvm.loop.vectorize.width", WORD(1)])


def _set_options(latch: ir.Block, width: list[object]) -> None:
    module = latch.module
    options = map(module.add_metadata, (["llvm.loop.unroll.disable"], width))
    identity = module.add_metadata([f"slots {len(module.metadata)}"])
    identity.operands = (identity, *options)
    latch.terminator.set_metadata("llvm.loop", identity)


def _each_layout(builder: ir.IRBuilder, is_ending: ir.Value) -> Iterator[layout.Layout]:
    with builder.if_else(is_ending) as branches:
        for branch, table in zip(branches, (layout.ENDING, layout.MAIN), strict=True):
            with branch:
                yield table


def note_view(
    notes: Notes, feature: Feature, valued: ir.Value, is_ending: ir.Value, has_auction: ir.Value
) -> None:
    builder = notes.builder
    (cards,) = as_words(builder, [valued])
    for table in _each_layout(builder, is_ending):
        position, outlook, _ = _known(builder, feature)
        with _all_slots_at_once(builder) as (index, slot):
            notes.write(0, index, table.slot_rows(position, outlook, cards, slot))
    with builder.if_then(has_auction):
        known = _known(builder, feature)
        with _all_slots_at_once(builder) as (index, slot):
            notes.write(AUCTION_NOTES, index, layout.auction_rows(*known, cards, slot))


@contextmanager
def each_slot(
    builder: ir.IRBuilder, valued: ir.Value, slots: ir.Value
) -> Iterator[tuple[ir.Value, Any]]:
    """Gives the slot, and the cards of which that slot's is the first."""
    left = cgutils.alloca_once_value(builder, valued)
    with counting(builder, slots) as slot:
        (cards,) = as_words(builder, [builder.load(left)])
        builder.store(emitted(cards & (cards - 1)), left)
        yield slot, cards


def _each_case(
    builder: ir.IRBuilder, feature: Feature, is_ending: ir.Value, has_auction: ir.Value
) -> Iterator[tuple[layout.Layout, PositionWords, Outlook]]:
    """A network without the auction's rows plays only suits, so LLVM may drop all else."""
    for table in _each_layout(builder, is_ending):
        with builder.if_else(has_auction) as (any_contract, a_suit):
            with any_contract:
                yield table, *_known(builder, feature)[:2]
            with a_suit:
                position, outlook, _ = _known(builder, feature)
                yield (
                    table,
                    position._replace(denomination=only_a_suit(position.denomination)),
                    outlook,
                )


def note_group(
    notes: Notes,
    feature: Feature,
    valued: ir.Value,
    slots: ir.Value,
    is_ending: ir.Value,
    has_auction: ir.Value,
    prefetch: Callable[[ir.Value], None],
) -> None:
    """Only the first `slots` are noted, and the parts. Rows that may be far away are sent for."""
    builder = notes.builder

    def send_for(first: int, slot: ir.Value) -> None:
        for member in range(MEMBERS):
            prefetch(*notes.of_member(WIDE(member)).read(first, slot, 1))

    for table, position, outlook in _each_case(builder, feature, is_ending, has_auction):
        with counting(builder, WIDE(PARTS)) as part:
            index = builder.add(part, WIDE(SLOTS - PARTS))
            one = builder.insert_element(OF_A_GROUP(None), builder.trunc(index, WORD), WORD(0))
            (slot,) = as_words(builder, [builder.shuffle_vector(one, one, OF_A_GROUP(None))])
            of_part = table.slot_rows(position, outlook, position.hand, slot | SLOTS - PARTS)[-1]
            notes.write(layout.PART_NOTES, part, [of_part])
            send_for(layout.PART_NOTES, part)
        with each_slot(builder, valued, slots) as (index, cards):
            notes.write(0, index, table.slot_rows(position, outlook, cards, 0)[:-1])
            for fact, (start, end) in enumerate(pairwise([*table.card_starts, table.rows])):
                if end - start > _MANY_ROWS:
                    send_for(fact * SLOTS, index)
    with builder.if_then(has_auction):
        known = _known(builder, feature)
        with each_slot(builder, valued, slots) as (index, cards):
            notes.write(AUCTION_NOTES, index, layout.auction_rows(*known, cards, 0))
