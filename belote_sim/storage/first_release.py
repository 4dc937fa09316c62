"""The first release's hash of a function, which the runs that it saved hold."""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from belote_sim.native.values import Value, words_of

# Numba has its own versions of these libraries' functions.
_LIBRARIES = {"numpy", "numba", "llvmlite", "scipy", *sys.stdlib_module_names} - {"__main__"}
_CLASS_TRIVIA = ("__module__", "__dict__", "__weakref__", "__dataclass_fields__", "_abc_impl")


def _is_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in _LIBRARIES


def _own_function(value: Any) -> FunctionType | None:
    """The Python function that is compiled along with its caller, if `value` is or wraps one."""
    if isinstance(value, ModuleType):
        return None
    function = getattr(value, "called_from_compiled_code", None) or getattr(value, "py_func", value)
    if isinstance(function, FunctionType) and not _is_library(function.__module__):
        return function
    return None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _names(function: FunctionType) -> list[str]:
    return sorted({name for code in _codes(function.__code__) for name in code.co_names})


def _members(namespace: Any, names: list[str]) -> dict[str, Any]:
    """What a module offers under these names. Asking, not `vars`, finds its lazy ones too."""
    return {name: getattr(namespace, name) for name in names if hasattr(namespace, name)}


def _globals(function: FunctionType) -> dict[str, Any]:
    return {n: function.__globals__[n] for n in _names(function) if n in function.__globals__}


def _cell_contents(function: FunctionType) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


class Reach:
    """What a function can reach: a digest of it all, and the names that its code mentions."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.names: set[str] = set()
        self.files: set[str] = set()
        self._hash = hashlib.sha256()
        self._seen: dict[Any, int] = {}
        self._visit(function, [], root=True)
        self.digest = self._hash.hexdigest()

    def _add(self, *parts: Any) -> None:
        self._hash.update(repr(parts).encode())

    def _first_visit(self, key: Any) -> bool:
        first = key not in self._seen
        self._add(self._seen.setdefault(key, len(self._seen)))
        return first

    def _visit(self, value: Any, names: list[str], root: bool = False) -> None:
        if "intrinsic" in getattr(_own_function(value), "__dict__", ()):
            self._add(value.__module__, value.__name__)  # the product's own, hashed with its source
        elif function := _own_function(value):
            if self._first_visit(function):
                self._visit_function(function, root)
        elif isinstance(value, ModuleType):
            if _is_library(value.__name__):
                self._add(value.__name__)
            elif self._first_visit((value, tuple(names))):
                self._visit(_members(value, names), names)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self._add(value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest())
        elif isinstance(value, tuple | list | dict):
            self._add(type(value).__name__, len(value), getattr(value, "_fields", None))
            if isinstance(value, tuple) or self._first_visit(_Identity(value)):
                for item in value.items() if isinstance(value, dict) else value:
                    self._visit(item, names)
        elif isinstance(value, set | frozenset):
            self._add(sorted(map(repr, value)))
        elif isinstance(value, Value):
            self._add(type(value).__name__, words_of(value))
        elif isinstance(value, CodeType):
            self._add(value.co_code, value.co_names, value.co_argcount, value.co_exceptiontable)
            self.names.update(value.co_names, (c for c in value.co_consts if isinstance(c, str)))
            self._visit(value.co_consts, names)
        else:
            self._visit_object(value, names)

    def _visit_function(self, function: FunctionType, root: bool) -> None:
        # The root's defaults are its parameters, which are run-time values.
        defaults = None if root else (function.__defaults__, function.__kwdefaults__)
        self.files.add(function.__code__.co_filename)
        parts = (function.__code__, defaults, _globals(function), _cell_contents(function))
        self._visit(parts, _names(function))

    def _visit_object(self, value: Any, names: list[str]) -> None:
        if isinstance(value, int | float | complex | str | bytes | np.generic | None):
            self._add(type(value).__name__, value)
        elif isinstance(value, type) and not _is_library(value.__module__):
            if self._first_visit(value):
                members = {k: v for k, v in vars(value).items() if k not in _CLASS_TRIVIA}
                self._visit((value.__name__, value.__bases__, members), names)
        else:
            self._add(type(value).__name__, getattr(value, "__name__", None))
            self._visit(getattr(getattr(value, "_dispatcher", None), "py_func", None), names)
            with suppress(Exception):
                if not callable(value):
                    self._add(re.sub(rb"_belote_plugin_\d+", b"", pickle.dumps(value)))


class _Identity:
    """A key for an unhashable object, which it keeps alive so that its id is not used again."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value
