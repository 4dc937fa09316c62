"""Finds the syntax tree of a function, and makes sure that it is the one that runs."""

import __future__

import ast
import linecache
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from types import CodeType

from belote_sim.native.references import is_library, with_inner_code

Function = ast.FunctionDef | ast.Lambda


@lru_cache(maxsize=1024)
def is_an_authors_module(name: str | None) -> bool:
    """Whether it is neither the product's nor that of a library which Numba knows."""
    return not (is_library(name) or f"{name}.".startswith("belote_sim."))


def is_an_authors(function: object) -> bool:
    return is_an_authors_module(function.__module__)


def text_of_file(file: str) -> str:
    """Also that of a notebook's cell, or of `python -c`. Empty if there is none."""
    if file == "<string>" and "-c" in sys.orig_argv[:-1]:
        return sys.orig_argv[sys.orig_argv.index("-c") + 1]
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


def tree_of(code: CodeType) -> ast.FunctionDef | None:
    """A fresh tree, with a lambda as a `def`. None if it has no text, or was edited since."""
    text = text_of_file(code.co_filename)
    with suppress(SyntaxError, ValueError):
        for statement in ast.parse(text).body:
            found = [node for node in ast.walk(statement) if _is_the_place_of(code, node)]
            if found and _is_compiled_from(code, text, statement):
                innermost = found[-1]
                assert isinstance(innermost, Function)
                return as_def(innermost, code.co_name)
    return None


def line_of(code: CodeType, argument: str) -> int:
    """That on which a function names one of its arguments."""
    tree = tree_of(code)
    named = (node for node in ast.walk(tree.args) if isinstance(node, ast.arg)) if tree else ()
    return next((node.lineno for node in named if node.arg == argument), code.co_firstlineno)


def as_def(function: Function, name: str) -> ast.FunctionDef:
    """Without decorators, and without annotations, whose names may exist only for a checker."""
    (tree,) = ast.parse("def function(): pass").body
    assert isinstance(tree, ast.FunctionDef)
    tree.name, tree.args = name, function.args
    if isinstance(function, ast.Lambda):
        tree.body = [ast.copy_location(ast.Return(function.body), function.body)]
    else:
        tree.body = function.body
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.copy_location(tree, function)


def code_of(tree: ast.FunctionDef, file: str, outer: Sequence[str] = ()) -> CodeType:
    """`outer` are the names that are variables of its closure, and not globals."""
    module, inner = ast.parse(f"def around__({', '.join(outer)}): pass"), copy(tree)
    inner.name = "inner__"  # under its own name, it would call itself through the closure
    assert isinstance(module.body[0], ast.FunctionDef)
    module.body[0].body = [inner]
    compiled = compile(ast.fix_missing_locations(module), file, "exec", dont_inherit=True)
    code = next(code for code in with_inner_code(compiled) if code.co_name == inner.name)
    return code.replace(co_name=tree.name, co_qualname=tree.name)


def _is_the_place_of(code: CodeType, node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return (node.name, first) == (code.co_name, code.co_firstlineno)
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return False
    # Lambdas may share a line: the right one is the innermost that holds every instruction.
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    spans = list(_spans_in(code))
    return bool(spans) and all(start <= first and last <= end for first, last in spans)


def _spans_in(code: CodeType) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    for line, end_line, column, end_column in code.co_positions():
        if line and end_line and column and end_column:
            yield (line, column), (end_line, end_column)


def _is_compiled_from(code: CodeType, text: str, statement: ast.stmt) -> bool:
    """A notebook compiles each statement alone, and that can give other code than a file does."""
    flags = code.co_flags & __future__.annotations.compiler_flag
    alone = compile(ast.Module([statement], []), "", "exec", flags, dont_inherit=True)
    return any(
        all_positional(each) == all_positional(code)
        for module in (alone, _compiled(text, flags))
        for each in with_inner_code(module)
    )


@lru_cache(maxsize=16)
def _compiled(text: str, flags: int) -> CodeType:
    return compile(text, "", "exec", flags, dont_inherit=True)


def all_positional(code: CodeType) -> CodeType:
    """With no keyword-only arguments, which Numba cannot compile by signature."""
    return code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
