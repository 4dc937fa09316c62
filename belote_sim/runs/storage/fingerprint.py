"""A strategy's hash: of the source that its author wrote, and the values and files that it uses.

It is the same on every version of Python and of belote-sim, and whatever the line ends. So the
product's own code counts by name at most, and other code by its text, never by its bytecode. Only
a function that has no text, such as one typed at a prompt, falls back on that.
"""

import copyreg
import dataclasses
import hashlib
import inspect
import linecache
import re
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType

import numpy as np

from belote_sim.native import references
from belote_sim.native.values import Value, words_of
from belote_sim.plugins.catalogue import shipped_plugin
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.transport import data_files

HASH_FORMAT = 2
_MAY_GET_STRONGER = ("learned", "search", "expert", "table")
_PRODUCT = "belote_sim"
_PYTHONS_OWN = re.compile(r"_\w+_|_abc_impl")  # members of a class


def is_known_by_name(strategy: Strategy) -> bool:
    """Whether it is shipped, and promised to play as it does in every later release."""
    is_as_shipped = strategy.plugin is shipped_plugin() and not strategy.definition.original
    return is_as_shipped and strategy.name not in _MAY_GET_STRONGER


def with_plain_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def fingerprint(strategy: Strategy, sources: Iterable[bytes]) -> str:
    """`sources` are the files of its plug-in. Its parameters' values are no part of it."""
    reader = _Reader(own_package=_package_of(strategy.definition.function.__module__))
    reader.read_strategy(strategy)
    reader.read([with_plain_line_ends(source) for source in sources])
    reader.read([_digest_of_file(file) for file in data_files(strategy)])
    return reader.hash.hexdigest()


def _digest_of_file(file: Path) -> bytes:
    content = hashlib.sha256()
    with file.open("rb") as lines:
        for line in lines:
            content.update(with_plain_line_ends(line))
    return content.digest()


def _package_of(module: str | None) -> str:
    return (module or "").partition(".")[0]


@lru_cache(maxsize=16)
def _compiled(text: str) -> list[CodeType]:
    with suppress(SyntaxError, ValueError):
        return list(references.with_inner_code(compile(text, "", "exec", dont_inherit=True)))
    return []


def _text_of(code: CodeType) -> str | None:
    """None if it has none, or if its file was edited after it ran."""
    with suppress(OSError):
        text = inspect.getsource(code)
        in_file = _compiled("".join(linecache.getlines(code.co_filename)))
        place = code.co_name, code.co_firstlineno
        on_its_line = [each for each in in_file if (each.co_name, each.co_firstlineno) == place]
        if code in on_its_line:
            return "\n" * on_its_line.index(code) + text  # lambdas may share a line
    return None


def _written_members(cls: type) -> Iterator[tuple[str, object]]:
    """What a class's author wrote, without what Python and `dataclasses` add."""
    has_generated_methods = dataclasses.is_dataclass(cls) or hasattr(cls, "_fields")
    for name, member in sorted(vars(cls).items()):
        if name == "__annotate_func__":  # from Python 3.14, which works annotations out late
            continue
        if isinstance(member, staticmethod | classmethod):
            member = member.__func__
        elif isinstance(member, property):
            member = member.fget
        elif isinstance(member, cached_property):
            member = member.func
        is_descriptor = hasattr(member, "__get__")
        if isinstance(member, FunctionType):
            is_generated = has_generated_methods and member.__code__.co_filename == "<string>"
            if not is_generated and not references.is_library(member.__globals__.get("__name__")):
                yield name, member
        elif not _PYTHONS_OWN.fullmatch(name) and (callable(member) or not is_descriptor):
            yield name, member
    if dataclasses.is_dataclass(cls):
        for field in dataclasses.fields(cls):
            defaults = (field.default, field.default_factory)
            yield field.name, [each for each in defaults if each is not dataclasses.MISSING]


