"""Turns a strategy's function into a routine that answers for a whole block."""

import linecache
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from belote_sim.engine import steps
from belote_sim.engine.block import LANES, ROWS, Lane
from belote_sim.errors import StrategyError
from belote_sim.native import cache
from belote_sim.native.frames import ArrayKind, Int32, Kind
from belote_sim.native.linking import Reach
from belote_sim.strategy.calling import positional
from belote_sim.strategy.definition import Definition, Strategy, arguments_of
from belote_sim.views.bidding import BidView, bid_view
from belote_sim.views.cards import Card, Suit
from belote_sim.views.open import OpenView, open_view
from belote_sim.views.playing import PlayView, play_view
from belote_sim.views.seats import MATCH_ATTRIBUTES, View


class Protocol(NamedTuple):
    """How the engine talks to the strategies of one role."""

    is_asked: Callable[[Lane, bool], bool]
    view_of: Callable[[Lane, bool], View]
    view: type[BidView] | type[PlayView]
    answer: type[Suit] | type[Card]
    expected: str


_OF_A_LANE = "lane."  # in what a routine reads, this tells a lane's field from a view's property
_PROTOCOLS = {
    "bidder": Protocol(steps.is_asked_to_bid, bid_view, BidView, Suit, "a suit or PASS"),
    "player": Protocol(steps.is_asked_to_play, play_view, PlayView, Card, "one card"),
}


def protocol_of(strategy: Strategy) -> Protocol:
    usual = _PROTOCOLS[strategy.role]
    return (
        usual._replace(view_of=open_view, view=OpenView)
        if strategy.definition.sees_all_cards
        else usual
    )


def frame_kinds(strategy: Strategy) -> list[Kind]:
    """The block, the arguments after the view, and what the scratch space is reset to."""

    def kind(name: str, value: object) -> Kind:
        if not isinstance(value, np.ndarray):
            return bool if type(value) is bool else float if type(value) is float else Int32()
        return ArrayKind(
            value.dtype.name, (None,) * value.ndim, writable=name in strategy.definition.scratch
        )

    arguments = [kind(*argument) for argument in arguments_of(strategy).items()]
    declared = [kind(*array) for array in strategy.definition.scratch.items()]
    return [ArrayKind("uint32", (ROWS * LANES,)), *arguments, *declared]


# Finding a routine's key takes a millisecond, and every run finds those of its strategies afresh.
_latest: WeakKeyDictionary[Definition, cache.Routine] = WeakKeyDictionary()


def routine_of(strategy: Strategy) -> cache.Routine:
    """The compiled strategy. Its parameters' values and its arrays' contents are not part of it."""
    definition = strategy.definition
    form = list(definition.scratch), definition.checks_bounds, definition.sees_all_cards
    key = repr((strategy.role, Reach(definition.function).digest, frame_kinds(strategy), *form))
    title = f"the {strategy.role} {strategy.name}"
    _latest[definition] = routine = cache.routine(key, title, lambda: _build(strategy))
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


def _build(strategy: Strategy) -> cache.MachineCode:
    from belote_sim.engine.loops import StrategyLoops
    from belote_sim.native import compiler
    from belote_sim.native.lowering import noting_properties, numba_type

    definition, protocol, kinds = strategy.definition, protocol_of(strategy), frame_kinds(strategy)
    names = list(arguments_of(strategy))
    arguments = [numba_type(protocol.view), *map(compiler.argument_type, kinds[1 : 1 + len(names)])]
    with compiler.compiling(unroll=True), noting_properties() as properties:
        try:
            function = compiler.typed(
                positional(definition.function),
                arguments,
                forceinline=True,
                boundscheck=definition.checks_bounds,
            )
        except Exception as error:
            raise _does_not_compile(strategy, error) from error
        returned = function.signature.return_type
        if getattr(returned, "type", returned) != numba_type(protocol.answer):
            source = definition.function.__code__
            raise StrategyError(
                f"The {strategy.role} {strategy.name} must return {protocol.expected}, but returns "
                f"{returned}.{_source_line(source.co_filename, source.co_firstlineno)}"
            )
        scratch = [names.index(name) for name in definition.scratch]
        loops = StrategyLoops(function, protocol.is_asked, protocol.view_of, scratch)
        code = compiler.entry_point(kinds, loops.emit)
        of_views = {name for kind, name in properties if issubclass(kind, View)}
        of_lanes = {_OF_A_LANE + field for field in loops.fields_read}
        return replace(code, reads=sorted(of_views | of_lanes))


def _source_line(file: str, line: int) -> str:
    text = linecache.getline(file, line).strip()
    return f"\n  {file}, line {line}" + (f"\n    {text}" if text else "")


def _does_not_compile(strategy: Strategy, error: Exception) -> StrategyError:
    """Numba's report, cut to its innermost cause and the line of the user's code."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    causes = [line.strip() for line in text.splitlines() if line.strip()]
    causes = [line for line in causes if "nopython mode pipeline" not in line] or [repr(error)]
    ours = [line.removeprefix("TypingError: ") for line in causes if "(): " in line]
    cause = (ours or causes)[0]
    if cause.startswith("No implementation") and len(causes) > 1:
        cause = f"No compiled form of {causes[1].removeprefix('>>> ')}"
    code = strategy.definition.function.__code__
    files = {Path(file).name: file for file in Reach(strategy.definition.function).files}
    places = [
        (files[Path(file).name], int(line))
        for file, line in re.findall(r'File "(.+?)", line (\d+)', text)
        if Path(file).name in files
    ]
    place = places[0] if places else (code.co_filename, code.co_firstlineno)
    return StrategyError(
        f"The {strategy.role} {strategy.name} does not compile: {cause}{_source_line(*place)}\n"
        f"Write @{strategy.role}(compile=False) to run it as ordinary Python, which is slower."
    )
