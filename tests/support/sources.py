"""Reading the project's own source."""

import ast
from functools import cache


@cache
def nodes(file):
    return tuple(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))


def imports(file):
    """Each module that it imports from, with the name that it takes, if any."""
    for node in nodes(file):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