class _Reader:
    """Follows a strategy to all that it refers to.

    `names` in a method's arguments are those of the function that led to the value. They choose
    the members of a module.
    """

    def __init__(self, own_package: str) -> None:
        self.hash = hashlib.sha256()
        self._own_package = own_package
        self._numbers: dict[Hashable, int] = {}
        self._kept_alive: list[object] = []  # so that no id is used again

    def _add(self, *parts: object) -> None:
        self.hash.update(ascii(parts).encode())

    def _is_new(self, value: object, names: Sequence[str] = ()) -> bool:
        self._kept_alive.append(value)
        count = len(self._numbers)
        number = self._numbers.setdefault((id(value), *names), count)
        self._add(number)
        return number == count

    def _is_foreign(self, module: str | None) -> bool:
        """Whether it is the product or a library. An installed library counts by its version."""
        package = _package_of(module)
        if package == _PRODUCT or references.is_library(package):
            return True
        installed = sys.modules.get(package)
        folders = Path(getattr(installed, "__file__", None) or "").parts
        if package == self._own_package or {"site-packages", "dist-packages"}.isdisjoint(folders):
            return False
        self._add(str(getattr(installed, "__version__", "")))
        return True

    def read_strategy(self, strategy: Strategy) -> None:
        definition = strategy.definition
        if is_known_by_name(strategy):
            self._add(strategy.role, strategy.name)
        elif self._is_new(definition):
            self._add(definition.compiled, definition.batch, definition.sees_all_cards)
            self.read((definition.function, definition.setup, definition.defaults))
            self.read((definition.arrays, definition.scratch))

    def read(self, value: object, names: Sequence[str] = ()) -> None:
        if isinstance(value, Enum):
            self.read((type(value), value.name, value.value), names)
        elif isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            self._add(value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest())
        elif isinstance(value, int | float | complex | str | bytes | None):
            self._add(value)
        elif isinstance(value, PurePath):
            self._add(value.name)  # its folder may move
        elif isinstance(value, tuple | list | dict):
            self._add(len(value), getattr(value, "_fields", None))
            if isinstance(value, tuple) or self._is_new(value):
                for item in value.items() if isinstance(value, dict) else value:
                    self.read(item, names)
        elif isinstance(value, set | frozenset):
            self._add(sorted(map(ascii, value)))
        elif isinstance(value, Value):
            self._add(type(value).__name__, words_of(value))
        elif isinstance(value, Strategy):
            self.read_strategy(value)
            defaults = value.definition.defaults
            self.read({name: v for name, v in value.params.items() if v != defaults[name]})
        elif isinstance(value, ModuleType):
            self._read_module(value, names)
        elif isinstance(value, FunctionType):
            self._read_function(value)
        elif isinstance(value, type):
            self._read_class(value)
        elif self._is_new(value):
            self._read_object(value, names)

    def _read_module(self, module: ModuleType, names: Sequence[str]) -> None:
        if _package_of(module.__name__) == _PRODUCT:
            self._read_shipped(module, names)
        elif self._is_foreign(module.__name__):
            self._add(module.__name__)
        elif self._is_new(module, names):
            self.read(references.members_of(module, names), names)

    def _read_shipped(self, module: ModuleType, names: Sequence[str]) -> None:
        """Of all that a module of the product offers, only its strategies count."""
        within = f"{module.__name__}."
        for member in references.members_of(module, names).values():
            if isinstance(member, Strategy):
                self.read(member)
            elif isinstance(member, ModuleType) and member.__name__.startswith(within):
                self._read_shipped(member, names)

    def _read_function(self, function: FunctionType) -> None:
        code, names = function.__code__, references.names_in(function.__code__)
        if self._is_foreign(function.__globals__.get("__name__")):
            if not function.__name__.startswith("_"):
                self._add(function.__name__)
            if _package_of(function.__module__) != _PRODUCT:
                self.read(getattr(function, "__wrapped__", None))
            return
        if not self._is_new(function):
            return
        self._read_code(code)
        # Python 3.13 puts more dunders into the code of a class than 3.11 does.
        used = {k: v for k, v in references.globals_of(function).items() if not k.startswith("__")}
        bound = (function.__defaults__, function.__kwdefaults__, references.closure_of(function))
        self.read((used, *bound), names)
        for inner in references.with_inner_code(code):
            for statement in references.imports_in(inner):
                if _package_of(statement.module) == _PRODUCT:
                    with suppress(ImportError):
                        __import__(statement.module, fromlist=statement.members)
                        self._read_shipped(import_module(statement.module), names)

    def _read_code(self, code: CodeType) -> None:
        if text := _text_of(code):
            self._add(text)
            return
        for inner in references.with_inner_code(code):
            self._add(inner.co_code, inner.co_names)
            self.read([each for each in inner.co_consts if not isinstance(each, CodeType)])

    def _read_class(self, cls: type) -> None:
        self._add(cls.__name__)
        if not self._is_foreign(cls.__module__) and self._is_new(cls):
            self.read((cls.__bases__, list(_written_members(cls))))

    def _read_object(self, value: object, names: Sequence[str]) -> None:
        self._read_class(type(value))
        if isinstance(value, MethodType):
            self.read((value.__func__, value.__self__), names)
            return
        # As `functools.cache`, `numba.njit` and `numba.vectorize` keep their functions.
        wrapper = getattr(value, "_dispatcher", value)
        if function := getattr(wrapper, "py_func", None) or getattr(wrapper, "__wrapped__", None):
            self.read(function)
            return
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            recipe = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:  # such as a lock or an open file
            return
        if isinstance(recipe, str):
            self._add(recipe)
        else:  # what pickling would store, without the names of Python's own helpers
            parts = [list(part) if isinstance(part, Iterator) else part for part in recipe[1:]]
            self.read(parts, names)
