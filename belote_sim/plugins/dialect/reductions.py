"""Writes `any`, `all`, `sum`, `min`, `max`, `next` and `sorted` out as loops.

Numba has no generator expressions, and no `key=` that reads the variables around it. So each such
call becomes a function of its own, which is handed those variables. With `limit` a local,

    any(card.points > limit for card in view.trick)

becomes `any__1(view.trick, limit)`, and

    def any__1(items__, limit):
        for card in items__:
            if card.points > limit:
                return True
        return False
"""

import ast
from copy import deepcopy

from belote_sim.plugins.dialect.scopes import bindings_in, names_read_in
from belote_sim.plugins.dialect.sources import Function, as_def

# In these, `EACH` runs its block for each `item__`, and `KEY` is the item's key. `other__` is the
# call's default, its start, or its `reverse`. `NOTHING_FOUND` gives that default, or else raises.
_BEST = """
    found__ = False
    with EACH:
        key__ = KEY
        if not found__:
            found__, best__, best_key__ = True, item__, key__
        elif key__ {beats} best_key__:
            best__, best_key__ = item__, key__
    if found__:
        return best__
    NOTHING_FOUND
"""
_LOOPS = {
    "any": """
    with EACH:
        if item__:
            return True
    return False
    """,
    "all": """
    with EACH:
        if not item__:
            return False
    return True
    """,
    "sum": """
    total__ = other__
    with EACH:
        total__ = total__ + item__
    return total__
    """,
    "next": """
    with EACH:
        return item__
    NOTHING_FOUND
    """,
    "min": _BEST.format(beats="<"),
    "max": _BEST.format(beats=">"),
    # By insertion, which keeps equal items in their order, as Python does and Numba does not.
    "sorted": """
    sorted__, keys__ = [], []
    with EACH:
        key__, at__ = KEY, len(keys__)
        sorted__.append(item__)
        keys__.append(key__)
        while at__ and (keys__[at__ - 1] < key__ if other__ else key__ < keys__[at__ - 1]):
            sorted__[at__], keys__[at__] = sorted__[at__ - 1], keys__[at__ - 1]
            at__ -= 1
        sorted__[at__], keys__[at__] = item__, key__
    return sorted__
    """,
}
_OTHER_ARGUMENT = {"sum": "start", "min": "default", "max": "default", "sorted": "reverse"}
_STOP_EARLY = ("any", "all", "next")
_TAKE_A_KEY = ("min", "max", "sorted")
_LOOP_OVER_ALL = ("list", "enumerate", "zip")


def write_out_loops(function: ast.FunctionDef, taken: set[str]) -> list[ast.FunctionDef]:
    """Change the function, whose names are distinct, and give the new ones that it calls.

    `taken` are its globals.
    """
    writer = _Writer(function, taken)
    writer.generic_visit(function)
    writer.drop_unused_functions(function)
    return writer.loops


