"""The variables of a function. Once each has a name of its own, code can move between scopes."""

import ast
import re
from collections import Counter
from collections.abc import Iterator

_COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp)
_SCOPES = (ast.FunctionDef, ast.Lambda, *_COMPREHENSIONS)


def as_written(variable: str) -> str:
    """Its name without what `make_names_distinct` and Numba have added."""
    return re.sub(r"^\w+?_v\d+_|(__\d+)?(\.\d+)*$", "", variable)


def _name_bound_by(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return node.id
    if isinstance(node, ast.arg):
        return node.arg
    return node.name if isinstance(node, ast.FunctionDef | ast.MatchAs | ast.MatchStar) else None


def bindings_in(tree: ast.AST) -> Counter[str]:
    """How often each variable is given a value below this node, in any scope."""
    return Counter(
        name for node in ast.walk(tree) if node is not tree and (name := _name_bound_by(node))
    )


def names_read_in(tree: ast.AST) -> list[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return list(dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Load)))


def _parts(scope: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """Those that are worked out around a scope, and those within it."""
    if isinstance(scope, ast.FunctionDef | ast.Lambda):
        given = scope.args
        defaults = [each for each in (*given.defaults, *given.kw_defaults) if each]
        arguments = [node for node in ast.iter_child_nodes(given) if isinstance(node, ast.arg)]
        body = scope.body if isinstance(scope.body, list) else [scope.body]
        return [*defaults], [*arguments, *body]
    assert isinstance(scope, _COMPREHENSIONS)
    first = scope.generators[0]
    rest = [node for node in ast.iter_child_nodes(scope) if node is not first]
    return [first.iter], [first.target, *first.ifs, *rest]


def _own_nodes(nodes: list[ast.AST]) -> Iterator[ast.AST]:
    """These and all below them, but not what is within another scope."""
    for node in nodes:
        yield node
        is_scope = isinstance(node, _SCOPES)
        yield from _own_nodes(_parts(node)[0] if is_scope else list(ast.iter_child_nodes(node)))


def _variables_of(scope: ast.AST) -> set[str]:
    nodes = list(_own_nodes(_parts(scope)[1]))
    if isinstance(scope, _COMPREHENSIONS):  # `:=` in one binds in the function around it
        targets = (node for loop in scope.generators for node in ast.walk(loop.target))
        return set(filter(None, map(_name_bound_by, targets)))
    foreign = (node.names for node in nodes if isinstance(node, ast.Nonlocal | ast.Global))
    return set(filter(None, map(_name_bound_by, nodes))).difference(*foreign)


def make_names_distinct(function: ast.FunctionDef, taken: set[str]) -> None:
    """Rename each variable of an inner scope whose name also means something else."""
    taken = taken | _variables_of(function)

    def enter(scope: ast.AST, renamed: dict[str, str]) -> None:
        for node in _own_nodes(_parts(scope)[1]):
            _rename(node, renamed)
            if isinstance(node, _SCOPES):
                own = {}
                for name in sorted(_variables_of(node)):
                    own[name] = f"{name}__{len(taken)}" if name in taken else name
                    taken.add(own[name])
                enter(node, renamed | own)

    enter(function, {})


def _rename(node: ast.AST, renamed: dict[str, str]) -> None:
    if isinstance(node, ast.Name):
        node.id = renamed.get(node.id, node.id)
    elif isinstance(node, ast.arg):
        node.arg = renamed.get(node.arg, node.arg)
    elif isinstance(node, ast.Nonlocal):
        node.names = [renamed.get(name, name) for name in node.names]
    elif isinstance(node, ast.FunctionDef | ast.MatchAs | ast.MatchStar) and node.name:
        node.name = renamed.get(node.name, node.name)
