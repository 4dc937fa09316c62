"""Turns a strategy's function into a routine that answers for a whole block."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from belote_sim.engine.block import LANES, ROWS
from belote_sim.engine.position_features import uses_the_network
from belote_sim.engine.protocols import protocol_of
from belote_sim.errors import StrategyError
from belote_sim.native import cache
from belote_sim.native.frames import ArrayKind, Int32, Kind
from belote_sim.native.reach import Reach
from belote_sim.network.position_features import FeaturedView
from belote_sim.plugins.calling import positional
from belote_sim.plugins.definition import Definition, Strategy, arguments_of
from belote_sim.plugins.dialect import dialect_digest
from belote_sim.views.playing import PlayView
from belote_sim.views.seats import MATCH_ATTRIBUTES, View

if TYPE_CHECKING:
    from numba.core.compiler import CompileResult


_OF_A_LANE = "lane."  # in what a routine reads, this tells a lane's field from a view's property


def frame_kinds(strategy: Strategy) -> list[Kind]:
    """The block, the arguments after the view, and what the scratch space is reset to."""

    def kind(name: str, value: object) -> Kind:
        if isinstance(value, np.ndarray):
            is_scratch = name in strategy.definition.scratch
            return ArrayKind(value.dtype.name, (None,) * value.ndim, writable=is_scratch)
        if type(value) is bool:
            return bool
        return float if type(value) is float else Int32()

    arguments = [kind(*argument) for argument in arguments_of(strategy).items()]
    declared = [kind(*array) for array in strategy.definition.scratch.items()]
    return [ArrayKind("uint32", (ROWS * LANES,)), *arguments, *declared]


# Finding a routine's key takes a millisecond, and every run finds those of its strategies afresh.
_latest: WeakKeyDictionary[Definition, cache.Routine] = WeakKeyDictionary()


def routine_of(strategy: Strategy, all_contracts: bool = False) -> cache.Routine:
    """The compiled strategy. Its parameters' values and its arrays' contents are not part of it.
    Without `all_contracts` it is quicker, and right for suits only."""
    definition = strategy.definition
    form = list(definition.scratch), definition.checks_bounds, protocol_of(strategy).view.__name__
    code = Reach(definition.function).digest, dialect_digest()
    key = repr((strategy.role, *code, frame_kinds(strategy), *form, all_contracts))
    title = f"the {strategy.role} {strategy.name}"
    build = partial(_build, strategy, all_contracts, _typed)
    _latest[definition] = routine = cache.routine(key, title, build)
    return routine


def reads_match_score(strategy: Strategy) -> bool:
    """Whether it may depend on the state of the match. Ordinary Python always may."""
    if not strategy.definition.compiled:
        return True
    routine = _latest.get(strategy.definition) or routine_of(strategy)
    return not MATCH_ATTRIBUTES.isdisjoint(routine.reads)


@lru_cache(maxsize=256)
def fields_read(routine: cache.Routine) -> frozenset[str]:
    """The fields of `Lane` on which a compiled strategy's answers can depend."""
    of_lanes = (name for name in routine.reads if name.startswith(_OF_A_LANE))
    return frozenset(name.removeprefix(_OF_A_LANE) for name in of_lanes)


def _build(
    strategy: Strategy, all_contracts: bool, typed: "Callable[[Strategy], CompileResult]"
) -> cache.MachineCode:
    from belote_sim.engine.strategy_loops import StrategyLoops
    from belote_sim.native import compiler
    from belote_sim.native.lowering import noting_properties

    protocol, names = protocol_of(strategy), list(arguments_of(strategy))
    scratch = [names.index(name) for name in strategy.definition.scratch]
    with compiler.compiling(unroll=True), noting_properties() as properties:
        loops = StrategyLoops(typed(strategy), protocol, scratch, all_contracts)
        code = compiler.entry_point(frame_kinds(strategy), loops.emit)
        of_views = {name for kind, name in properties if issubclass(kind, View)}
        of_lanes = {_OF_A_LANE + field for field in loops.fields_read}
        return replace(code, reads=sorted(of_views | of_lanes))


def _typed(strategy: Strategy) -> "CompileResult":
    """The function alone, compiled. `_build` is handed this, because the key of its code is found
    by importing what it imports, and the dialect imports Numba."""
    view = protocol_of(strategy).view
    if view is PlayView and uses_the_network(strategy.definition.function):
        # This fails if it mixes its view with plain ones. And a refusal should name a `PlayView`.
        with suppress(StrategyError):
            return _typed_for(FeaturedView, strategy)
    return _typed_for(view, strategy)


def _typed_for(view: type[View], strategy: Strategy) -> "CompileResult":
    from belote_sim.native.compiler import argument_type
    from belote_sim.native.lowering import numba_type
    from belote_sim.plugins.dialect.linking import WrongAnswer, compiled_function
    from belote_sim.plugins.dialect.wording import Refusal, source_line

    definition, protocol = strategy.definition, protocol_of(strategy)
    kinds = frame_kinds(strategy)[1 : 1 + len(arguments_of(strategy))]
    arguments = [numba_type(view), *map(argument_type, kinds)]
    function, who = positional(definition.function), f"The {strategy.role} {strategy.name}"
    try:
        return compiled_function(
            function, arguments, numba_type(protocol.answer), definition.checks_bounds
        )
    except WrongAnswer as wrong:
        raise StrategyError(
            f"{who} must return {protocol.expected}, but returns {wrong.reason}."
            f"{source_line(wrong.file, wrong.line)}\n{protocol.how_to_answer}"
        ) from None
    except Refusal as refusal:
        raise StrategyError(
            f"{who} does not compile: {refusal.told()}\n"
            f"Or write @{strategy.role}(compile=False) to run it as slower, ordinary Python."
        ) from refusal.__cause__
