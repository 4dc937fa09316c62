"""Runs a strategy's set-up hook once a process."""

import inspect
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from weakref import WeakKeyDictionary

Hook = Callable[..., object]

_models: WeakKeyDictionary[Hook, dict[object, object]] = WeakKeyDictionary()
_lock = threading.RLock()


def taken_by(hook: Hook, params: Mapping[str, object]) -> dict[str, object]:
    """The parameters that the hook names as its arguments."""
    return {name: params[name] for name in inspect.signature(hook).parameters if name in params}


def set_up(hook: Hook, params: Mapping[str, object]) -> object:
    """What the hook makes of its parameters."""
    taken = taken_by(hook, params)
    stamps = [v.stat().st_mtime_ns for v in taken.values() if isinstance(v, Path) and v.exists()]
    key = (*taken.items(), *stamps)
    with _lock:
        made = _models.setdefault(hook, {})
        if key not in made:
            made[key] = hook(**taken)
        return made[key]
