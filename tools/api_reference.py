"""Writes docs/api/ from the docstrings of the public names: `make api`."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

import griffe

from belote_sim import Strategy
from belote_sim.commands import discovery
from belote_sim.commands.request import Option, Request
from belote_sim.notation.spelling import spell

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "docs/api"

# Each page's title and introduction.
PAGES = {
    "commands": (
        "Commands as functions",
        "Each is a function of `belote_sim`, and takes what its [command](../commands.md) takes: "
        '`--face-up 7H` is `face_up="7H"`.',
    ),
    "results": (
        "Results and errors",
        "What the functions give and raise. An attribute of the type `DataFrame` is a table, and "
        "the others of a result are the keys of `--json`. "
        "[Results](../results.md) shows them in use.",
    ),
    "strategies": (
        "Cards, views and strategies",
        "The names of `belote_sim` for writing a bidder or a player. "
        "[Writing a strategy](../strategies.md) shows them in use.",
    ),
}
MODULES = ("belote_sim.bidders", "belote_sim.players", "belote_sim.network")
_OF_RESULTS = re.compile(r"belote_sim\.(engine.chosen|commands|studies|stats|errors|version)\.")
_PLUMBING = re.compile(r"belote_sim\.(fields|native)\.")
# Members that other packages of the project need, and users do not.
_INTERNAL = {"definition", "plugin", "called_from_compiled_code", "in_full"}
_INDEX = """\
These names are public, and keep working in later releases. Each page ends with the classes that you
are given but never import. The [glossary](../glossary.md) explains the words."""
_NOTICE = "<!-- Made from the docstrings by `make api`. Edit those, and not this file. -->"


def prose(docstring: str | None) -> str:
    """As Markdown. An indented example becomes a block of code."""
    return re.sub(
        r"(?<=\n\n)(?: {4}.*\n?)+",
        lambda block: f"```py\n{inspect.cleandoc(chr(10) + block[0])}\n```\n",
        inspect.cleandoc(docstring or ""),
    ).strip()


def docstring_of(thing: griffe.Object | griffe.Alias) -> str:
    return thing.docstring.value if thing.docstring else ""


def table(headings: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    def line(cells: tuple[str, ...]) -> str:
        escaped = (" ".join(cell.split()).replace("|", r"\|") for cell in cells)
        return f"| {' | '.join(escaped)} |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])


def code(text: object) -> str:
    return "" if text is None else f"`{text}`".replace("pd.DataFrame", "DataFrame")


def call_of(function: griffe.Function, typed: bool) -> str:
    """Its name and parameters, as they are written in the source."""
    kinds = griffe.ParameterKind
    written: list[str] = []
    for parameter in function.parameters:
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(parameter.kind, "")
        if parameter.kind is kinds.keyword_only and not any(w.startswith("*") for w in written):
            written.append("*")
        text = stars + parameter.name
        if typed and parameter.annotation:
            text += f": {parameter.annotation}"
        if parameter.default is not None and not stars:
            text += f" = {parameter.default}" if typed else f"={parameter.default}"
        if parameter.name not in ("self", "cls"):
            written.append(text)
    return f"{function.name}({', '.join(written)})"


class Reference:
    """Reads the source once. A class that a public name gives back is described with it."""

    def __init__(self) -> None:
        self.package = griffe.load("belote_sim", search_paths=[ROOT], allow_inspection=False)
        self.public = {
            f"{module}.{name}": self.find(f"{module}.{name}")
            for module in ("belote_sim", *MODULES)
            for name in import_module(module).__all__
        }
        self.described = {thing.path for thing in self.public.values()}
        self.given_back: list[griffe.Object] = []

    def find(self, path: str) -> griffe.Object:
        found = self.package[path.removeprefix("belote_sim.")]
        return found.final_target if found.is_alias else found

    def link_to(self, kind: griffe.Object) -> str:
        """A class that is no public name gets an entry when it is first named."""
        if kind.path not in self.described:
            self.described.add(kind.path)
            self.given_back.append(kind)
        return f"[`{kind.name}`]({page_of(kind)}.md#{kind.name.lower()})"

    def type_of(self, annotation: str | griffe.Expr | None) -> str:
        """As code. Any of the project's classes in it will be described too."""
        for part in annotation.iterate() if isinstance(annotation, griffe.Expr) else ():
            if isinstance(part, griffe.ExprName) and part.canonical_path.startswith("belote_sim."):
                named = self.find(part.canonical_path)
                if named.name == "Frame":
                    return code(str(annotation).replace("Frame", "DataFrame"))
                if named.is_class and not _PLUMBING.match(named.path):
                    self.link_to(named)
        return code(annotation)

    def members(self, kind: griffe.Class) -> Iterator[tuple[str, str, str]]:
        for name, member in kind.members.items():
            if name.startswith("_") or name in _INTERNAL:
                continue
            if isinstance(member, griffe.Function):
                owner = f"{kind.name}." if member.labels & {"staticmethod", "classmethod"} else ""
                call = owner + call_of(member, typed=False)
                yield code(call), self.type_of(member.returns), docstring_of(member)
            elif isinstance(member, griffe.Attribute) and (member.annotation or member.docstring):
                yield code(name), self.type_of(member.annotation), docstring_of(member)

    def class_entry(self, kind: griffe.Class) -> list[str]:
        parts = [prose(docstring_of(kind))]
        bases = [self.link_to(b) for b in kind.resolved_bases if not _PLUMBING.match(b.path)]
        if bases:
            parts.append(f"It is a kind of {' and '.join(bases)}.")
        if rows := list(self.members(kind)):
            parts.append(table(("member", "type", "meaning"), rows))
        return parts

    def command_entry(self, request: type[Request[object]]) -> list[str]:
        def row(option: Option) -> tuple[str, ...]:
            default = "required" if option.is_required else code(repr(option.default))
            return code(option.name), "" if option.takes_the_rest else default, option.description

        options = request.options.values()
        leading = [
            "*" + each.name if each.takes_the_rest else each.name
            for each in options
            if each.by_position
        ]
        call = ", ".join(leading if len(leading) == len(options) else [*leading, "..."])
        declared = self.find(f"{request.__module__}.{request.__name__}")
        assert isinstance(declared, griffe.Class)
        # Its last base names the answer in quotes, as in StudyCommand["HandsResult"].
        base = ast.parse(str(declared.bases[-1]), mode="eval").body
        assert isinstance(base, ast.Subscript), request
        answer = griffe.get_expression(base.slice, declared.module, parse_strings=True)
        gives = self.type_of(answer).strip("`")
        return [
            f"```py\n{request.function_name()}({call}) -> {gives}\n```",
            prose(request.description()),
            table(("parameter", "default", "meaning"), map(row, options)),
        ]

    def entry(self, thing: griffe.Object, value: object = None) -> str:
        if isinstance(value, Strategy):
            defaults = ", ".join(f"`{name}={spell(each)}`" for name, each in value.params.items())
            parts = [prose(value.py_func.__doc__), f"Parameters: {defaults}." if defaults else ""]
        elif request := request_of(thing):
            parts = self.command_entry(request)
        elif isinstance(thing, griffe.Class):
            parts = self.class_entry(thing)
        elif isinstance(thing, griffe.Function):
            call = f"{call_of(thing, typed=True)} -> {self.type_of(thing.returns).strip('`')}"
            parts = [f"```py\n{call}\n```", prose(docstring_of(thing))]
        else:
            parts = [prose(docstring_of(thing))]
        return "\n\n".join(filter(None, [f"## `{thing.name}`", *parts]))


