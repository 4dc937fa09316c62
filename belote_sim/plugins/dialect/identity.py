"""`is` between cards, for a function that runs as Python.

Python makes each card once for each trump suit that it may know of, so `is` nearly always works as
it stands. It does not between the jack of a view and that of `Card.parse`, which knows no trumps.
Compiled code takes those for the same card, and so does the copy that is made here.
"""

import ast
import dis
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import CellType, FunctionType, ModuleType
from typing import TypeVar

from belote_sim.native.references import closure_of, globals_of, names_in, with_inner_code
from belote_sim.plugins.dialect.scopes import bindings_in
from belote_sim.plugins.dialect.sources import code_of, is_an_authors, is_an_authors_module, tree_of
from belote_sim.views.cards import Card

R = TypeVar("R")

_IS = dis.opmap["IS_OP"]
_ONLY_ONES = ("NO_CARD", "PASS")  # Python has only one of each, so `is` works on them as it stands


def _are_the_same(left: object, right: object) -> bool:
    return left is right or (isinstance(left, Card) and isinstance(right, Card) and left == right)


def as_python(function: Callable[..., R]) -> Callable[..., R]:
    """A copy with the same globals and lines, or the function or class itself if it needs none."""
    return _copy_of(function) if isinstance(function, FunctionType) else function


_ADDED = {"same__": CellType(_are_the_same), "as_python__": CellType(as_python)}


def _helpers_of(function: FunctionType) -> dict[str, FunctionType]:
    """By the name that it calls them: as globals, in its closure, or as members of a module."""
    code, named = function.__code__, globals_of(function)
    with suppress(ValueError):  # a variable of the closure has no value yet
        named |= dict(zip(code.co_freevars, closure_of(function), strict=True))
    for value in list(named.values()):
        if isinstance(value, ModuleType) and is_an_authors_module(value.__name__):
            named |= {name: each for name, each in vars(value).items() if name in names_in(code)}
    functions = {name: each for name, each in named.items() if isinstance(each, FunctionType)}
    return {name: each for name, each in functions.items() if is_an_authors(each)}


def _reaches_an_is(function: FunctionType, seen: set[FunctionType]) -> bool:
    seen.add(function)
    if any(_IS in code.co_code[::2] for code in with_inner_code(function.__code__)):
        return True
    helpers = _helpers_of(function).values()
    return any(each not in seen and _reaches_an_is(each, seen) for each in helpers)


@lru_cache(maxsize=256)
def _copy_of(function: FunctionType) -> FunctionType:
    code = function.__code__
    tree = tree_of(code) if _reaches_an_is(function, set()) else None
    if tree is None:
        return function
    helpers = {name for name, each in _helpers_of(function).items() if _reaches_an_is(each, set())}
    rewriter = _Rewriter(helpers.difference(bindings_in(tree)))
    rewriter.visit(tree)
    if not rewriter.has_changed:
        return function
    cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True)) | _ADDED
    new = code_of(tree, code.co_filename, outer=list(cells))
    closure = tuple(cells[name] for name in new.co_freevars)
    copy = FunctionType(new, function.__globals__, None, function.__defaults__, closure)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


class _Rewriter(ast.NodeTransformer):
    def __init__(self, helpers: set[str]) -> None:
        self._helpers = helpers
        self.has_changed = False

    def _call(self, name: str, arguments: list[ast.expr], place: ast.expr) -> ast.expr:
        self.has_changed = True
        return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), arguments, []), place)

    def visit_Call(self, call: ast.Call) -> ast.expr:
        """A helper is looked up at each call, since a notebook may define it again."""
        self.generic_visit(call)
        call.func = self._as_python(call.func)
        for named in call.keywords:
            if named.arg == "key":
                named.value = self._as_python(named.value)
        return call

    def _as_python(self, called: ast.expr) -> ast.expr:
        is_a_helper = getattr(called, "id", getattr(called, "attr", None)) in self._helpers
        return self._call("as_python__", [called], called) if is_a_helper else called

    def visit_Compare(self, test: ast.Compare) -> ast.expr:
        self.generic_visit(test)
        sides = [test.left, *test.comparators]
        if len(sides) > 2 or not isinstance(test.ops[0], ast.Is | ast.IsNot):
            return test
        if any(isinstance(s, ast.Constant) or getattr(s, "id", "") in _ONLY_ONES for s in sides):
            return test
        same = self._call("same__", sides, test)
        if isinstance(test.ops[0], ast.Is):
            return same
        return ast.copy_location(ast.UnaryOp(ast.Not(), same), test)
