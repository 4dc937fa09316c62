"""Sends strategies to other processes: a plug-in as its files, never as compiled code."""

import hashlib
import io
import os
import pickle
import tempfile
import threading
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from belote_sim.errors import StrategyError
from belote_sim.plugins.arrays import Array
from belote_sim.plugins.catalogue import shipped_plugin
from belote_sim.plugins.definition import (
    Definition,
    Parameter,
    Role,
    Strategy,
    changed_parameters,
    files_of,
)
from belote_sim.plugins.external_bots.bot import Bot
from belote_sim.plugins.external_bots.command import Command
from belote_sim.plugins.loading import Plugin, load_plugin
from belote_sim.plugins.observing import Opened
from belote_sim.plugins.own_modules import ModulePickler, first_of_run
from belote_sim.plugins.plugin_files import MAX_MEGABYTES, smallest_that_fit

_KEPT_LOADS = 64
_lock = threading.Lock()


Files = dict[str, tuple[str, bytes]]  # the name and content of each `Path` parameter's file


class _Parcel(NamedTuple):
    """A plug-in's files by their paths within the folder that holds them all, and what to load."""

    run: str
    start: str
    files: tuple[tuple[str, bytes], ...]


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="belote-sim-")


def without_those_sent(opened: Opened) -> Opened:
    """On a worker: its sender knows the files that it sent."""
    if not _scratch.cache_info().currsize:
        return opened
    scratch = Path(_scratch().name).resolve()
    return {file: d for file, d in opened.items() if not file.resolve().is_relative_to(scratch)}


def _unpacked(files: tuple[tuple[str, bytes], ...]) -> Path:
    folder = Path(_scratch().name, hashlib.sha256(pickle.dumps(files)).hexdigest()[:20])
    for name, content in files:
        if not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                (folder / name).write_bytes(content)
            except OSError as error:
                (folder / name).unlink(missing_ok=True)
                raise OSError(error.errno, error.strerror, str(folder / name)) from None
    return folder


@lru_cache(_KEPT_LOADS)
def _opened(parcel: _Parcel) -> Plugin:
    folder = _unpacked(parcel.files)
    return load_plugin(folder / parcel.start)


@lru_cache(_KEPT_LOADS)
def _reloaded(path: str, sources: tuple[bytes, ...], run: str) -> Plugin:
    plugin = load_plugin(Path(path))
    if tuple(plugin.sources.values()) != sources:
        raise StrategyError(f"{path} changed while the run was starting. Run it again.")
    return plugin


# Where a worker finds a plug-in: in a parcel, on the same disk, or, for None, in the product.
_Origin = _Parcel | tuple[str, tuple[bytes, ...], str] | None


def _copies(files: Files) -> dict[str, Parameter]:
    with _lock:
        return {key: _unpacked((file,)) / file[0] for key, file in files.items()}


def _revive(
    origin: _Origin, index: int, name: str, params: dict[str, Parameter], files: Files, *_: object
) -> Strategy:
    """The other arguments are modules, which had to arrive before the plug-in imports them."""
    with _lock:
        if origin is None:
            plugin = shipped_plugin()
        else:
            plugin = _opened(origin) if isinstance(origin, _Parcel) else _reloaded(*origin)
    own = plugin.strategies[index]
    return replace(own, name=name, params=own.params | params | _copies(files))


def _with_arrays(strategy: Strategy, arrays: dict[str, Array]) -> Strategy:
    return strategy.using(**arrays)


def _arrived(
    name: str,
    role: Role,
    params: dict[str, Parameter],
    definition: Definition,
    files: Files,
    key: tuple[str, int] | None,
) -> Strategy:
    """One with a set-up has a `key`, so that it is set up once for all the jobs of a run."""
    definition = first_of_run(*key, definition) if key else definition
    return Strategy(name, role, params | _copies(files), definition)


# The bots that this worker has been sent, for each run that is not over.
_guests: dict[str, dict[Command, Bot]] = {}
_finished_runs: set[str] = set()


