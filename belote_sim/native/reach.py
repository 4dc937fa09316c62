"""A digest of all that a function can reach, wherever it was defined: the key of its machine code.

Numba freezes globals, and its own cache does not notice a change in a helper. So the walk here
follows globals, closures, the methods of classes and the imports within functions, and takes in the
code and the values that it finds. It leaves out the libraries and this package, which `cache`
accounts for as a whole.
"""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from importlib import import_module
from importlib.util import find_spec, resolve_name
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import NamedTuple

import numpy as np

from belote_sim.native.references import (
    Import,
    closure_of,
    globals_of,
    imports_in,
    is_library,
    members_of,
    names_in,
    own_function,
    with_inner_code,
)
from belote_sim.native.values import (
    CompiledApart,
    CompiledOnly,
    Value,
    is_traced,
    jit_options_of,
    words_of,
)

_SCALARS = {int, bool, float, complex, str, bytes, type(None)}
_NO_PART_OF_THE_CODE = {
    *("__module__", "__doc__", "__dict__", "__weakref__", "__firstlineno__", "_abc_impl"),
    *("__annotations__", "__dataclass_fields__", "__dataclass_params__", "__orig_bases__"),
    *("__repr__", "__str__", "__slotnames__", "__static_attributes__"),
    *("__annotate_func__", "__annotations_cache__"),
    *("__annotate_func__", "__annotations_cache__"),
}
# No machine code depends on these, and they lead into large libraries.
_WORDS_AND_FILES = ("belote_sim.language", "belote_sim.notation.files")
_FIELD_GETTERS = ("member_descriptor", "_tuplegetter")  # a class lists its fields elsewhere
_PLUGIN_NUMBER = re.compile(rb"_belote_plugin_\d+")  # in a module's name; it differs between loads


class Reach:
    """What a function can reach. Its own defaults do not count: they are passed at run time.

    `files` are those of the code that Numba compiles, without the traced code.
    """

    def __init__(self, function: object) -> None:
        self._walk = _Walk(enters_traced_code=False)
        root = own_function(function)
        if root and not is_traced(root):
            self._walk.visit_code_and_globals(root)
            self._walk.visit(closure_of(root), names_in(root.__code__))
        else:
            self._walk.visit(function)
        self.files = self._walk.files

    @cached_property
    def digest(self) -> str:
        own = self._walk.finish()
        return own + _traced_digest(tuple(self._walk.put_off))


@lru_cache(maxsize=256)
def _traced_digest(roots: tuple[object, ...]) -> str:
    """Remembered, since most strategies reach the same few classes."""
    walk = _Walk(enters_traced_code=True)
    walk.visit(roots)
    return walk.finish()


def digest_of_values(roots: object, own_modules: Collection[str]) -> str:
    """Of all that ordinary Python can reach from these, as far as an installed library's door.

    Equal digests mean equal code and values. Those may also give unequal digests, as they do in
    another version of Python.
    """
    walk = _WalkOfValues({module.partition(".")[0] for module in own_modules} | {"belote_sim"})
    walk.visit(roots)
    return walk.finish()


_builder_digests: dict[CodeType, str] = {}


def builder_digest(build: Callable[[], object]) -> str:
    """Of the code that builds a routine and all that it uses, but not of what it is applied to:
    the variables of its closure, the arguments of a partial, or the object of a method."""
    function = getattr(build, "func", build)
    function = getattr(function, "__func__", function)
    assert isinstance(function, FunctionType)
    if function.__code__ not in _builder_digests:
        walk = _Walk(enters_traced_code=True)
        walk.visit_code_and_globals(function)
        _builder_digests[function.__code__] = walk.finish()
    return _builder_digests[function.__code__]


@lru_cache(maxsize=1024)
def _is_left_out(module: str | None) -> bool:
    is_native = f"{module}.".startswith(f"{__package__}.")
    return is_library(module) or is_native or module in _WORDS_AND_FILES


class _Code(NamedTuple):
    digest: str
    mentioned: frozenset[str]  # names, and the strings that `getattr` may be given
    imports: tuple[Import, ...]


@lru_cache(maxsize=4096)
def _read_code(code: CodeType) -> _Code:
    """Line numbers are not read, so that code may move within its file."""
    parts: list[object] = []
    mentioned = set(names_in(code))
    imports: list[Import] = []
    for inner in with_inner_code(code):
        arguments = inner.co_varnames[: inner.co_argcount + inner.co_kwonlyargcount]
        parts += inner.co_code, inner.co_exceptiontable, inner.co_names, arguments
        for constant in inner.co_consts:
            if isinstance(constant, str):
                mentioned.add(constant)
            if isinstance(constant, frozenset):
                parts.append(sorted(map(repr, constant)))
            else:
                parts.append(None if isinstance(constant, CodeType) else constant)
        imports += imports_in(inner)
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()
    return _Code(digest, frozenset(mentioned), tuple(imports))


