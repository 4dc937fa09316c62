"""Has a second process compile the routines that this one will want later.

Numba and LLVM each compile on one thread at a time. The two processes share only the cache, and
neither waits for the other: a routine that is not there in time is compiled here, as it would be
alone. So the other should begin with the largest routines, and then take the last needed first.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# Unlike `multiprocessing`, it does not run the user's script again.
_PROGRAM = """
import gc, os, pickle, sys
gc.disable()
sys.path[:] = sys.argv[2:]
pickle.loads(bytes.fromhex(sys.argv[1]))()
os._exit(0)
"""
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


class _Helper:
    def __init__(self, work: Callable[[], object]) -> None:
        self._work = work
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process or not sys.executable or getattr(sys, "frozen", False):
            return
        with suppress(Exception):  # its help is never needed
            words = [pickle.dumps(self._work).hex(), *map(str, sys.path)]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=_NO_WINDOW,
            )

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


_helpers: list[_Helper] = []


@contextmanager
def compiling_ahead(work: Callable[[], object]) -> Iterator[None]:
    """If this process has to compile meanwhile, another calls `work`, which must pickle."""
    _helpers.append(helper := _Helper(work))
    try:
        yield
    finally:
        _helpers.remove(helper)
        helper.stop()


def start_helpers() -> None:
    for helper in _helpers:
        helper.start()