def request_of(thing: griffe.Object) -> type[Request[object]] | None:
    """The request behind a command's function, or None for anything else."""
    name = thing.name.replace("_", "-")
    is_a_commands = thing.path.startswith(("belote_sim.studies.", "belote_sim.web."))
    if is_a_commands and name in discovery.command_names():
        return discovery.request_of(name)
    return None


def page_of(thing: griffe.Object) -> str:
    if thing.path.startswith(tuple(f"{module}." for module in MODULES)):
        return thing.path.split(".")[1]
    if request_of(thing):
        return "commands"
    return "results" if _OF_RESULTS.match(thing.path) else "strategies"


def pages() -> dict[str, str]:
    """The text of each file."""
    reference, headings = Reference(), dict(PAGES)
    for module in MODULES:
        headings[module.rpartition(".")[2]] = (f"`{module}`", prose(import_module(module).__doc__))
    entries: dict[str, list[str]] = {page: [] for page in headings}
    names: dict[str, list[str]] = {page: [] for page in headings}
    for path, thing in sorted(reference.public.items(), key=lambda item: item[0].lower()):
        module, _, name = path.rpartition(".")
        page = page_of(thing)
        value = getattr(import_module(module), name) if module in MODULES else None
        entries[page].append(reference.entry(thing, value))
        names[page].append(f"[`{name}`]({page}.md#{name.lower()})")
    for kind in reference.given_back:  # it grows, as these give back others
        entries[page_of(kind)].append(reference.entry(kind))

    index = ["# API reference", _INDEX]
    files = {}
    for page, (title, introduction) in headings.items():
        files[f"{page}.md"] = [f"# {title}", introduction, *entries[page]]
        index += [f"## [{title}]({page}.md)", ", ".join(names[page])]
    files["README.md"] = index
    return {name: "\n\n".join([_NOTICE, *parts]) + "\n" for name, parts in files.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
