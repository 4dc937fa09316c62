"""Writes the loops that call a strategy in a block's lanes. Imported only when compiling."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from llvmlite import ir
from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult

from belote_sim.engine.block import LANES, ROW, ROWS, ROWS_OF, SHARED_ROWS, Lane
from belote_sim.engine.cells import cell_of, each_vector, shared_word, span_of
from belote_sim.engine.plans import LAST_CARD
from belote_sim.engine.position_features import OF_A_FOLLOWER, OF_A_LEADER, OF_ANY_DEAL
from belote_sim.engine.protocols import Protocol
from belote_sim.engine.steps import keep_to_suits
from belote_sim.game.rules import PackedRules
from belote_sim.native import vectors
from belote_sim.native.cache import IMPORTED
from belote_sim.native.inspection import inspected
from belote_sim.native.lowering import call_for_word, from_traced
from belote_sim.native.tracing import BIT, ENTRY_TYPE, LANE_LOOP, WIDE, WORD, Word, emitted
from belote_sim.native.values import Value, fields_of, words_of
from belote_sim.network.position_features import FeaturedView

# A function of fewer instructions than this mostly waits for its own results, so two vectors of
# lanes go through it side by side, and four if it draws, which is one long chain of products. A
# longer one would run out of registers.
_SHORT_FUNCTION = 100


@contextmanager
def _each_lane(
    builder: IRBuilder, first: Emitted, count: Emitted, side_by_side: int, insists: bool
) -> Iterator[Emitted]:
    """A loop over the columns, for LLVM to vectorise."""
    with cgutils.for_range(builder, count) as loop:
        yield builder.add(first, loop.index, flags=["nuw", "nsw"])
        latch = builder.block
    module = builder.module
    options = [
        module.add_metadata([LANE_LOOP]),
        module.add_metadata(["llvm.loop.unroll.disable"]),  # copies would only slow the compiler
        module.add_metadata(["llvm.loop.interleave.count", WORD(side_by_side)]),
    ]
    if insists:
        width = WORD(vectors.vector_type().count)
        options.append(module.add_metadata(["llvm.loop.vectorize.width", width]))
    identity = module.add_metadata([f"lanes {len(module.metadata)}"])
    identity.operands = (identity, *options)
    latch.terminator.set_metadata("llvm.loop", identity)


def _sources(values: Sequence[Emitted]) -> set[Emitted]:
    """Every instruction whose result goes into these values."""
    found: set[Emitted] = set()
    waiting = list(values)
    while waiting:
        if isinstance(value := waiting.pop(), ir.Instruction) and value not in found:
            found.add(value)
            waiting += value.operands
    return found


def _find_features(builder: IRBuilder, data: Emitted, following: bool, all_contracts: bool) -> None:
    words: list[Any] = [
        Word(builder, builder.load(cell_of(builder, data, row))) for row in ROWS_OF["packed_rules"]
    ]
    steps = OF_ANY_DEAL, OF_A_FOLLOWER if following else OF_A_LEADER
    with builder.if_else(emitted(all_contracts or PackedRules(*words).is_contree)) as branches:
        for branch, step in zip(branches, steps, strict=True):
            name = IMPORTED + step.name
            routine = cgutils.get_or_insert_function(builder.module, ENTRY_TYPE, name)
            with branch:
                builder.call(routine, [builder.bitcast(data, WIDE.as_pointer())])


def _with_features(
    builder: IRBuilder, view: Value, column: Emitted, lanes: Emitted
) -> FeaturedView:
    """The view, with the place in its column at which `_find_features` left the features, and
    the number of `lanes` from there to the last that has any."""
    address = builder.ptrtoint(cell_of(builder, column, ROW["view"]), WIDE)
    low, high = (builder.trunc(builder.lshr(address, WIDE(shift)), WORD) for shift in (0, 32))
    words: list[Any] = [*words_of(view), *(Word(builder, word) for word in (low, high, lanes)), 1]
    return FeaturedView(*words)


def _in_each_lane(builder: IRBuilder, column: Emitted, argument: Emitted) -> Emitted:
    """The same argument. A condition that LLVM knows to be alike in all lanes is kept as a narrow
    vector without AVX-512, and then every condition that meets it is narrowed and widened."""
    if argument.type != BIT:
        return argument
    zero = builder.load(cell_of(builder, column, ROW["zero"]))
    return builder.icmp_unsigned("!=", builder.zext(argument, WORD), zero)


class StrategyLoops:
    """The body of a strategy's routine, whose frame is the block, the function's arguments after
    the view, and the declared contents of the arguments at the positions in `scratch`.

    There is a loop for each case, with the function inlined and the other case's code folded away.
    Plain code that asks for the trick's size has a third, for the last card of a trick.
    Once it is emitted, `fields_read` has the fields of `Lane` on which the answers can depend.
    """

    def __init__(
        self,
        function: CompileResult,
        protocol: Protocol,
        scratch: Sequence[int],
        all_contracts: bool,
    ) -> None:
        self._function, self._scratch, self._all_contracts = function, scratch, all_contracts
        self._protocol = protocol
        self._code = inspected(function)
        self._has_features = function.signature.args[0].cls is FeaturedView
        self.fields_read: set[str] = set()
        view_fields = fields_of(function.signature.args[0].cls)
        self._words_read = {view_fields[index] for index in self._code.words_read}
        self._has_last_case = self._code.is_plain and "_trick_size" in self._words_read

    def emit(self, context: BaseContext, builder: IRBuilder, frame: list[Emitted]) -> Emitted:
        vector = vectors.vector_type()
        vectors.use_widest_vectors(builder.function)
        data = context.make_array(types.uint32[::1])(context, builder, frame[0]).data
        side_by_side = 1
        if self._code.instructions < _SHORT_FUNCTION:
            side_by_side = 4 if "_draw" in self._words_read else 2
        if self._has_features:
            side_by_side = 1  # so that the loop goes over no lane without features
        first, count = span_of(builder, data, side_by_side * vector.count)
        # LLVM takes branches to be predictable, which those on cards are not. With only four lanes
        # to win by, it would judge most strategies faster as they are.
        insists = self._code.is_plain and vector.count == 4
        # These go to the stack first, which no array of the strategy's can overlap.
        asked, answers = (cgutils.alloca_once(builder, WORD, size=LANES) for _ in range(2))

        def answer_case(case: bool, is_last: bool = False) -> None:
            if self._has_features:
                _find_features(builder, data, case, self._all_contracts)
            shared = {row: builder.load(cell_of(builder, data, row)) for row in SHARED_ROWS}
            with _each_lane(builder, first, count, side_by_side, insists) as column:
                source = builder.gep(data, [column], inbounds=True)
                loaded = [
                    shared.get(row) or builder.load(cell_of(builder, source, row))
                    for row in range(ROWS)
                ]
                lane = Lane.from_flat([Word(builder, word) for word in loaded])
                if not self._all_contracts:
                    keep_to_suits(lane)
                is_asked = emitted(self._protocol.is_asked(lane, case))
                if is_last:
                    lane.trick_size = 3
                view = self._protocol.view_of(lane, case)
                self._note_fields(view, loaded)
                if self._has_features:
                    lanes = builder.trunc(builder.sub(builder.add(first, count), column), WORD)
                    view = _with_features(builder, view, source, lanes)
                # This store also keeps the loads above it. LLVM would move each into the branch
                # that uses it, and then could vectorise only where there are masked loads.
                flag = builder.gep(asked, [column], inbounds=True)
                builder.store(builder.sext(is_asked, WORD), flag)
                answer = cgutils.alloca_once_value(builder, WORD(0))
                given = frame[1:]
                if self._code.is_plain:
                    given = [_in_each_lane(builder, source, each) for each in given]
                # Plain code can do no harm in the other lanes, and is spared a mask at each branch.
                with nullcontext() if self._code.is_plain else builder.if_then(is_asked):
                    builder.store(self._call(context, builder, view, given), answer)
                builder.store(builder.load(answer), builder.gep(answers, [column], inbounds=True))

        loops = {int(case): partial(answer_case, case) for case in self._protocol.cases}
        if self._has_last_case:
            loops[LAST_CARD] = partial(answer_case, True, is_last=True)
        done = builder.append_basic_block()
        choice = builder.switch(shared_word(builder, data, "second_case"), done)
        for number, emit_loop in loops.items():
            builder.position_at_end(builder.append_basic_block())
            choice.add_case(WIDE(number), builder.block)
            if number == 1 and not self._has_last_case:
                choice.add_case(WIDE(LAST_CARD), builder.block)
            emit_loop()
            builder.branch(done)
        builder.position_at_end(done)
        with each_vector(builder, vectors.vector_type().count, first, count) as column:
            places = [(asked, 0), (answers, 0), (data, ROW["answer"])]
            cells = [cell_of(builder, builder.gep(at, [column]), row, vector) for at, row in places]
            mask, new, old = (builder.load(cell, align=4) for cell in cells)
            changes = builder.and_(builder.xor(new, old), mask)  # no blend: see `Lane.zero`
            builder.store(builder.xor(old, changes), cells[-1], align=4)
        return WIDE(0)

    def _note_fields(self, view: Value, loaded: list[Emitted]) -> None:
        words = [emitted(word) for word in words_of(view)]
        read = words if self._has_features else [words[index] for index in self._code.words_read]
        used = _sources(read)
        self.fields_read |= {
            field for field, rows in ROWS_OF.items() if any(loaded[row] in used for row in rows)
        }

    def _call(
        self, context: BaseContext, builder: IRBuilder, view: Value, given: list[Emitted]
    ) -> Emitted:
        """Reset the scratch space, and call the function for the word of its answer."""
        view_type, *argument_types = self._function.signature.args
        arguments, declared = given[: len(argument_types)], given[len(argument_types) :]
        for at, contents in zip(self._scratch, declared, strict=True):
            array = context.make_array(argument_types[at])
            target, source = (array(context, builder, v) for v in (arguments[at], contents))
            cgutils.raw_memcpy(builder, target.data, source.data, source.nitems, source.itemsize)
        passed = [from_traced(builder, view_type, view), *arguments]
        return call_for_word(context, builder, self._function, passed)
