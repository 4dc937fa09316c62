"""Compiles a strategy's function and its helpers as their author meant them."""

import builtins
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FunctionType, ModuleType

from numba import types
from numba.core import ir
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher

from belote_sim.native import compiler
from belote_sim.native.linking import Linker
from belote_sim.native.lowering import ValueType
from belote_sim.native.references import own_function
from belote_sim.native.values import jit_options_of
from belote_sim.plugins.dialect.comparisons import without_none
from belote_sim.plugins.dialect.pipeline import Pipeline
from belote_sim.plugins.dialect.refusals import refusal_for
from belote_sim.plugins.dialect.rewriting import rewritten
from belote_sim.plugins.dialect.sources import is_an_authors
from belote_sim.plugins.dialect.survey import with_all_faults
from belote_sim.plugins.dialect.tables import frozen
from belote_sim.plugins.dialect.wording import Refusal, in_words


def _cannot_print(*words: object) -> None:
    """Printing takes the interpreter, which compiled code runs without. So it fails there, and
    running the function again as Python finds the line."""
    raise RuntimeError


def _module_with(members: dict[str, object]) -> ModuleType:
    module = ModuleType("builtins")
    vars(module).update(members)
    return module


class _AuthorsLinker(Linker):
    def __init__(self, jit: Callable[[FunctionType], object]) -> None:
        super().__init__(jit)
        self._rewritten: dict[FunctionType, FunctionType] = {}

    def link(self, value: object, names: Sequence[str] = ()) -> object:
        if value is print:
            return super().link(_cannot_print)
        if value is builtins:
            return _module_with(vars(builtins) | {"print": self.link(print)})
        function = own_function(value)
        if function and is_an_authors(function):
            is_jitted = isinstance(value, Dispatcher)
            return super().link(self._rewritten.get(function) or self._rewrite(function, is_jitted))
        with suppress(RecursionError):  # a list that holds itself
            value = frozen(value)
        return super().link(value, names)

    def _rewrite(self, function: FunctionType, is_jitted: bool) -> FunctionType:
        copies = rewritten(function)
        for copy in copies:
            copy.__globals__.setdefault("print", print)
            copy.__dict__["jit_options"] = jit_options_of(function) | {"pipeline_class": Pipeline}
            copy.__dict__["as_written"] = function.__code__  # for `refusal_for`
            copy.__dict__.update(is_the_strategy=not self._rewritten, is_jitted=is_jitted)
            self._rewritten[copy] = copy
        self._rewritten[function] = copies[0]
        return copies[0]


class WrongAnswer(Refusal):
    """Its reason is what the function returns, in words."""


def compiled_function(
    function: FunctionType, arguments: Sequence[types.Type], answer: ValueType, check_bounds: bool
) -> CompileResult:
    """Raises a `Refusal` if it does not compile, or may return anything but `answer` or None."""
    try:
        compiled = compiler.typed(
            function, arguments, _AuthorsLinker, forceinline=True, boundscheck=check_bounds
        )
    except Exception as error:
        raise with_all_faults(refusal_for(error, function), function, arguments[0].cls) from error
    if not _fits(compiled.signature.return_type, answer):
        raise _wrong_answer(compiled, answer)
    return compiled


def _fits(kind: types.Type, answer: ValueType) -> bool:
    return without_none(kind) == answer or answer.stands_for(without_none(kind))


def _wrong_answer(compiled: CompileResult, answer: ValueType) -> WrongAnswer:
    """At the first `return` that is at fault."""
    typed = compiled.type_annotation
    wrong = []
    for block in typed.blocks.values():
        if isinstance(end := block.terminator, ir.Return):
            given = block.find_variable_assignment(end.value.name).value.value
            if not _fits(kind := typed.typemap[given.name], answer):
                wrong.append((kind == types.none, end.loc.line, str(kind), end.loc.filename))
    _, line, kind, file = min(wrong)
    return WrongAnswer(in_words(kind), file, line)
