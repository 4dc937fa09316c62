"""The data that release 0.1.0 put into a strategy's hash: what its plug-in opened, in that order.

Only watching it load can tell, so this is done for a run of that release alone.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from pathlib import Path

import belote_sim.errors
from belote_sim.plugins.definition import Strategy, files_of
from belote_sim.plugins.loading import load_plugin
from belote_sim.plugins.setup import taken_by

_PRODUCT = Path(belote_sim.errors.__file__).parent
_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)


def as_first_loaded(strategy: Strategy) -> tuple[Strategy, list[Path]]:
    """The strategy from a fresh load, before any set-up, and its data files."""
    plugin, setup = strategy.plugin, strategy.definition.setup
    if plugin is None:
        return strategy, files_of(strategy)
    index = [own.definition for own in plugin.strategies].index(strategy.definition)
    with _opened_files() as opened:
        fresh = load_plugin(plugin.spelled).strategies[index]
        if setup:  # on a load of its own, since it may change the globals that are hashed
            setup = load_plugin(plugin.spelled).strategies[index].definition.setup or setup
            setup(**taken_by(setup, strategy.params))
    beside = [file for file in opened if _lies_in(plugin.folder, file)]
    data = [file for file in beside if file not in plugin.sources]
    return replace(fresh, params=strategy.params), list(dict.fromkeys([*files_of(strategy), *data]))


def _lies_in(folder: Path, file: Path) -> bool:
    """And is not a library's that happens to be below it."""
    if not file.is_file() or not file.is_relative_to(folder) or file.is_relative_to(_PRODUCT):
        return False
    return {"site-packages", "__pycache__"}.isdisjoint(file.relative_to(folder).parts)


def _note_opening(event: str, arguments: tuple[object, ...]) -> None:
    if event == "open" and (opened := _opened.get()) is not None:
        match arguments:
            case (str() | bytes() | os.PathLike() as file, _, int(flags)):
                if not flags & (os.O_WRONLY | os.O_RDWR):
                    opened.append(Path(os.fsdecode(file)).absolute())


@cache
def _listen() -> None:
    sys.addaudithook(_note_opening)


@contextmanager
def _opened_files() -> Iterator[list[Path]]:
    """The files that Python code opens for reading meanwhile, in this thread."""
    _listen()
    opened: list[Path] = []
    token = _opened.set(opened)
    try:
        yield opened
    finally:
        _opened.reset(token)
