"""Writes the loops over a block's lanes, for LLVM to vectorise. Imported only when compiling."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from llvmlite.ir import IRBuilder
from llvmlite.ir import Value as Emitted
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.compiler import CompileResult
from numba.core.typing import Signature
from numba.extending import intrinsic

from belote_sim.engine.block import LANES, ROW, ROWS, SHARED_ROWS, Lane
from belote_sim.game.deal import Phase
from belote_sim.native.lowering import call_for_word, from_traced
from belote_sim.native.tracing import LANE_LOOP, WIDE, WORD, Word, emitted
from belote_sim.native.values import Value

Step = Callable[[Lane], None]


def _cell(builder: IRBuilder, data: Emitted, row: int, column: Emitted) -> Emitted:
    start = builder.gep(data, [WIDE(row * LANES)], inbounds=True)
    return builder.gep(start, [column], inbounds=True)


def _data_of(context: BaseContext, builder: IRBuilder, block: Emitted) -> Emitted:
    return context.make_array(types.uint32[::1])(context, builder, block).data


@contextmanager
def _each_lane(builder: IRBuilder, data: Emitted) -> Iterator[tuple[Lane, Emitted]]:
    """Load every word of each lane in turn. LLVM drops the loads that nothing uses."""
    shared = {row: builder.load(_cell(builder, data, row, WIDE(0))) for row in SHARED_ROWS}
    with cgutils.for_range(builder, WIDE(LANES)) as loop:
        loaded = [
            shared.get(row) or builder.load(_cell(builder, data, row, loop.index))
            for row in range(ROWS)
        ]
        yield Lane.from_flat([Word(builder, word) for word in loaded]), loop.index
        latch = builder.block
    # The body is long enough as it is: copies of it would only slow the compiler.
    module = builder.module
    options = [module.add_metadata([name]) for name in ("llvm.loop.unroll.disable", LANE_LOOP)]
    identity = module.add_metadata([f"lanes {len(module.metadata)}"])
    identity.operands = (identity, *options)
    latch.terminator.set_metadata("llvm.loop", identity)


def _take_step(builder: IRBuilder, data: Emitted, step: Step) -> None:
    """Take a step in every lane, and store the words that it changed."""
    with _each_lane(builder, data) as (lane, column):
        before = lane.flat()
        step(lane)
        for row, (old, new) in enumerate(zip(before, lane.flat(), strict=True)):
            if new is not old:
                builder.store(emitted(lane.zero ^ new), _cell(builder, data, row, column))


def step_loop(step: Step) -> object:
    """The Numba function `loop(block)` that takes `step` in every lane."""

    def lower(
        context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Emitted]
    ) -> None:
        _take_step(builder, _data_of(context, builder, values[0]), step)

    @intrinsic
    def loop(typing_context: object, block: types.Array) -> object:
        return types.void(block), lower

    return loop


def phase_loops(steps: Mapping[Phase, Step]) -> object:
    """The Numba function `loop(block, phase)` that takes that phase's step in every lane."""

    def lower(
        context: BaseContext, builder: IRBuilder, call: Signature, values: Sequence[Emitted]
    ) -> None:
        block, chosen = values
        data = _data_of(context, builder, block)
        for phase, step in steps.items():
            with builder.if_then(builder.icmp_unsigned("==", chosen, WIDE(phase.value))):
                _take_step(builder, data, step)

    @intrinsic
    def loop(typing_context: object, block: types.Array, phase: types.Integer) -> object:
        return types.void(block, types.int64), lower

    return loop


def strategy_loops(
    function: CompileResult,
    is_asked: Callable[[Lane, bool], bool],
    view_of: Callable[[Lane, bool], Value],
    scratch: Sequence[int],
) -> Callable[[BaseContext, IRBuilder, list[Emitted]], Emitted]:
    """The body of a strategy's routine, whose frame is the block, the function's arguments after
    the view, and the declared contents of the arguments at the positions in `scratch`.

    There is a loop for each case, with the function inlined and the other case's code folded away.
    """
    view_type, *argument_types = function.signature.args

    def emit(context: BaseContext, builder: IRBuilder, frame: list[Emitted]) -> Emitted:
        data, arguments = _data_of(context, builder, frame[0]), frame[1 : 1 + len(argument_types)]
        # Answers go to the stack first, which no array of the strategy's can overlap.
        answers = cgutils.alloca_once(builder, WORD, size=LANES)

        def reset_scratch() -> None:
            for at, declared in zip(scratch, frame[1 + len(arguments) :], strict=True):
                array = context.make_array(argument_types[at])
                target, source = (array(context, builder, v) for v in (arguments[at], declared))
                cgutils.raw_memcpy(
                    builder, target.data, source.data, source.nitems, source.itemsize
                )

        def answer_case(case: bool) -> None:
            with _each_lane(builder, data) as (lane, column):
                answer = cgutils.alloca_once_value(builder, emitted(lane.answer))
                view = from_traced(builder, view_type, view_of(lane, case))
                with builder.if_then(emitted(is_asked(lane, case))):
                    reset_scratch()
                    word = call_for_word(context, builder, function, [view, *arguments])
                    builder.store(word, answer)
                builder.store(builder.load(answer), builder.gep(answers, [column], inbounds=True))

        second = builder.load(_cell(builder, data, ROW["second_case"], WIDE(0)))
        with builder.if_else(builder.icmp_unsigned("!=", second, WORD(0))) as branches:
            for branch, case in zip(branches, (True, False), strict=True):
                with branch:
                    answer_case(case)
        row = _cell(builder, data, ROW["answer"], WIDE(0))
        cgutils.raw_memcpy(builder, row, answers, WIDE(LANES), 4)
        return WIDE(0)

    return emit
