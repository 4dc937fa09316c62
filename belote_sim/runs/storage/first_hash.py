"""A strategy's hash as release 0.1.0 made it. Saved runs hold these, so not a byte may change.

It covered bytecode, so it differs between versions of Python. It also covered the code of the
product's classes that a strategy names, which has changed since. `first_classes.json.gz` keeps what
that code fed to the hash, on each version of Python that 0.1.0 ran on.
"""

import gzip
import hashlib
import json
import pickle
import re
import sys
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple

import numpy as np

from belote_sim.native import references
from belote_sim.native.values import Value, words_of
from belote_sim.plugins.definition import Strategy

_CLASS_TRIVIA = ("__module__", "__dict__", "__weakref__", "__dataclass_fields__", "_abc_impl")


class _Recording(NamedTuple):
    nodes: list[list[str | int]]  # each has texts to hash, and the numbers of nodes to visit once
    names: dict[str, int]  # the node of each public class and function
    shipped: list[str]  # the hashes of the shipped strategies


def first_hash(strategy: Strategy, sources: Iterable[bytes], data: Iterable[Path]) -> str:
    definition = strategy.definition
    content = hashlib.sha256(_Walk(definition.function).hash.hexdigest().encode())
    defaults = {k: v for k, v in definition.defaults.items() if not isinstance(v, Path)}
    content.update(repr((defaults, definition.compiled)).encode())
    for name, array in (definition.arrays | definition.scratch).items():
        content.update(f"{name} {array.dtype} {array.shape}".encode() + array.tobytes())
    content.update(b"".join(sources))
    for file in data:
        with file.open("rb") as stream:
            content.update(hashlib.file_digest(stream, "sha256").digest())
    return content.hexdigest()


def shows_this_python(hashes: Iterable[str]) -> bool:
    """Whether a run with these hashes surely began on the version of Python that is running."""
    return any(each in _recorded().shipped for each in hashes)


@cache
def _recorded() -> _Recording:
    content = Path(__file__).with_name("first_classes.json.gz").read_bytes()
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    recording = json.loads(gzip.decompress(content)).get(python)
    return _Recording(**recording) if recording else _Recording([], {}, [])


def _function_of(value: object) -> FunctionType | None:
    return references.own_function(value.py_func if isinstance(value, Strategy) else value)


def _is_the_products(value: object) -> bool:
    is_code = isinstance(value, type | FunctionType)
    return is_code and str(value.__module__).startswith("belote_sim.")


class _Walk:
    def __init__(self, function: object) -> None:
        self.hash = hashlib.sha256()
        self._seen: dict[Hashable, int] = {}
        self._kept_alive: list[object] = []  # so that no id is used again
        self._visit(function, (), root=True)

    def _add(self, *parts: object) -> None:
        self.hash.update(repr(parts).encode())

    def _first_visit(self, key: Hashable) -> bool:
        first = key not in self._seen
        self._add(self._seen.setdefault(key, len(self._seen)))
        return first

    def _replay(self, number: int) -> None:
        for step in _recorded().nodes[number]:
            if isinstance(step, str):
                self.hash.update(step.encode())
            elif self._first_visit(("node", step)):
                self._replay(step)

    def _visit(self, value: object, names: Sequence[str], root: bool = False) -> None:
        if _is_the_products(value):
            numbers = _recorded().names
            if (name := getattr(value, "__name__", "")) in numbers:
                self._replay(numbers[name])
        elif function := _function_of(value):
            if self._first_visit(function):
                defaults = None if root else (function.__defaults__, function.__kwdefaults__)
                used = references.globals_of(function), references.closure_of(function)
                code = function.__code__
                self._visit((code, defaults, *used), references.names_in(code))
        elif isinstance(value, ModuleType):
            if references.is_library(value.__name__):
                self._add(value.__name__)
            elif self._first_visit((value, tuple(names))):
                self._visit(references.members_of(value, names), names)
        elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
            self._add(value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest())
        elif isinstance(value, tuple | list | dict):
            self._add(type(value).__name__, len(value), getattr(value, "_fields", None))
            self._kept_alive.append(value)
            if isinstance(value, tuple) or self._first_visit(id(value)):
                for item in value.items() if isinstance(value, dict) else value:
                    self._visit(item, names)
        elif isinstance(value, set | frozenset):
            self._add(sorted(map(repr, value)))
        elif isinstance(value, Value):
            self._add(type(value).__name__, words_of(value))
        elif isinstance(value, CodeType):
            self._add(value.co_code, value.co_names, value.co_argcount, value.co_exceptiontable)
            self._visit(value.co_consts, names)
        else:
            self._visit_object(value, names)

    def _visit_object(self, value: object, names: Sequence[str]) -> None:
        if isinstance(value, int | float | complex | str | bytes | np.generic | None):
            self._add(type(value).__name__, value)
        elif isinstance(value, type) and not references.is_library(value.__module__):
            if self._first_visit(value):
                members = {k: v for k, v in vars(value).items() if k not in _CLASS_TRIVIA}
                self._visit((value.__name__, value.__bases__, members), names)
        else:
            self._add(type(value).__name__, getattr(value, "__name__", None))
            self._visit(getattr(getattr(value, "_dispatcher", None), "py_func", None), names)
            with suppress(Exception):
                if not callable(value):
                    self._add(re.sub(rb"_belote_plugin_\d+", b"", pickle.dumps(value)))
