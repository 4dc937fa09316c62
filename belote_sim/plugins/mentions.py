"""The modules and files that a Python source names. It is read, and never run."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

ANYTHING = "*"  # in a path, for a part that is only known when the code runs

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[-0-9.]*[sdif]")
_JOINING_METHODS = {"joinpath", "with_name", "with_suffix", "glob", "rglob"}
_JOINING_FUNCTIONS = {"Path", "join", "listdir", "scandir", "walk", "glob"}
_WRITING_METHODS = {"write_text", "write_bytes", "mkdir", "touch", "unlink"}
_WRITING_FUNCTIONS = {"FileHandler", "RotatingFileHandler", "makedirs", "savefig", "to_csv"}
_WRITING_FUNCTIONS |= {"save", "savez", "savez_compressed", "savetxt"}


class Mention(NamedTuple):
    """Text that may be a path. One that is `used_as_path` surely is, and may name a folder."""

    text: str
    used_as_path: bool


class Source:
    def __init__(self, code: bytes, stem: str) -> None:
        try:
            self._tree = ast.parse(code)
        except (SyntaxError, ValueError):  # importing it will say so
            self._tree = ast.parse("")
        self._tree.body = [each for each in self._tree.body if not _is_main_block(each)]
        self._stem = stem
        self._nodes = list(ast.walk(self._tree))
        self._assignments = list(_assignments(self._nodes))
        self._constants = {
            name: value for name, value in self._assignments if isinstance(value, ast.Constant)
        }

    def imports(self) -> Iterator[tuple[int, str]]:
        """The level and dotted name of whatever may be a module that it imports, anywhere."""
        for node in self._nodes:
            match node:
                case ast.Import(names=aliases):
                    yield from ((0, alias.name) for alias in aliases)
                case ast.ImportFrom(module=module, names=aliases, level=level):
                    yield from ((level, f"{module or ''}.{alias.name}") for alias in aliases)
                case ast.Call(args=[ast.Constant(value=str(name)), *_]):
                    if _name_of(node.func) in ("import_module", "__import__"):
                        yield 0, name

    def lists_its_folder(self) -> bool:
        """Whether it asks for every name beside it, and so may read any of those files."""
        own = {"__file__"}
        for name, value in self._assignments:
            if _is_made_of(value, own):
                own.add(name)
        for node in self._nodes:
            match node:
                case (
                    ast.Call(ast.Attribute(folder, "iterdir"))
                    | ast.Call(ast.Attribute(folder, "glob"), [ast.Constant(value="*" | "*.*")])
                    | ast.Call(ast.Attribute(attr="listdir" | "scandir"), [folder])
                ):
                    if _is_made_of(folder, own):
                        return True
        return False

    def paths(self) -> Iterator[Mention]:
        """All its texts, but for the names of files that it only writes to."""
        written = self._only_written()
        waiting: list[ast.AST] = [self._tree]
        while waiting:
            node = waiting.pop()
            if node in written:
                continue
            unknown: list[ast.AST] = []
            text = self._spelled(node, unknown)
            if unknown == [node]:
                waiting += ast.iter_child_nodes(node)
            else:
                waiting += unknown
                yield Mention(text, used_as_path=bool(_joined(node)))

    def _spelled(self, node: ast.AST, unknown: list[ast.AST]) -> str:
        """The text or path that an expression makes. What is `ANYTHING` there joins `unknown`."""
        match node:
            case ast.Constant(value=str(text)):
                return _PLACEHOLDER.sub(ANYTHING, text)
            case ast.JoinedStr(values=pieces):
                return "".join(self._spelled(piece, unknown) for piece in pieces)
            case ast.BinOp(left, ast.Add(), right):
                return self._spelled(left, unknown) + self._spelled(right, unknown)
            case ast.Call(ast.Attribute(path, "with_suffix"), [suffix]):
                stem = self._spelled(path, unknown)
                is_own = any(_name_of(inner) == "__file__" for inner in ast.walk(path))
                stem = self._stem if is_own and stem == ANYTHING else re.sub(r"\.\w+$", "", stem)
                return stem + self._spelled(suffix, unknown)
        if parts := _joined(node):
            named = (self._constants.get(_name_of(part), part) for part in parts)
            return "/".join(self._spelled(part, unknown) for part in named)
        unknown.append(node)
        return ANYTHING

    def _only_written(self) -> set[ast.AST]:
        """The paths that are written to, and the values of variables that are used for no more."""
        written: set[ast.AST] = set()
        uses = defaultdict(list)
        tested = {
            n.value for n in self._nodes if isinstance(n, ast.Attribute) and n.attr == "exists"
        }
        for node in self._nodes:
            if isinstance(node, ast.Call) and (path := _written_by(node)):
                written.update(ast.walk(path))
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                uses[_name_of(node)].append(node)
        for name, value in reversed(self._assignments):
            is_path = isinstance(value, ast.Constant | ast.JoinedStr) or _joined(value)
            used = set(uses[name]) - tested  # a log may ask whether it needs its heading
            if is_path and used and used <= written:
                written.update(ast.walk(value))
        return written


def _name_of(node: ast.AST) -> str:
    """The name of a variable, or the last part of a dotted name."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def _is_made_of(path: ast.expr, names: set[str]) -> bool:
    """Whether it comes from one of these variables, with no other part joined to it."""
    inner = list(ast.walk(path))
    uses_one = any(_name_of(node) in names for node in inner)
    joins_parts = any(len(_joined(node)) > 1 for node in inner)
    return uses_one and not joins_parts


def _is_main_block(statement: ast.stmt) -> bool:
    """A plug-in is never run as a script."""
    if not isinstance(statement, ast.If) or statement.orelse:
        return False
    return ast.unparse(statement.test) == "__name__ == '__main__'"


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.expr]]:
    for node in nodes:
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
            ) if _name_of(target):
                yield _name_of(target), value


def _joined(node: ast.AST) -> list[ast.expr]:
    """The parts of which it makes a path, if it does."""
    match node:
        case ast.BinOp(left, ast.Div(), right):
            return [left, right]
        case ast.Call(ast.Attribute(ast.Constant(), "join")):
            return []
        case ast.Call(ast.Attribute(folder, "rglob"), [pattern]):
            return [folder, ast.Constant(2 * ANYTHING), pattern]
        case ast.Call(ast.Attribute(folder, method), parts) if method in _JOINING_METHODS:
            return parts if _name_of(folder) == "glob" else [folder, *parts]
        case ast.Call(function, parts) if _name_of(function) in _JOINING_FUNCTIONS:
            return parts
    return []


def _written_by(call: ast.Call) -> ast.expr | None:
    """The path that a call writes to, without reading it."""
    function = _name_of(call.func)
    named = {keyword.arg: keyword.value for keyword in call.keywords}
    owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    if function == "open":  # as `open(path, "a")`, `path.open("a")` or `gzip.open(path, "a")`
        given = [*owner, *call.args, named.get("mode")]
        return next((path for path, mode in pairwise(given) if _is_writing_mode(mode)), None)
    if function == "basicConfig":
        return named.get("filename")
    if function in _WRITING_METHODS:
        return next(iter(owner), None)
    if function in _WRITING_FUNCTIONS:
        return next(iter(call.args), None)
    return None


def _is_writing_mode(mode: ast.expr | None) -> bool:
    return isinstance(mode, ast.Constant) and bool(re.fullmatch("[wax][bt]?", str(mode.value)))
