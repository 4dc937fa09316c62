"""Loads plug-in files, each time afresh and from source.

A plug-in imports the modules beside it by their plain names. They are private to one load: they
never shadow, and are never shadowed by, another plug-in's or an earlier version's. That takes an
`__import__` of its own, since a function may import a helper long after the load.
"""

import builtins
import importlib.util
import itertools
import linecache
import os
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from belote_sim.errors import InputError, StrategyError
from belote_sim.plugins.definition import Plugin as Plugin
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.observing import PACKAGE, is_own_module, listen, observed
from belote_sim.plugins.observing import bundled as bundled

_loads = itertools.count()


def split_label(text: str | Path) -> tuple[str, Path]:
    """`LABEL=PATH` or `PATH`, as a label (perhaps empty) and a path."""
    label, equals, rest = str(text).partition("=")
    if equals and label.replace("-", "_").isidentifier() and not os.path.exists(text):  # noqa: PTH110
        return label.lower(), Path(rest).expanduser()
    return "", Path(text).expanduser()


def load_plugin(text: str | Path) -> Plugin:
    """Run a file, or each `*.py` file of a folder, and collect the strategies in it."""
    label, path = split_label(text)
    if not os.path.exists(path):  # noqa: PTH110  (it never raises)
        raise InputError(f"Cannot load {path}: there is no such file or folder.")
    files = sorted(path.glob("[!._]*.py")) if path.is_dir() else [path]
    plugin = Plugin(label, path, (path if path.is_dir() else path.resolve().parent).resolve())
    importer = _Importer(plugin)
    found: dict[Strategy, None] = {}
    if not plugin.folder.is_relative_to(bundled("strategies").resolve()):
        listen()
    with observed() as opened:
        for file in files:
            try:
                source = plugin.folder / (file if path.is_dir() else file.resolve()).name
                module = importer.run(file.stem, source)
            except (Exception, SystemExit) as error:
                raise StrategyError(f"Cannot load {file}:\n{own_traceback(error)}") from error
            found |= strategies_among(vars(module).values())
    plugin.sources = dict(importer.sources)
    plugin.opened = opened
    found = {s: None for s in found if not _is_only_imported(s)}
    if not found:
        raise InputError(f"{path} defines no strategy. Mark a function with @bidder or @player.")
    plugin.strategies = [
        replace(s, name=f"{label}.{s.name}" if label else s.name, plugin=plugin) for s in found
    ]
    return plugin


def _is_only_imported(strategy: Strategy) -> bool:
    """Whether another load made it, as it did those of `belote_sim.players`."""
    return strategy.plugin is not None


def strategies_among(values: Iterable[object]) -> dict[Strategy, None]:
    """The strategies, each once and in order, with both roles of a class that has two."""
    strategies = (value for value in values if isinstance(value, Strategy))
    pairs = ((strategy, strategy.definition.other_role) for strategy in strategies)
    return {strategy: None for pair in pairs for strategy in pair if strategy}


def own_traceback(error: BaseException) -> str:
    """An exception with the frames that are in the user's code, and none of ours."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not Path(frame.filename).is_relative_to(PACKAGE) and "<frozen" not in frame.filename
    ]
    lines = traceback.format_list(frames[-8:]) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()


def is_reserved_module(name: str) -> bool:
    """Whether it is the product or in the standard library, which no plug-in's file can shadow."""
    return name == "belote_sim" or name in sys.stdlib_module_names


def _is_the_users(top: str, module: ModuleType) -> bool:
    return not is_reserved_module(top) and is_own_module(module)


class _Importer:
    """An `__import__` for the files of one folder, which finds their neighbours first."""

    def __init__(self, plugin: Plugin) -> None:
        self.sources: dict[Path, bytes] = {}  # in the order in which they ran
        self._folder, self._read, self._imported = plugin.folder, plugin.read, plugin.imported
        self._lock = threading.RLock()  # so that no thread finds a module half run
        self._modules: dict[str, ModuleType] = {}
        self._prefix = f"_belote_plugin_{next(_loads):08}"
        self._builtins = vars(builtins) | {"__import__": self._import}

    def run(self, name: str, path: Path) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        module = self._modules[name] = ModuleType(f"{self._prefix}.{name}")
        is_package = path.is_dir()
        file = path / "__init__.py" if is_package else path
        package = name if is_package else name.rpartition(".")[0]
        vars(module).update(__file__=str(file), __builtins__=self._builtins, __package__=package)
        sys.modules[module.__name__] = module  # dataclasses and pickle look a class up there
        if file.exists():
            source = self.sources[file] = self._read(file)
            linecache.cache.pop(str(file), None)
            exec(compile(source, str(file), "exec", dont_inherit=True), vars(module))
        return module

    def _find(self, name: str) -> Path | None:
        base = self._folder.joinpath(*name.split("."))
        if (base / "__init__.py").is_file():
            return base
        if base.with_suffix(".py").is_file():
            return base.with_suffix(".py")
        # As in Python, a bare folder is a package only if nothing installed has its name.
        bare = base.is_dir() and ("." in name or importlib.util.find_spec(name) is None)
        return base if bare else None

    def _neighbour(self, name: str) -> ModuleType:
        if not name:
            return self._modules.setdefault("", ModuleType(self._prefix))
        parent, _, last = name.rpartition(".")
        package, path = self._neighbour(parent), self._find(name)
        if path is None:
            raise ModuleNotFoundError(f"No module named {name!r}")
        first_time = name not in self._modules
        module = self.run(name, path)
        if first_time or not hasattr(package, last):
            setattr(package, last, module)
        return module

    def _import(
        self,
        name: str,
        scope: Mapping[str, object] | None = None,
        _: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level:
            parts = str((scope or {})["__package__"]).split(".")
            name = ".".join(filter(None, [*parts[: len(parts) - level + 1], name]))
        elif is_reserved_module(top) or not self._find(top):
            found = builtins.__import__(name, scope, None, fromlist, 0)
            for each in (found, sys.modules.get(name)):
                if each and each not in self._imported and _is_the_users(top, each):
                    self._imported.append(each)
            return found
        with self._lock:
            module = self._neighbour(name)
            for member in fromlist or ():
                inner = f"{name}.{member}".lstrip(".")
                if not hasattr(module, member) and member != "*" and self._find(inner):
                    self._neighbour(inner)
            return module if fromlist else self._neighbour(top)
