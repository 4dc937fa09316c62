"""Runs a strategy's set-up hook once a process, and notes the files that a plug-in reads."""

import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

Hook = Callable[..., object]

_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)
_models: WeakKeyDictionary[Hook, dict[object, tuple[object, list[Path]]]] = WeakKeyDictionary()
_lock = threading.RLock()


def _note_opening(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (opened := _opened.get()) is not None:
        file, _, flags = arguments
        if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
            opened.append(Path(os.fsdecode(file)).absolute())


@cache
def _listen() -> None:
    sys.addaudithook(_note_opening)


@contextmanager
def opened_files() -> Iterator[list[Path]]:
    """The files that Python code opens for reading meanwhile, in this thread."""
    _listen()
    opened: list[Path] = []
    token = _opened.set(opened)
    try:
        yield opened
    finally:
        _opened.reset(token)
        opened[:] = [path for path in dict.fromkeys(opened) if path.is_file()]


def _set_up(hook: Hook, params: Mapping[str, object]) -> tuple[object, list[Path]]:
    taken = {name: params[name] for name in inspect.signature(hook).parameters if name in params}
    stamps = [v.stat().st_mtime_ns for v in taken.values() if isinstance(v, Path) and v.exists()]
    key = (*taken.items(), *stamps)
    with _lock:
        made = _models.setdefault(hook, {})
        if key not in made:
            with opened_files() as opened:
                model = hook(**taken)
            made[key] = model, opened
        return made[key]


def set_up(hook: Hook, params: Mapping[str, object]) -> object:
    """What the hook makes of those of the parameters that it names."""
    return _set_up(hook, params)[0]


def read_by(hook: Hook, params: Mapping[str, object]) -> list[Path]:
    return _set_up(hook, params)[1]
