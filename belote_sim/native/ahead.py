"""Has a second process compile the routines that this one will want later.

Numba and LLVM each compile on one thread at a time. The other process puts its routines in the
cache, and says which it is working on. Only that one is waited for: any other that is not there in
time is compiled here. So it should begin with the largest, and then take the last needed first.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Unlike `multiprocessing`, it does not run the user's script again.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[2:]; import {__name__} as it; it._help(sys.argv[1])"
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_LONGEST_WAIT = 20.0  # seconds, after which it is taken to be stuck


class _Helper:
    def __init__(self, work: Callable[[], object]) -> None:
        self._work, self._working_on = work, b""
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._process or not sys.executable or getattr(sys, "frozen", False):
            return
        with suppress(Exception):  # its help is never needed
            words = [pickle.dumps(self._work).hex(), *map(str, sys.path)]
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM, *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                creationflags=_NO_WINDOW,
            )
            threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def _listen(self, lines: BinaryIO) -> None:
        with lines:
            for line in lines:
                self._working_on = line.strip()
        self._working_on = b""

    def wait_for(self, file: Path) -> None:
        end = time.monotonic() + _LONGEST_WAIT
        while self._working_on == file.name.encode() and not os.path.exists(file):  # noqa: PTH110
            if time.monotonic() > end:
                return
            time.sleep(0.01)

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


_helpers: list[_Helper] = []
_is_a_helper = False


def _help(work: str) -> None:
    global _is_a_helper
    _is_a_helper = True
    gc.disable()
    pickle.loads(bytes.fromhex(work))()
    os._exit(0)


@contextmanager
def compiling_ahead(work: Callable[[], object]) -> Iterator[None]:
    """If this process has to compile meanwhile, another calls `work`, which must pickle."""
    _helpers.append(helper := _Helper(work))
    try:
        yield
    finally:
        _helpers.remove(helper)
        helper.stop()


def before_compiling(file: Path) -> None:
    """Afterwards, this file of the cache may be there after all."""
    if _is_a_helper:
        print(file.name, flush=True)
    for helper in _helpers:
        helper.start()
        helper.wait_for(file)
