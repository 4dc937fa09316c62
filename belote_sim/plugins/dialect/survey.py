"""Reads a strategy that has not compiled, for all the faults that show in its text.

Numba stops at its first error, and for some has only the symptom, on another line.
"""

import ast
import builtins
import collections
import inspect
import random
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from pathlib import Path
from types import FunctionType, ModuleType
from typing import get_type_hints

from belote_sim.native.references import closure_of, globals_of, own_function
from belote_sim.native.values import Value
from belote_sim.plugins.dialect import refusals
from belote_sim.plugins.dialect.scopes import bindings_in
from belote_sim.plugins.dialect.sources import is_an_authors, text_of_file, tree_of
from belote_sim.plugins.dialect.wording import Refusal
from belote_sim.views.cards import Cards

_NEVER_COMPILED = (ast.Import, ast.ImportFrom, ast.Global, ast.With, ast.ClassDef, ast.SetComp)
_BY_INDEX = (
    "Count in a list, as in `counts = [0] * 4` and then `counts[card.suit.index] += 1`. "
    "The length of a suit is `len(cards.of(suit))`."
)
_CALLS: list[tuple[object, str]] = [
    (collections.Counter, f"Compiled code has no `Counter`. {_BY_INDEX}"),
    (collections.defaultdict, f"Compiled code has no `defaultdict`. {_BY_INDEX}"),
    (collections.deque, "Compiled code has no `deque`. Use a list, with `append` and `pop(0)`."),
    (random.choice, f"Compiled code does not have `random.choice`. {refusals.NO_CHANCE}"),
    (Cards, 'Compiled code cannot call `Cards`. Start from `Cards.parse("")`, and add with `|`.'),
]


def with_all_faults(first: Refusal, function: FunctionType, view: type[Value]) -> Refusal:
    """Numba's refusal, with those of the text. One of these replaces it if it says more."""
    functions = list(_reached(function, set()))
    if edited := [_edited(each) for each in functions if _is_edited(each)]:
        return edited[0]  # no line can be trusted
    found: dict[tuple[str, int], Refusal] = {}
    for each in functions:
        for refusal in _Survey(each, view if each is function else None).faults():
            found.setdefault((refusal.file, refusal.line), refusal)
    if not (found and first.reason == refusals.UNKNOWN):
        found.setdefault((first.file, first.line), first)
    whole, *others = (found[place] for place in sorted(found))
    whole.others = others
    return whole


def _names_around(function: FunctionType) -> dict[str, object]:
    named = globals_of(function)
    with suppress(ValueError):  # a variable of the closure has no value yet
        named |= dict(zip(function.__code__.co_freevars, closure_of(function), strict=True))
    return named


def _reached(function: FunctionType, seen: set[FunctionType]) -> Iterator[FunctionType]:
    seen.add(function)
    yield function
    for helper in map(own_function, _names_around(function).values()):
        if helper and helper not in seen and is_an_authors(helper):
            yield from _reached(helper, seen)


def _is_edited(function: FunctionType) -> bool:
    code = function.__code__
    return tree_of(code) is None and f"def {code.co_name}" in text_of_file(code.co_filename)


def _edited(function: FunctionType) -> Refusal:
    code, module = function.__code__, function.__module__
    return Refusal(
        f"{Path(code.co_filename).name} has been edited since Python imported it, so "
        f"`{code.co_name}` is no longer what the file says. Run `importlib.reload({module})`, and "
        "import the strategy again; or pass the file as `load=`, which reads it anew each time.",
        code.co_filename,
        code.co_firstlineno,
    )


class _Survey:
    """`view` is the kind of the function's first argument, if that is known."""

    def __init__(self, function: FunctionType, view: type[Value] | None) -> None:
        self._code, self._tree = function.__code__, tree_of(function.__code__)
        self._own = bindings_in(self._tree) if self._tree else collections.Counter()
        self._around, self._view = vars(builtins) | _names_around(function), view

    def faults(self) -> Iterator[Refusal]:
        for node in ast.walk(self._tree) if self._tree else ():
            if isinstance(node, ast.stmt | ast.expr) and (reason := self._reason(node)):
                yield Refusal(reason, self._code.co_filename, node.lineno)

    def _reason(self, node: ast.AST) -> str | None:
        match node:
            case ast.Call(called):
                return _of_a_call(self._value_of(called), node)
            case ast.Attribute(owner, name) if kind := self._kind_of(owner):
                is_missing = not hasattr(kind, name) or name in refusals.ONLY_IN_PYTHON
                return refusals.unknown_attribute(name, kind.__name__) if is_missing else None
            case ast.Subscript(owner) if self._kind_of(owner) is Cards:
                return refusals.NO_INDEX
        return refusals.STATEMENTS[type(node)] if isinstance(node, _NEVER_COMPILED) else None

    def _value_of(self, node: ast.AST) -> object:
        match node:
            case ast.Name(name) if name not in self._own:
                return self._around.get(name)
            case ast.Attribute(owner, name) if isinstance(
                held := self._value_of(owner), ModuleType
            ):
                return getattr(held, name, None)
        return None

    def _kind_of(self, node: ast.AST) -> type[Value] | None:
        """Of the view, and of what comes straight from it, as in `view.hand.lowest()`."""
        match node:
            case ast.Name(name) if name == self._code.co_varnames[0] and self._own[name] == 1:
                return self._view
            case ast.Attribute(owner, name) if kind := self._kind_of(owner):
                return _kind_given_by(
                    getattr(inspect.getattr_static(kind, name, None), "fget", None)
                )
            case ast.Call(ast.Attribute(owner, name)) if kind := self._kind_of(owner):
                return _kind_given_by(inspect.getattr_static(kind, name, None))
        return None


def _kind_given_by(method: object) -> type[Value] | None:
    kind = get_type_hints(method).get("return") if inspect.isfunction(method) else None
    return kind if isinstance(kind, type) and issubclass(kind, Value) else None


def _of_a_call(called: object, call: ast.Call) -> str | None:
    if isinstance(called, EnumType):
        member = next(iter(called.__members__), "MEMBER")
        return (
            f"Compiled code cannot make a `{called.__name__}` from a value. Keep the value, and "
            f"compare it with `{called.__name__}.{member}.value`."
        )
    if isinstance(called, type) and issubclass(called, tuple) and called is not tuple:
        named = {keyword.arg for keyword in call.keywords}
        defaults = getattr(called, "_field_defaults", {})
        later = getattr(called, "_fields", ())[len(call.args) :]
        left_out = [f"{key}={defaults[key]!r}" for key in later if key in defaults.keys() - named]
        if left_out and not any(isinstance(given, ast.Starred) for given in call.args):
            return (
                f"Compiled code does not fill in the defaults of `{called.__name__}`. "
                f"Give every field: add `{', '.join(left_out)}`."
            )
    return next((reason for known, reason in _CALLS if called is known), None)
