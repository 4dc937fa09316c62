"""Sees which of the user's files a strategy really imports and opens."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib.util import source_from_cache
from pathlib import Path
from types import ModuleType

from belote_sim.native.cache import cache_folder

# The digest of each file, by the path that it was opened with. One that was written to has none.
Opened = dict[Path, str | None]

PACKAGE = Path(__file__).parents[1]

_STANDARD_LIBRARY = str(Path(os.__file__).parent)
_OF_THE_SYSTEM = (_STANDARD_LIBRARY, "/proc", "/sys", "/etc", "/lib", "/usr/lib", "/usr/share")
_OF_LIBRARIES = ("site-packages", "dist-packages", ".dist-info", ".egg-info", "__pycache__")
_PIECE = 2**20

_observers: ContextVar[tuple[dict[str, bool], ...]] = ContextVar("observers", default=())


def bundled(name: str) -> Path:
    """A folder of shipped files: inside an installed wheel, or at the top of a checkout."""
    installed = PACKAGE / "_data" / name
    return installed if installed.is_dir() else PACKAGE.parent / name


@lru_cache(maxsize=4096)
def _is_the_users(name: str) -> bool:
    file = Path(os.path.normpath(Path(name).absolute()))
    if any(part.endswith(_OF_LIBRARIES) for part in file.parts):
        return False
    ours = PACKAGE, bundled("strategies"), cache_folder().absolute()
    return not any(map(file.is_relative_to, (*ours, *map(Path, _OF_THE_SYSTEM))))


def is_own_module(module: ModuleType | None) -> bool:
    """Whether it is the user's own Python, and no library's."""
    file = getattr(module, "__dict__", {}).get("__file__") or ""
    return file.endswith(".py") and _is_the_users(file)


def _hear(event: str, arguments: tuple[object, ...]) -> None:
    if event != "open" or not (observers := _observers.get()):
        return
    if sys._getframe(1).f_globals.get("__name__") == "tokenize":  # the lines of a traceback
        return
    match arguments:
        case (str() | bytes() | os.PathLike() as file, _, int(flags)):
            name = os.fsdecode(file)
            writes = bool(flags & (os.O_WRONLY | os.O_RDWR))
            if name.endswith(".pyc") and not writes:
                with suppress(ValueError):
                    name = source_from_cache(name)
            for heard in observers:
                heard[name] = writes or heard.get(name, False)


@cache
def listen() -> None:
    """Nothing is observed before this. It cannot be undone, so shipped strategies go without."""
    sys.addaudithook(_hear)


@contextmanager
def observed() -> Iterator[Opened]:
    """Gets, at its end, the user's files that Python code opened meanwhile in this thread."""
    heard: dict[str, bool] = {}
    opened: Opened = {}
    token = _observers.set((*_observers.get(), heard))
    try:
        yield opened
    finally:
        _observers.reset(token)
        for name, writes in heard.items():
            if os.path.isfile(name) and _is_the_users(name):  # noqa: PTH113  (it never raises)
                opened[Path(name)] = None if writes else digest_of(Path(name))


def digests_of(files: Iterable[Path]) -> Opened:
    return {file: digest_of(file) for file in files}


def digest_of(file: Path) -> str | None:
    """The same whatever the line ends of a text. None if it cannot be read."""
    try:
        status = file.stat()
        return _digest_of(file.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        return None


@lru_cache(maxsize=4096)
def _digest_of(file: Path, *stamps: int) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as content:
        while piece := content.read(_PIECE) + content.readline(_PIECE):
            digest.update(piece if b"\0" in piece else with_plain_line_ends(piece))
    return digest.hexdigest()


def forget_digests() -> None:
    """A file's times are too coarse to show every change."""
    _digest_of.cache_clear()


def with_plain_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")
