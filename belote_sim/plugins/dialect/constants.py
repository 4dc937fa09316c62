"""Works out ahead what cannot change: `Card.parse("JH")`, `WEIGHTS["ace"]`, a table in the code."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType

from belote_sim.errors import InputError
from belote_sim.native.values import Value
from belote_sim.plugins.dialect.scopes import bindings_in
from belote_sim.plugins.dialect.wording import Refusal
from belote_sim.views.bids import Bid
from belote_sim.views.cards import Card, Cards

_PARSERS = (Card.parse, Cards.parse, Bid.parse)
_TABLES = (ast.List, ast.Set, ast.Dict)
_READING_FUNCTIONS = {"len", "sum", "min", "max", "any", "all", "sorted", "enumerate", "zip"}
_READING_METHODS = {"get", "items", "keys", "values", "index"}


class _NotConstant(Exception):
    pass


def fold_constants(function: ast.FunctionDef, scope: dict[str, object], file: str) -> None:
    """Put their values into `scope`, the function's globals, and their names into its tree."""
    _Folder(function, scope, file).generic_visit(function)


class _Folder(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, scope: dict[str, object], file: str) -> None:
        self._scope, self._file, self._bindings = scope, file, bindings_in(function)
        self._parents = {
            child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)
        }

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (ast.Call, ast.Subscript, ast.Attribute, *_TABLES)):
            with suppress(_NotConstant):
                value = self._value_of(node)
                if self._can_be_folded(node, value):
                    name = f"constant__{len(self._scope)}"
                    self._scope[name] = value
                    return ast.copy_location(ast.Name(name, ast.Load()), node)
        return self.generic_visit(node)

    def _can_be_folded(self, node: ast.AST, value: object) -> bool:
        return self._stays_as_it_is(node, value) if isinstance(node, _TABLES) else _is_data(value)

    def _value_of(self, node: ast.AST | None) -> object:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name, ast.Load()) if name in self._scope and name not in self._bindings:
                return self._scope[name]
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return -number
            case ast.Attribute(owner, name, ast.Load()):
                return _member_of(self._value_of(owner), name)
            case ast.Call(called, [text], []):
                parse = self._value_of(called)
                if any(parse is each for each in _PARSERS):
                    return self._parsed(parse, self._value_of(text), node.lineno)
            case ast.Subscript(owner, index, ast.Load()) if not isinstance(owner, _TABLES):
                table = self._value_of(owner)
                if type(table) in (list, tuple, dict):  # a look-up must add nothing
                    assert isinstance(table, list | tuple | dict)
                    with suppress(LookupError, TypeError):
                        return table.__getitem__(self._value_of(index))  # type: ignore[call-overload]
            case ast.Tuple(items, ast.Load()):
                return tuple(map(self._value_of, items))
            case ast.List(items, ast.Load()):
                return list(map(self._value_of, items))
            case ast.Set(items):
                with suppress(TypeError):
                    return set(map(self._value_of, items))
            case ast.Dict(keys, items):
                with suppress(TypeError):
                    pairs = zip(map(self._value_of, keys), map(self._value_of, items), strict=True)
                    return dict(pairs)
        raise _NotConstant

    def _parsed(self, parse: object, text: object, line: int) -> object:
        assert callable(parse)
        try:
            return parse(text)
        except InputError as error:
            raise Refusal(str(error), self._file, line) from None

    def _stays_as_it_is(self, table: ast.AST, value: object) -> bool:
        """Whether a table that is written out in the function is only ever read."""
        assert isinstance(value, list | set | dict)
        depth = _depth(value)
        match self._parents[table]:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                uses = list(self._uses_of(name))
                is_bound_once = self._bindings[name] == 1
                return is_bound_once and all(self._only_reads(use, depth) for use in uses)
        return self._only_reads(table, depth)

    def _uses_of(self, name: str) -> Iterator[ast.Name]:
        for node in self._parents:
            if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load):
                yield node

    def _only_reads(self, use: ast.AST, depth: int) -> bool:
        """`depth` is that of the lists within it: none of those may get out, to be changed."""
        match parent := self._parents[use]:
            case ast.Subscript(owner, index, ast.Load()) if owner is use:
                is_an_item = not isinstance(index, ast.Slice)
                return is_an_item and (depth == 1 or self._only_reads(parent, depth - 1))
            case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
                return container is use
            case ast.For(iter=items) | ast.comprehension(iter=items):
                return depth == 1 and items is use
            case ast.Call(ast.Name(name)):
                is_builtin = name not in self._scope and name not in self._bindings
                return depth == 1 and is_builtin and name in _READING_FUNCTIONS
            case ast.Attribute(_, name):
                return depth == 1 and name in _READING_METHODS
        return False


def _member_of(owner: object, name: str) -> object:
    """One that is stored in a module, a class or an object: nothing is run to find it."""
    if isinstance(owner, ModuleType) and hasattr(owner, name):
        return getattr(owner, name)
    if isinstance(owner, type) or not (callable(owner) or isinstance(owner, Value)):
        with suppress(AttributeError):
            member = inspect.getattr_static(owner, name)
            if isinstance(member, staticmethod):
                return member.__func__
            if not hasattr(member, "__get__"):
                return member
    raise _NotConstant


def _is_data(value: object) -> bool:
    """Code keeps the name that the author gave it, for the messages about it."""
    return not callable(value) and not isinstance(value, ModuleType)


def _depth(value: object) -> int:
    """How many look-ups it takes to get past all that could be changed."""
    if not isinstance(value, list | set | dict | tuple):
        return 0
    below = max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
    return 0 if isinstance(value, tuple) and not below else below + 1
