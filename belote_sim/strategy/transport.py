"""Sends strategies to other processes: a plug-in as its files, never as compiled code."""

import hashlib
import io
import os
import pickle
import tempfile
import threading
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cloudpickle

from belote_sim.errors import InputError, StrategyError
from belote_sim.strategy.catalogue import shipped_plugin
from belote_sim.strategy.definition import Parameter, Strategy, files_of
from belote_sim.strategy.plugins import Plugin, load_plugin, own_traceback
from belote_sim.strategy.setup import read_by

_lock = threading.Lock()


def data_files(strategy: Strategy) -> list[Path]:
    """The files that its parameters name, and those beside it that it reads to load and set up."""
    for file in files_of(strategy):
        if not file.is_file():
            raise InputError(f"The {strategy.role} {strategy.name} needs the missing file {file}.")
    plugin = strategy.plugin
    read: list[Path] = []
    if strategy.definition.setup:
        try:
            read = read_by(strategy.definition.setup, strategy.params)
        except Exception as error:
            raise StrategyError(f"Setting up {strategy} failed:\n{own_traceback(error)}") from error
    if plugin is None or plugin is shipped_plugin():
        return files_of(strategy)
    return list(dict.fromkeys([*files_of(strategy), *plugin.data, *filter(plugin.owns, read)]))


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
            (folder / name).write_bytes(content)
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


def _revive(
    origin: _Origin,
    index: int,
    name: str,
    params: dict[str, Parameter],
    files: dict[str, tuple[str, bytes]],
) -> Strategy:
    with _lock:
        if origin is None:
            plugin = shipped_plugin()
        else:
            plugin = _opened(origin) if isinstance(origin, _Parcel) else _reloaded(*origin)
        copies = {key: _unpacked((file,)) / file[0] for key, file in files.items()}
    return replace(plugin.strategies[index], name=name, params=params | copies)


class _Packer(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, with_files: bool, run: str) -> None:
        super().__init__(file)
        self._with_files, self._run = with_files, run
        self._contents: dict[Path, bytes] = {}

    def _read(self, path: Path) -> bytes:
        if path not in self._contents:  # the same object, so that it is pickled once
            self._contents[path] = path.read_bytes()
        return self._contents[path]

    def reducer_override(self, value: object) -> object:
        if not isinstance(value, Strategy) or value.plugin is None:
            return super().reducer_override(value)
        plugin = value.plugin
        index = [own.definition for own in plugin.strategies].index(value.definition)
        origin: _Origin = None
        files = {}
        if plugin is not shipped_plugin() and not self._with_files:
            origin = str(plugin.path.absolute()), tuple(plugin.sources.values()), self._run
        elif plugin is not shipped_plugin():
            beside = {
                p: self._read(p) for p in filter(plugin.owns, data_files(value))
            } | plugin.sources
            named = ((os.path.relpath(p, plugin.folder), content) for p, content in beside.items())
            start = "." if plugin.path.is_dir() else plugin.path.resolve().name
            origin = _Parcel(start, tuple(sorted(named)))
            files = {
                k: (v.name, self._read(v)) for k, v in value.params.items() if isinstance(v, Path)
            }
        return _revive, (origin, index, value.name, value.params, files)


def pack_for_worker(work: object, with_files: bool, run: str) -> bytes:
    """Pickle anything that holds strategies. A worker without our disk needs `with_files`.

    A worker loads a plug-in once for each `run`.
    """
    file = io.BytesIO()
    _Packer(file, with_files, run).dump(work)
    return file.getvalue()