def _name(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _local_function(node: ast.AST) -> tuple[str, Function] | None:
    match node:
        case ast.FunctionDef(name) if not node.decorator_list:
            return name, node
        case ast.Assign([ast.Name(name)], ast.Lambda() as function):
            return name, function
    return None


class _Writer(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, taken: set[str]) -> None:
        self.loops: list[ast.FunctionDef] = []
        self._bindings = bindings_in(function)
        self._not_builtin = taken | set(self._bindings)
        inner = (_local_function(node) for node in ast.walk(function) if node is not function)
        self._functions = {
            name: own
            for name, own in filter(None, inner)
            if self._bindings[name] == 1 and not _contains(own, ast.Nonlocal)
        }
        self._copied: set[str] = set()

    def visit_Call(self, call: ast.Call) -> ast.expr:
        self.generic_visit(call)
        if not isinstance(call.func, ast.Name) or call.func.id in self._not_builtin:
            return call
        if call.func.id in _LOOP_OVER_ALL:
            call.args = list(map(_as_a_list, call.args))
        if call.func.id == "reversed" and len(call.args) == 1:
            items = ast.Call(_name("list"), call.args, [])
            backwards = ast.Subscript(items, ast.Slice(step=ast.Constant(-1)), ast.Load())
            return ast.copy_location(backwards, call)
        return self._as_a_loop(call.func.id, call) or call

    def visit_For(self, loop: ast.For) -> ast.AST:
        self.generic_visit(loop)
        loop.iter = _as_a_list(loop.iter)
        return loop

    def visit_Expr(self, statement: ast.Expr) -> ast.AST:
        """`items.sort(key=...)` is `items[:] = sorted(items, key=...)`."""
        self.generic_visit(statement)
        match statement.value:
            case ast.Call(ast.Attribute(ast.Name() as items, "sort"), [], [_, *_] as named):
                call = ast.copy_location(ast.Call(_name("sorted"), [items], named), statement)
                if in_order := self._as_a_loop("sorted", call):
                    whole = ast.Subscript(items, ast.Slice(), ast.Store())
                    return ast.copy_location(ast.Assign([whole], in_order), statement)
        return statement

    def _as_a_loop(self, kind: str, call: ast.Call) -> ast.Call | None:
        """None if Numba can do it as it stands, or if nothing can."""
        given, named = list(call.args), {each.arg: each.value for each in call.keywords}
        if kind not in _LOOPS or not given or any(isinstance(a, ast.Starred) for a in given):
            return None
        key = named.pop("key", None) if kind in _TAKE_A_KEY else None
        other = named.pop(_OTHER_ARGUMENT.get(kind, ""), None)
        if kind in ("min", "max") and len(given) > 1 and key:
            given = [ast.Tuple(given, ast.Load())]
        elif kind in ("sum", "next") and len(given) == 2:
            other = given.pop()
        items = given[0]
        if kind in ("any", "all") and isinstance(items, ast.List | ast.Tuple):  # of unlike kinds
            items = ast.Tuple([ast.Call(_name("bool"), [e], []) for e in items.elts], ast.Load())
        is_written_out = isinstance(items, ast.GeneratorExp) or (
            isinstance(items, ast.ListComp) and kind not in _STOP_EARLY
        )
        is_needed = is_written_out or key or kind in ("any", "all") or (other and kind != "next")
        if not is_needed or named or len(given) > 1 or _contains(call, ast.NamedExpr):
            return None
        if kind in ("sum", "sorted"):
            other = other or ast.Constant(0)

        if isinstance(items, ast.GeneratorExp | ast.ListComp) and is_written_out:
            loops, item = items.generators, items.elt
        else:
            loops = [ast.comprehension(ast.Name("each__", ast.Store()), items, [], 0)]
            item = _name("each__")
        arguments = {"items__": _as_a_list(loops[0].iter)} | ({"other__": other} if other else {})
        loops[0].iter = _name("items__")
        function = _filled_in(kind, call, _Blanks(loops, item, key, has_default=bool(other)))
        if kind == "sum" and isinstance(other, ast.Constant):  # `narrow` must see that it is one
            start = ast.Assign([ast.Name("other__", ast.Store())], arguments.pop("other__"))
            function.body.insert(0, ast.copy_location(start, call))
        arguments |= {name: _name(name) for name in self._captured_by(function)}
        function.name = f"{kind}__{len(self.loops) + 1}"
        function.args.args = [ast.arg(name) for name in arguments]
        self.loops.append(function)
        return ast.copy_location(ast.Call(_name(function.name), list(arguments.values()), []), call)

    def _captured_by(self, loop: ast.FunctionDef) -> list[str]:
        """The variables that it needs. A local function cannot be passed, and so is copied in."""
        while True:
            own = bindings_in(loop)
            free = [n for n in names_read_in(loop) if n in self._bindings and n not in own]
            functions = [name for name in free if name in self._functions]
            if not functions:
                return free
            for name in functions:
                loop.body.insert(0, as_def(deepcopy(self._functions[name]), name))
                self._copied.add(name)

    def drop_unused_functions(self, function: ast.FunctionDef) -> None:
        """Numba refuses a local function that reads variables and is never called."""
        while unused := self._copied.difference(names_read_in(function)):
            _Dropper(unused).generic_visit(function)
            self._copied -= unused


class _Dropper(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def visit(self, node: ast.AST) -> ast.AST:
        if (found := _local_function(node)) and found[0] in self._names:
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)


class _Blanks(ast.NodeTransformer):
    """Fills in one of `_LOOPS`."""

    def __init__(
        self,
        loops: list[ast.comprehension],
        item: ast.expr,
        key: ast.expr | None,
        has_default: bool,
    ) -> None:
        self._loops, self._item, self._key, self._has_default = loops, item, key, has_default

    def visit_With(self, each: ast.With) -> ast.stmt:
        self.generic_visit(each)
        body: list[ast.stmt] = [ast.Assign([ast.Name("item__", ast.Store())], self._item)]
        if isinstance(self._key, ast.Lambda) and self._takes_the_item(self._key):
            argument = ast.Name(self._key.args.args[0].arg, ast.Store())
            body.append(ast.Assign([argument], _name("item__")))
        body += each.body
        for loop in reversed(self._loops):
            for condition in reversed(loop.ifs):
                body = [ast.If(condition, body, [])]
            body = [ast.For(loop.target, _as_a_list(loop.iter), body, [])]
        return ast.copy_location(body[0], each)

    def visit_Name(self, name: ast.Name) -> ast.expr:
        if name.id != "KEY":
            return name
        match self._key:
            case None | ast.Constant(None):
                return _name("item__")
            case ast.Lambda() if self._takes_the_item(self._key):
                return self._key.body
        return ast.Call(self._key, [_name("item__")], [])

    def visit_Expr(self, statement: ast.Expr) -> ast.AST:
        if not isinstance(statement.value, ast.Name):
            return statement
        if self._has_default:
            return ast.copy_location(ast.Return(_name("other__")), statement)
        return ast.copy_location(ast.Raise(_name("ValueError")), statement)

    @staticmethod
    def _takes_the_item(key: ast.Lambda) -> bool:
        """Whether it has one plain argument, for the item, and no other."""
        return len(key.args.args) == len(list(ast.iter_child_nodes(key.args))) == 1


def _filled_in(kind: str, call: ast.Call, blanks: _Blanks) -> ast.FunctionDef:
    (function,) = ast.parse(f"def loop():{_LOOPS[kind]}").body
    assert isinstance(function, ast.FunctionDef)
    for node in ast.walk(function):  # so that a refusal names the author's line
        ast.copy_location(node, call)
    blanks.generic_visit(function)
    return function


def _as_a_list(items: ast.expr) -> ast.expr:
    """For a generator expression that is looped over on the spot."""
    if not isinstance(items, ast.GeneratorExp):
        return items
    return ast.copy_location(ast.ListComp(items.elt, items.generators), items)


def _contains(tree: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(node, kind) for node in ast.walk(tree))
