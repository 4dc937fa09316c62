"""Writes the loops over a block's lanes, for LLVM to vectorise. Imported only when compiling."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from belote_sim.engine.block import LANES, ROW, ROWS, SHARED_ROWS, Lane
from belote_sim.native.lowering import call_for_word, from_traced
from belote_sim.native.tracing import LANE_LOOP, WIDE, WORD, Word, emitted
from belote_sim.native.values import Value


def _cell(builder: Any, data: Any, row: int, column: Any) -> Any:
    start = builder.gep(data, [WIDE(row * LANES)], inbounds=True)
    return builder.gep(start, [column], inbounds=True)


@contextmanager
def _each_lane(builder: Any, data: Any) -> Iterator[tuple[Lane, Any]]:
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


def step_loop(step: Callable[[Lane], None]) -> Any:
    """The Numba function that takes `step` in every lane, and stores the words that it changed."""

    @intrinsic
    def loop(typing_context: Any, block: Any) -> Any:
        def lower(context: Any, builder: Any, call: Any, values: Sequence[Any]) -> None:
            data = context.make_array(block)(context, builder, values[0]).data
            with _each_lane(builder, data) as (lane, column):
                before = lane.flat()
                step(lane)
                for row, (old, new) in enumerate(zip(before, lane.flat(), strict=True)):
                    if new is not old:
                        word = emitted(lane.zero ^ new)
                        builder.store(word, _cell(builder, data, row, column))

        return types.void(block), lower

    return loop


def strategy_loops(
    function: Any,
    is_asked: Callable[[Lane, bool], bool],
    view_of: Callable[[Lane, bool], Value],
    scratch: Sequence[int],
) -> Callable[[Any, Any, list[Any]], Any]:
    """The body of a strategy's routine, whose frame is the block, the function's arguments after
    the view, and the declared contents of the arguments at the positions in `scratch`.

    There is a loop for each case, with the function inlined and the other case's code folded away.
    """
    view_type, *argument_types = function.signature.args

    def emit(context: Any, builder: Any, frame: list[Any]) -> Any:
        block, arguments = frame[0], frame[1 : 1 + len(argument_types)]
        data = context.make_array(types.uint32[::1])(context, builder, block).data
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
