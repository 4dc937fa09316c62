"""Sends strategies to other processes: a plug-in as its files, never as compiled code."""

import hashlib
import io
import pickle
import tempfile
import threading
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cloudpickle

from belote_sim.errors import InputError, StrategyError
from belote_sim.plugins.arrays import Array
from belote_sim.plugins.belongings import belongings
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
from belote_sim.plugins.loading import Plugin, load_plugin, own_traceback
from belote_sim.plugins.setup import set_up

_lock = threading.Lock()


Files = dict[str, tuple[str, bytes]]  # the name and content of each `Path` parameter's file


def plugin_files(strategy: Strategy) -> dict[Path, bytes]:
    """The files of a strategy's plug-in. Its set-up runs first, since that may write some."""
    for file in files_of(strategy):
        if not file.is_file():
            raise InputError(f"The {strategy.role} {strategy.name} needs the missing file {file}.")
    if strategy.definition.setup:
        try:
            set_up(strategy.definition.setup, strategy.params)
        except Exception as error:
            raise StrategyError(f"Setting up {strategy} failed:\n{own_traceback(error)}") from error
    if strategy.plugin is None or strategy.plugin is shipped_plugin():
        return {}
    texts = [value for value in strategy.params.values() if isinstance(value, str)]
    return belongings(strategy.plugin, texts)


def data_files(strategy: Strategy) -> list[Path]:
    """The files that its parameters name, and those of its plug-in that did not run to load it."""
    ran = strategy.plugin.sources if strategy.plugin else {}
    beside = [file for file in plugin_files(strategy) if file not in ran]
    return list(dict.fromkeys([*files_of(strategy), *beside]))


class _Parcel(NamedTuple):
    """A plug-in's files by their paths within its folder, and what to load among them."""

    start: str
    files: tuple[tuple[str, bytes], ...]


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="belote-sim-")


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


@cache
def _opened(parcel: _Parcel) -> Plugin:
    folder = _unpacked(parcel.files)
    return load_plugin(folder / parcel.start)


@cache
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
    origin: _Origin, index: int, name: str, params: dict[str, Parameter], files: Files
) -> Strategy:
    with _lock:
        if origin is None:
            plugin = shipped_plugin()
        else:
            plugin = _opened(origin) if isinstance(origin, _Parcel) else _reloaded(*origin)
    own = plugin.strategies[index]
    return replace(own, name=name, params=own.params | params | _copies(files))


def _with_arrays(strategy: Strategy, arrays: dict[str, Array]) -> Strategy:
    return strategy.using(**arrays)


def _with_copies(
    name: str, role: Role, params: dict[str, Parameter], definition: Definition, files: Files
) -> Strategy:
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


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, with_files: bool, run: str) -> None:
        super().__init__(file)
        self._with_files, self._run = with_files, run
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
            return str(plugin.path.absolute()), tuple(plugin.sources.values()), self._run
        named = (
            (file.relative_to(plugin.folder).as_posix(), content)
            for file, content in plugin_files(strategy).items()
        )
        start = "." if plugin.path.is_dir() else plugin.path.resolve().name
        return _Parcel(start, tuple(sorted(named)))

    def _invitation(self, bot: Bot) -> tuple[object, ...]:
        if not self._with_files:
            return self._run, bot.command, bot.timeout, None
        command, files = bot.command.packed()
        contents = tuple((place, self._read(file)) for place, file in files.items())
        return self._run, command, bot.timeout, contents

    def reducer_override(self, value: object) -> object:
        if isinstance(value, Path):  # Linux cannot make a `WindowsPath`, nor Windows the other kind
            return Path, (value.as_posix(),)
        if isinstance(value, Bot):
            return _guest, self._invitation(value)
        if not isinstance(value, Strategy):
            return super().reducer_override(value)
        plugin = value.plugin
        if plugin is None:
            if files := self._files(value.params):
                return _with_copies, (value.name, value.role, value.params, value.definition, files)
            return super().reducer_override(value)
        if original := value.definition.original:
            return _with_arrays, (replace(value, definition=original), value.definition.arrays)
        index = [own.definition for own in plugin.strategies].index(value.definition)
        # A worker has its own copy of the files that the shipped strategies name.
        params = changed_parameters(value) if plugin is shipped_plugin() else value.params
        origin = self._origin(value, plugin)
        return _revive, (origin, index, value.name, params, self._files(params))


def pack_for_worker(work: object, with_files: bool, run: str) -> bytes:
    """Pickle anything that holds strategies. A worker without our disk needs `with_files`.

    A worker loads a plug-in once for each `run`.
    """
    file = io.BytesIO()
    _Packer(file, with_files, run).dump(work)
    return file.getvalue()
