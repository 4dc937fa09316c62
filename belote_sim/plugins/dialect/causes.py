"""Finds why a strategy's two forms differ, by looking at each value that it works out as Python."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from types import FunctionType, ModuleType

import numpy as np

from belote_sim.native.references import closure_of, globals_of, members_of, names_in, own_function
from belote_sim.plugins.dialect.sources import code_of, is_an_authors, is_an_authors_module, tree_of
from belote_sim.plugins.dialect.wording import source_line

_UNSEEN = 'No known cause was seen: see "Where the forms differ" in docs/strategies.md.'
_NARROW = (
    "NumPy does this sum in {}, where it wraps round or is rounded, and compiled code in 64 bits. "
    "Put `int(...)` or `float(...)` round the array's item."
)


def _cause(value: object, operation: str, text: str) -> str | None:
    if operation == "inverted":
        return "`~` of a bool is a number in Python. Write `not`." if type(value) is bool else None
    if operation == "exponent":
        is_negative = type(value) is int and value < 0
        return "A whole number to a negative power is 0 when compiled." if is_negative else None
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        return "A whole number passes 64 bits, where compiled code wraps round."
    if isinstance(value, complex):
        return "A number becomes complex, which is NaN when compiled."
    if isinstance(value, set) and len(value) > 1:
        return "Compiled code goes through a `set` in another order. Write `sorted(...)`."
    if operation == "called" and "random" in text:
        return "It draws from a generator of its own. Draw with `view.random`."
    if operation == "computed" and isinstance(value, list):
        return "`+` and `*` on a long constant list go item by item when compiled."
    return None


class _Marker(ast.NodeTransformer):
    """Passes each value that may be a cause through `seen__`."""

    def _seen(self, node: ast.expr, operation: str) -> ast.expr:
        text = ast.unparse(getattr(node, "func", node))
        about = ast.Constant(operation), ast.Constant(text), ast.Constant(node.lineno)
        call = ast.Call(ast.Name("seen__", ast.Load()), [node, *about], [])
        return ast.copy_location(call, node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        has_a_float_base = isinstance(getattr(node.left, "value", None), float)
        if isinstance(node.op, ast.Pow) and not has_a_float_base:
            node.right = self._seen(node.right, "exponent")
        return self._seen(node, "computed")

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        if not isinstance(node.target, ast.Name):
            return [node]
        result = ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
        return [node, ast.copy_location(ast.Expr(self._seen(result, "changed")), node)]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Invert):
            node.operand = self._seen(node.operand, "inverted")
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        is_a_views = ast.unparse(node.func).endswith(".random") and bool(node.args)
        self.generic_visit(node)
        return node if is_a_views else self._seen(node, "called")

    def visit_SetComp(self, node: ast.SetComp) -> ast.expr:
        self.generic_visit(node)
        return self._seen(node, "built")


class _Watcher:
    def __init__(self) -> None:
        self.sure: list[str] = []
        self.likely: list[str] = []
        self._copies: dict[FunctionType, FunctionType] = {}
        self._has_overflowed = False

    def overflowed(self, *_: object) -> None:
        self._has_overflowed = True

    def _see(self, file: str, value: object, operation: str, text: str, line: int) -> object:
        is_narrow = isinstance(value, np.number) and value.itemsize < 8
        if not self.sure and (cause := _cause(value, operation, text)):
            self.sure.append(cause + source_line(file, line))
        elif is_narrow and operation in ("computed", "changed"):
            found = self.sure if self._has_overflowed else self.likely
            if not found:
                found.append(_NARROW.format(type(value).__name__) + source_line(file, line))
        self._has_overflowed = False
        return value

    def linked(self, value: object, names: Sequence[str] = ()) -> object:
        """A copy of an author's function or module that is watched, as all that it calls is."""
        if isinstance(value, ModuleType) and is_an_authors_module(value.__name__):
            members = members_of(value, names)
            copy = ModuleType(value.__name__)
            vars(copy).update({name: self.linked(each) for name, each in members.items()})
            return copy
        function = own_function(value) if isinstance(value, FunctionType) else None
        if not (function and is_an_authors(function)):
            return value
        if function not in self._copies and (tree := tree_of(function.__code__)):
            code, scope = function.__code__, globals_of(function)
            scope |= dict(zip(code.co_freevars, closure_of(function), strict=True))
            new = code_of(_Marker().visit(tree), code.co_filename)
            copy_ = self._copies[function] = FunctionType(new, scope, None, function.__defaults__)
            copy_.__kwdefaults__ = function.__kwdefaults__
            scope |= {name: self.linked(each, names_in(code)) for name, each in scope.items()}
            scope["seen__"] = partial(self._see, code.co_filename)
        return self._copies.get(function, value)


def cause_of_difference(function: Callable[..., object], *given: object, **named: object) -> str:
    """The first thing in this call that compiled code does otherwise, with its line."""
    watcher = _Watcher()
    watched = watcher.linked(function)
    assert callable(watched)
    with suppress(Exception), np.errstate(all="ignore", over="call", call=watcher.overflowed):
        watched(*given, **named)
    return next(iter(watcher.sure + watcher.likely), _UNSEEN)
