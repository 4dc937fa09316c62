"""Makes a function that Numba can compile out of one that an author wrote."""

import ast
from types import FunctionType

from belote_sim.native.references import closure_of, globals_of
from belote_sim.plugins.dialect.constants import fold_constants
from belote_sim.plugins.dialect.narrow import widened
from belote_sim.plugins.dialect.reductions import write_out_loops
from belote_sim.plugins.dialect.scopes import bindings_in, make_names_distinct, names_read_in
from belote_sim.plugins.dialect.sources import all_positional, code_of, tree_of


def rewritten(function: FunctionType) -> list[FunctionType]:
    """A copy, and then the helpers that were written for it. They share globals of their own.

    Their code depends only on the function's code and on the values that it reaches, which are in
    the key of the machine code. A function whose text cannot be found is copied as it is.
    """
    code = function.__code__
    scope = globals_of(function) | {"__name__": function.__module__}
    codes, cells = [code], function.__closure__
    tree = tree_of(code)
    if tree and not _assigns_outside(tree, code.co_freevars):
        scope |= dict(zip(code.co_freevars, closure_of(function), strict=True))
        read = set(names_read_in(tree))
        outer = {name for name in read if name in code.co_names or name in code.co_freevars}
        make_names_distinct(tree, outer)
        _Silencer("print" in scope or "print" in bindings_in(tree)).visit(tree)
        _mend_named_expressions(tree, scope)
        fold_constants(tree, scope, code.co_filename)
        _widen_conversions(tree, scope)
        loops = write_out_loops(tree, set(scope))
        codes, cells = [code_of(each, code.co_filename) for each in (tree, *loops)], None
    copy = FunctionType(all_positional(codes[0]), scope, None, _all_defaults(function), cells)
    helpers = {each.co_name: FunctionType(each, scope) for each in codes[1:]}
    scope |= helpers
    return [copy, *helpers.values()]


def _all_defaults(function: FunctionType) -> tuple[object, ...]:
    """Those of its arguments once all are positional."""
    code, named = function.__code__, function.__kwdefaults__ or {}
    keywords = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    return (*(function.__defaults__ or ()), *map(named.get, keywords))


def _assigns_outside(function: ast.FunctionDef, outer: tuple[str, ...]) -> bool:
    """Such a function does not compile, and Numba is left to say where."""
    return any(
        isinstance(node, ast.Global) or not set(node.names).isdisjoint(outer)
        for node in ast.walk(function)
        if isinstance(node, ast.Global | ast.Nonlocal)
    )


def _mend_named_expressions(function: ast.FunctionDef, scope: dict[str, object]) -> None:
    """Numba loses the value of `x := ...`, unless it comes out of a branch. So each gets one,
    which Numba prunes later."""
    scope["always__"] = True
    for node in list(ast.walk(function)):
        if isinstance(node, ast.NamedExpr):
            node.value = ast.IfExp(ast.Name("always__", ast.Load()), node.value, ast.Constant(None))


def _widen_conversions(function: ast.FunctionDef, scope: dict[str, object]) -> None:
    builtin = {"int", "float"}.difference(scope, bindings_in(function))
    scope["widened__"] = widened
    for node in list(ast.walk(function)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in builtin:
            inner = ast.copy_location(ast.Call(node.func, node.args, node.keywords), node)
            node.func, node.args, node.keywords = ast.Name("widened__", ast.Load()), [inner], []


class _Silencer(ast.NodeTransformer):
    """Drops the words of `print`, `assert` and `raise`. Compiled code only fails there, and the
    function is then run again as Python, for the message."""

    def __init__(self, has_its_own_print: bool) -> None:
        self._has_its_own_print = has_its_own_print

    def visit_Call(self, call: ast.Call) -> ast.AST:
        match call.func:
            case ast.Name("print") if not self._has_its_own_print:
                call.args, call.keywords = [], []
        return self.generic_visit(call)

    def visit_Assert(self, statement: ast.Assert) -> ast.AST:
        statement.msg = None
        return self.generic_visit(statement)

    def visit_Raise(self, statement: ast.Raise) -> ast.AST:
        statement.exc, statement.cause = statement.exc and ast.Name("Exception", ast.Load()), None
        return statement