def _code_of_module(name: str) -> CodeType | None:
    """The code of a module, without running it."""
    try:
        spec = find_spec(name)
    except (ImportError, ValueError):
        return None
    get_code = getattr(spec and spec.loader, "get_code", None)
    return get_code(name) if get_code else None


class _Walk:
    """Lists what it finds, in an order that depends on nothing else.

    `names` in a method's arguments are those of the function that led to the value. They choose
    the members of a module.
    """

    def __init__(self, enters_traced_code: bool) -> None:
        self.names: set[str] = set()
        self.files: set[str] = set()
        self.put_off: list[object] = []  # the traced code that it did not enter
        self._enters_traced_code = enters_traced_code
        self._found: list[object] = []
        self._numbers: dict[Hashable, int] = {}
        self._kept_alive: list[object] = []  # so that no id is used again
        self._static_methods: list[tuple[str, object]] = []

    def _leaves_out(self, module: str | None) -> bool:
        return _is_left_out(module)

    def finish(self) -> str:
        """The digest. A static method counts only if some code mentions it: most of them parse."""
        while wanted := [entry for entry in self._static_methods if entry[0] in self.names]:
            self._static_methods = [entry for entry in self._static_methods if entry not in wanted]
            self.visit(wanted)
        return hashlib.sha256(repr(self._found).encode()).hexdigest()

    def _is_new(self, key: Hashable) -> bool:
        count = len(self._numbers)
        number = self._numbers.setdefault(key, count)
        self._found.append([number])
        return number == count

    def _is_new_object(self, value: object) -> bool:
        self._kept_alive.append(value)
        return self._is_new(id(value))

    def _enters(self, traced: object) -> bool:
        if not self._enters_traced_code:
            self.put_off.append(traced)
        return self._enters_traced_code

    def visit(self, value: object, names: Sequence[str] = ()) -> None:
        if type(value) in _SCALARS:
            self._found.append(value)
        elif isinstance(value, FunctionType) and not value.__dict__:
            self._visit_function(value)
        elif isinstance(value, tuple | list | dict):
            self._visit_container(value, names)
        elif isinstance(value, ModuleType):
            if self._leaves_out(value.__name__):
                self._found.append(value.__name__)
            elif self._is_new((value, tuple(names))):
                self._visit_named(members_of(value, names), names)
        elif isinstance(value, type):
            self._visit_class(value)
        elif isinstance(value, property):
            self.visit(value.fget)
        elif function := own_function(value):
            self._visit_function(function)
        elif self._is_new_object(value):
            self._visit_object(value, names)

    def _visit_named(self, values: dict[str, object], names: Sequence[str]) -> None:
        self._found.append(" ".join(values))
        for value in values.values():
            if type(value) is int:  # most globals are: this spares a call at every start
                self._found.append(value)
            else:
                self.visit(value, names)

    def _visit_container(
        self, value: tuple[object, ...] | list[object] | dict[object, object], names: Sequence[str]
    ) -> None:
        if not isinstance(value, tuple) and not self._is_new_object(value):
            return
        self._found.append((type(value).__name__, len(value)))
        if type(value) not in (tuple, list, dict):
            self._visit_class(type(value))
        for items in (value, value.values()) if isinstance(value, dict) else (value,):
            if _SCALARS.issuperset(map(type, items)):
                self._found.extend(items)
            else:
                for item in items:
                    self.visit(item, names)

    def _visit_function(self, function: FunctionType) -> None:
        if not self._is_new(function):
            return
        if is_library(function.__module__):
            self._found.append((function.__module__, function.__qualname__))
            return
        if is_traced(function):
            self._found.append("traced")
            if not self._enters(function):
                return
        self.visit_code_and_globals(function)
        if function.__defaults__ or function.__kwdefaults__ or function.__closure__:
            bound = (function.__defaults__, function.__kwdefaults__, *closure_of(function))
            self.visit(bound, names_in(function.__code__))

    def visit_code_and_globals(self, function: FunctionType) -> None:
        if self._leaves_out(function.__module__):
            self._found.append((function.__module__, function.__qualname__))
            return
        code = _read_code(function.__code__)
        self.names |= code.mentioned
        self.files.add(function.__code__.co_filename)
        # Traced code takes its types from the annotations. From Python 3.14 they are worked out
        # only when read, so those of other code may name what was never imported.
        types = []
        with suppress(NameError):
            types = [getattr(hint, "__name__", hint) for hint in function.__annotations__.values()]
        self._found += code.digest, " ".join([name for name in types if type(name) is str])
        if function.__dict__:
            self._found.append(jit_options_of(function))
        self._visit_named(globals_of(function), names_in(function.__code__))
        for statement in code.imports:
            self._visit_late_import(statement, function.__globals__.get("__package__"))

    def _visit_late_import(self, statement: Import, package: str | None) -> None:
        """A module is imported within a function because it loads Numba. So it is read, not run."""
        if not self._enters_traced_code:
            return  # Numba compiles no import
        module = resolve_name(statement.module, package)
        if self._leaves_out(module):
            return
        for name in (module, *(f"{module}.{member}" for member in statement.members)):
            if self._is_new(name) and (code := _code_of_module(name)):
                self._visit_unrun_module(code, name.rpartition(".")[0])
            if not getattr(find_spec(module), "submodule_search_locations", None):
                break  # its members are no modules, and looking for one would run it

    def _visit_unrun_module(self, module: CodeType, package: str) -> None:
        code, names = _read_code(module), names_in(module)
        self.names |= code.mentioned
        self._found.append(code.digest)
        at_the_top = list(imports_in(module))
        for statement in code.imports:
            name = resolve_name(statement.module, package)
            if statement not in at_the_top:
                self._visit_late_import(statement, package)
            elif not self._leaves_out(name):
                __import__(name, fromlist=statement.members)
                wanted = statement.members or names
                self._visit_named(members_of(import_module(name), wanted), names)

    def _visit_class(self, cls: type) -> None:
        if self._leaves_out(cls.__module__):
            self._found.append((cls.__module__, cls.__qualname__))
            return
        if not self._is_new(cls) or (issubclass(cls, Value) and not self._enters(cls)):
            return
        members: dict[str, object] = {}
        for name, member in vars(cls).items():
            if isinstance(member, staticmethod | classmethod):
                self._static_methods.append((name, member.__func__))
            elif name not in _NO_PART_OF_THE_CODE and type(member).__name__ not in _FIELD_GETTERS:
                members[name] = member
        self.visit((cls.__name__, cls.__bases__))
        self._visit_named(members, ())

    def _visit_object(self, value: object, names: Sequence[str]) -> None:
        self._visit_class(type(value))
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            content = hashlib.sha256(value.tobytes()).digest()
            self._found.append((value.dtype, value.shape, content))
        elif isinstance(value, set | frozenset):
            self._found.append(sorted(map(repr, value)))
        elif isinstance(value, Value):
            self._found.append(words_of(value))
        elif isinstance(value, CompiledApart):
            self.visit((value.name, value.interface))
        elif isinstance(value, CompiledOnly):
            if self._enters(value):
                self.visit(value.build)
        elif isinstance(value, partial):
            self.visit((value.func, value.args, value.keywords), names)
        elif isinstance(value, MethodType):
            self.visit((value.__func__, value.__self__), names)
        elif isinstance(value, cached_property):
            self.visit(value.func)
        elif callable(value):
            self._found.append(getattr(value, "__name__", None))
            # As `functools.cache`, `numba.vectorize` and `numba.extending.intrinsic` keep theirs.
            for wrapped in ("__wrapped__", "_dispatcher", "_defn"):
                self.visit(getattr(value, wrapped, None), names)
            if not self._leaves_out(type(value).__module__):
                self._visit_named(getattr(value, "__dict__", {}), names)
        elif hasattr(value, "__dict__") and not self._leaves_out(type(value).__module__):
            self._visit_named(vars(value), names)
        else:
            with suppress(Exception):
                self._found.append(_PLUGIN_NUMBER.sub(b"", pickle.dumps(value)))


class _WalkOfValues(_Walk):
    def __init__(self, own_packages: set[str]) -> None:
        super().__init__(enters_traced_code=False)
        self._own_packages = own_packages

    def _leaves_out(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        file = getattr(sys.modules.get(package), "__file__", None) or ""
        is_installed = "site-packages" in file or "dist-packages" in file
        return _is_left_out(module) or (is_installed and package not in self._own_packages)

    def _visit_late_import(self, statement: Import, package: str | None) -> None:
        """One that is not imported yet will be seen to be read."""
        self.visit(sys.modules.get(statement.module), sorted(self.names))

    def visit(self, value: object, names: Sequence[str] = ()) -> None:
        if isinstance(value, Path):  # a folder may move, and a file with it
            value = "" if value.is_dir() else value.name
        super().visit(value, names)

    def _visit_object(self, value: object, names: Sequence[str]) -> None:
        super()._visit_object(value, names)
        if callable(value) and self._leaves_out(type(value).__module__):  # a model, perhaps
            with suppress(Exception):
                self._found.append(_PLUGIN_NUMBER.sub(b"", pickle.dumps(value)))
