"""Sends the user's own modules to a worker as they are in memory.

A worker that imported them by name would get the file as it is on its disk, or whatever it had
imported in an earlier run.
"""

import functools
import io
import linecache
import marshal
import os
import pickle
import sys
import threading
import uuid
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import TypeVar, cast

import cloudpickle

from belote_sim.native.references import imports_in, with_inner_code
from belote_sim.plugins.dialect.sources import text_of_file
from belote_sim.plugins.observing import is_own_module
from belote_sim.plugins.setup import start_afresh

T = TypeVar("T")

_OF_THE_IMPORT_SYSTEM = ("__builtins__", "__loader__", "__spec__")
_CACHED_FUNCTION = type(functools.cache(print))

_installation = uuid.uuid4().hex
_before_any_run = set(sys.modules)
_kept_for_run: dict[str, dict[object, object]] = {}
_lock = threading.RLock()


def _this_process() -> tuple[str, int]:
    return _installation, os.getpid()


def _is_sent(module: ModuleType | None) -> bool:
    """cloudpickle itself sends what `__main__` defines."""
    return module is not None and is_own_module(module) and module.__name__ != "__main__"


def _imported_within(function: FunctionType) -> Iterator[ModuleType]:
    """The user's modules that it would find imported already."""
    for code in with_inner_code(function.__code__):
        for name, members in imports_in(code):
            tops = [name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1)]
            for each in (*tops, *(f"{name}.{member}" for member in members)):
                if _is_sent(sys.modules.get(each)):
                    yield sys.modules[each]


def _begin_run(run: str, sender: tuple[str, int]) -> None:
    """On a worker: forget what earlier runs imported and set up."""
    with _lock:
        if run not in _kept_for_run:
            for kept in _kept_for_run.values():
                kept.clear()
            _kept_for_run[run] = {}
            if sender != _this_process():
                start_afresh()
                for name in set(sys.modules) - _before_any_run:
                    if _is_sent(sys.modules.get(name)):
                        del sys.modules[name]


def first_of_run(run: str, key: object, value: T) -> T:
    """On a worker: what came first under this key, so that all the jobs of a run share it."""
    with _lock:
        return cast(T, _kept_for_run[run].setdefault(key, value))


def _empty(run: str, name: str) -> ModuleType:
    return first_of_run(run, name, ModuleType(name))


def _fill(module: ModuleType, state: tuple[dict[str, object], tuple[str, int]]) -> None:
    members, sender = state
    vars(module).update(members)
    if sender != _this_process():
        sys.modules[module.__name__] = module


def _code(marshalled: bytes, text: str, sender: tuple[str, int]) -> CodeType:
    """With its file's name and text, which cloudpickle drops and the dialect needs."""
    code: CodeType = marshal.loads(marshalled)
    if text and sender != _this_process():
        file = code.co_filename
        linecache.cache[file] = len(text), None, io.StringIO(text).readlines(), file
    return code


def _cached(function: FunctionType, maxsize: int | None, typed: bool) -> object:
    return functools.lru_cache(maxsize, typed)(function)


def _globals(run: str, name: str, package: str | None) -> dict[str, object]:
    scope = vars(_empty(run, name))
    scope["__package__"] = package
    return scope


class _Call:
    """Arrives as what the function returns."""

    def __init__(self, function: object, *arguments: object) -> None:
        self._recipe = function, arguments

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return self._recipe


class ModulePickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, run: str) -> None:
        super().__init__(file)
        self.run = run
        self._imported: list[ModuleType] = []
        self._text_of = functools.cache(text_of_file)  # the same object, so that it is pickled once

    def dump_work(self, work: object) -> None:
        """For `load_work`. After the work come the modules that its functions import."""
        self.dump((_Call(_begin_run, self.run, _this_process()), work, _Later(self._imported)))

    def reducer_override(self, value: object) -> object:
        if isinstance(value, CodeType):
            return _code, (marshal.dumps(value), self._text_of(value.co_filename), _this_process())
        if isinstance(value, ModuleType) and _is_sent(value):
            members = {k: v for k, v in vars(value).items() if k not in _OF_THE_IMPORT_SYSTEM}
            return _empty, (self.run, value.__name__), (members, _this_process()), None, None, _fill
        if not isinstance(value, FunctionType | type | _CACHED_FUNCTION):
            return super().reducer_override(value)
        module = sys.modules.get(value.__module__)
        if isinstance(value, FunctionType) and (_is_sent(module) or value.__module__ == "__main__"):
            self._imported += _imported_within(value)
        if not (module and _is_sent(module)):
            return super().reducer_override(value)
        if isinstance(value, _CACHED_FUNCTION):
            return _cached, (value.__wrapped__, *value.cache_parameters().values())
        # Its functions and the module itself must share their globals, as they do here.
        scope = _Call(_globals, self.run, module.__name__, module.__package__)
        self.globals_ref.setdefault(id(vars(module)), scope)
        with _lock:
            was_registered = module.__name__ in cloudpickle.list_registry_pickle_by_value()
            cloudpickle.register_pickle_by_value(module)
            try:
                return super().reducer_override(value)
            finally:
                if not was_registered:
                    cloudpickle.unregister_pickle_by_value(module)


def load_work(content: bytes) -> object:
    return pickle.loads(content)[1]


class _Later:
    """Arrives as a list, of what this one holds by the time that it is pickled."""

    def __init__(self, items: list[ModuleType]) -> None:
        self._items = items

    def __reduce__(self) -> tuple[object, ...]:
        return list, (), None, iter(self._items)