def _guest(
    run: str, command: Command, timeout: float, files: tuple[tuple[str, bytes], ...] | None
) -> Bot:
    """On a worker: the bot that all the jobs of a run share, so that it is started once."""
    with _lock:
        if files is not None:
            command = command.unpacked_in(_unpacked(files))
        bot = Bot(command, timeout)
        if run in _finished_runs:
            bot.close()
            return bot
        return _guests.setdefault(run, {}).setdefault(command, bot)


def dismiss_bots(run: str) -> None:
    """On a worker: end the processes of a run that is over."""
    with _lock:
        _finished_runs.add(run)
        bots = _guests.pop(run, {})
    for bot in bots.values():
        bot.close()


class _Packer(ModulePickler):
    def __init__(self, file: io.BytesIO, with_files: bool, run: str) -> None:
        super().__init__(file, run)
        self._with_files = with_files
        self._contents: dict[Path, bytes] = {}

    def _read(self, path: Path) -> bytes:
        if path not in self._contents:  # the same object, so that it is pickled once
            self._contents[path] = path.read_bytes()
        return self._contents[path]

    def _files(self, params: dict[str, Parameter]) -> Files:
        if not self._with_files:
            return {}
        paths = {key: value for key, value in params.items() if isinstance(value, Path)}
        return {key: (path.name, self._read(path)) for key, path in paths.items()}

    def _origin(self, strategy: Strategy, plugin: Plugin) -> _Origin:
        if plugin is shipped_plugin():
            return None
        if not self._with_files:
            return str(plugin.path.absolute()), tuple(plugin.sources.values()), self.run
        start = plugin.path.resolve()
        read = (file for file, digest in plugin.opened.items() if digest)
        sent = {*plugin.sources, *(file.parent.resolve() / file.name for file in read)}
        apart = {file.resolve() for file in files_of(strategy)}  # these travel as parameters
        sent = {f for f in sent if f.is_relative_to(plugin.folder) or f not in apart}
        on_its_drive = (file for file in sent if file.anchor == start.anchor and file.is_file())
        files = smallest_that_fit(on_its_drive, "sent to the cluster", MAX_MEGABYTES * 10**6)
        top = os.path.commonpath([plugin.folder, *files])
        named = (
            (file.relative_to(top).as_posix(), plugin.sources.get(file) or self._read(file))
            for file in files
        )
        return _Parcel(self.run, start.relative_to(top).as_posix(), tuple(sorted(named)))

    def _invitation(self, bot: Bot) -> tuple[object, ...]:
        if not self._with_files:
            return self.run, bot.command, bot.timeout, None
        command, files = bot.command.packed()
        contents = tuple((place, self._read(file)) for place, file in files.items())
        return self.run, command, bot.timeout, contents

    def reducer_override(self, value: object) -> object:
        if isinstance(value, Path):  # Linux cannot make a `WindowsPath`, nor Windows the other kind
            return Path, (value.as_posix(),)
        if isinstance(value, Bot):
            return _guest, self._invitation(value)
        if not isinstance(value, Strategy):
            return super().reducer_override(value)
        plugin = value.plugin
        if plugin is None:
            key = (self.run, id(value.definition)) if value.definition.setup else None
            files = self._files(value.params)
            return _arrived, (value.name, value.role, value.params, value.definition, files, key)
        if original := value.definition.original:
            return _with_arrays, (replace(value, definition=original), value.definition.arrays)
        index = [own.definition for own in plugin.strategies].index(value.definition)
        # A worker has its own copy of the files that the shipped strategies name.
        params = changed_parameters(value) if plugin is shipped_plugin() else value.params
        origin = self._origin(value, plugin)
        return _revive, (origin, index, value.name, params, self._files(params), *plugin.imported)


def pack_for_worker(work: object, with_files: bool, run: str) -> bytes:
    """Pickle anything that holds strategies, for `load_work`.

    A worker loads a plug-in once for each `run`. One without our disk needs `with_files`.
    """
    file = io.BytesIO()
    _Packer(file, with_files, run).dump_work(work)
    return file.getvalue()
