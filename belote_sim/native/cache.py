"""Machine code on disk, keyed by all that it depends on, and loaded without importing Numba.

The cache may be absent, read-only, damaged, or written by several processes at once: files appear
whole by a rename, carry a checksum, and any failure only means compiling again.
"""

import ctypes
import gc
import hashlib
import json
import os
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm
import numpy as np
import platformdirs
from numpy.typing import NDArray

from belote_sim.native import notices
from belote_sim.native.ahead import before_compiling
from belote_sim.native.reach import builder_digest

IMPORTED = "kernel."  # starts the symbol of a kernel that other code calls, before its full name
ENTRY_SYMBOL = "entry"
CACHE_LINE = 64
ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)

_lock = threading.RLock()
_loaded: dict[str, "Routine"] = {}
_arrays: dict[str, NDArray[np.uint8]] = {}
_seconds_compiling = 0.0


@dataclass(frozen=True)
class MachineCode:
    """An object file. Code with an `owner` holds addresses in it, and is for this process alone."""

    object_file: bytes
    imports: list[str]
    vectorised: bool
    reads: Sequence[str] = ()  # the names that whoever built it wants remembered
    owner: object = None


class Routine:
    """Machine code in memory. `call(frame)` releases the interpreter lock."""

    def __init__(self, code: MachineCode) -> None:
        self.vectorised, self.reads = code.vectorised, code.reads
        self._engine, self._owner = _load(code), code.owner  # the code lasts as long as these do
        self.address = self._engine.get_function_address(ENTRY_SYMBOL)
        self.call = ENTRY(self.address)


def _load(code: MachineCode) -> llvm.ExecutionEngine:
    for symbol in code.imports:
        provide(symbol)
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.object_file))
    engine.finalize_object()
    return engine


def provide(symbol: str) -> None:
    """Let code that is loaded later call this. A routine that nothing calls is never compiled."""
    if symbol.startswith(IMPORTED):
        module, _, kernel = symbol.removeprefix(IMPORTED).rpartition(".")
        llvm.add_symbol(symbol, getattr(import_module(module), kernel).routine.address)
    elif symbol not in _arrays:  # one of Numba's support functions, for allocation or mathematics
        from numba.core.registry import cpu_target
        from numba.core.runtime import rtsys

        cpu_target.target_context.refresh()
        rtsys.initialize(cpu_target.target_context)


def symbol_of_array(content: bytes) -> str:
    """What code imports to read these bytes, which are then stored with it."""
    symbol = f"array.{_digest(content)}"
    if symbol not in _arrays:
        room = np.empty(len(content) + CACHE_LINE, np.uint8)
        aligned = room[-room.ctypes.data % CACHE_LINE :][: len(content)]
        aligned[:] = np.frombuffer(content, np.uint8)
        _arrays[symbol] = aligned
        llvm.add_symbol(symbol, aligned.ctypes.data)
    return symbol


def routine(key: str, title: str, build: Callable[[], MachineCode]) -> Routine:
    """The code for `key`: from memory, from disk, or else compiled by `build` and stored.

    `key` describes what is compiled. The code of `build`, and all that it reaches through its
    globals and imports, is added here: for a strategy, that is its view and the loop around it.
    """
    with _lock:
        key = f"{key} {builder_digest(build)}"
        if key not in _loaded:
            path = cache_folder() / _digest(f"{_environment()} {key}".encode())
            _loaded[key] = Routine(_read(path) or _compiled(path, title, build))
        return _loaded[key]


def _compiled(path: Path, title: str, build: Callable[[], MachineCode]) -> MachineCode:
    global _seconds_compiling
    began, before = time.monotonic(), _seconds_compiling  # builds may nest
    was_collecting = gc.isenabled()
    gc.disable()  # it would go through Numba's many objects again and again, and free few
    try:
        with notices.compiling(title):
            before_compiling(path)
            if not (code := _read(path)):
                _write(path, code := build())
            return code
    finally:
        _seconds_compiling = before + time.monotonic() - began
        if was_collecting:
            gc.enable()


def playing_clock() -> float:
    """Seconds on a clock from which the time spent compiling is taken off."""
    return time.monotonic() - _seconds_compiling


def cache_folder() -> Path:
    """Where compiled code is kept. Deleting it is always safe."""
    return Path(os.environ.get("BELOTE_SIM_CACHE") or platformdirs.user_cache_dir("belote-sim"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of_files(paths: Iterable[Path]) -> str:
    in_order = sorted(paths, key=Path.as_posix)
    return _digest(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in in_order))


@cache
def source_digest() -> str:
    """Of the whole package's source and weights, to tell whether two installations are alike."""
    root = Path(__file__).parents[1]
    # A checkout keeps the shipped strategies beside the package, and a wheel within it.
    shipped = root / "_data" / "strategies"
    if not shipped.is_dir():
        shipped = root.parent / "strategies"
    own = [path for path in root.rglob("*") if path.relative_to(root).parts[0] != "_data"]
    digests = [
        digest_of_files(path for path in paths if path.suffix in (".py", ".npy", ".npz"))
        for paths in (own, shipped.rglob("*"))
    ]
    return _digest(" ".join(digests).encode())


@cache
def _environment() -> str:
    """What all compiled code depends on: this package, the compiler, its settings, the CPU."""
    features = ""
    with suppress(RuntimeError):
        features = llvm.get_host_cpu_features().flatten()
    return repr(
        (
            digest_of_files(Path(__file__).parent.glob("*.py")),
            (metadata.version("numba"), llvmlite.__version__, np.__version__),
            sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
            (sys.version, llvm.get_process_triple(), llvm.get_host_cpu_name(), features),
        )
    )


def _read(path: Path) -> MachineCode | None:
    try:
        checksum, _, content = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _digest(path.name.encode() + content).encode():
        return None
    header, _, rest = content.partition(b"\n")
    sizes, *details = json.loads(header)
    for size in sizes:
        symbol_of_array(rest[:size])
        rest = rest[size:]
    return MachineCode(rest, *details)


def _write(path: Path, code: MachineCode) -> None:
    if code.owner:
        return
    arrays = [_arrays[symbol].tobytes() for symbol in code.imports if symbol in _arrays]
    header = json.dumps([list(map(len, arrays)), code.imports, code.vectorised, code.reads])
    content = b"".join([header.encode(), b"\n", *arrays, code.object_file])
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.write_bytes(_digest(path.name.encode() + content).encode() + b"\n" + content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
