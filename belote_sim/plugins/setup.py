"""Runs a strategy's set-up hook once a run, in each process."""

import inspect
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from belote_sim.plugins.observing import Opened, forget_digests, observed

Hook = Callable[..., object]


class SetUp(NamedTuple):
    model: object
    opened: Opened


_made: WeakKeyDictionary[Hook, dict[object, SetUp]] = WeakKeyDictionary()
_lock = threading.RLock()


def set_up(hook: Hook, params: Mapping[str, object]) -> SetUp:
    """What the hook makes of the parameters that it names as its arguments."""
    taken = {name: params[name] for name in inspect.signature(hook).parameters if name in params}
    stamps = [v.stat().st_mtime_ns for v in taken.values() if isinstance(v, Path) and v.exists()]
    key = (*taken.items(), *stamps)
    with _lock:
        made = _made.setdefault(hook, {})
        if key not in made:
            with observed() as opened:
                model = hook(**taken)
            made[key] = SetUp(model, opened)
        return made[key]


def start_afresh() -> None:
    """For a new run: whatever a hook reads may have changed since the last."""
    with _lock:
        _made.clear()
    forget_digests()
