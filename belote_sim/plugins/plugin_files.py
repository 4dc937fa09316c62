"""The user's files that a run depends on: what it checks, copies, and sends to a cluster."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from belote_sim.errors import InputError, StrategyError
from belote_sim.plugins.definition import Strategy, files_of, refuse_a_folder
from belote_sim.plugins.loading import Plugin, own_traceback
from belote_sim.plugins.observing import Opened, digest_of, digests_of, listen
from belote_sim.plugins.setup import set_up

MAX_MEGABYTES = 500  # of copies

_log = logging.getLogger("belote_sim")


def named_files(strategy: Strategy) -> list[Path]:
    """Those that its parameters name, and those that it declares, with a folder's in its place."""
    files = files_of(strategy)
    for path in strategy.definition.files:
        within = (file for file in sorted(path.rglob("*")) if "__pycache__" not in file.parts)
        files += filter(Path.is_file, within) if path.is_dir() else [path]
    return files


def prepare(strategy: Strategy) -> Opened:
    """Run its set-up. Gives the files that it names, and those that the set-up opened."""
    for name, value in strategy.params.items():
        if isinstance(value, Path):
            refuse_a_folder(strategy, name, value)
    named = named_files(strategy)
    for file in named:
        if not file.is_file():
            raise InputError(f"The {strategy.role} {strategy.name} needs the missing file {file}.")
    opened = digests_of(named)
    if strategy.definition.setup:
        listen()
        try:
            opened |= set_up(strategy.definition.setup, strategy.params).opened
        except Exception as error:
            raise StrategyError(f"Setting up {strategy} failed:\n{own_traceback(error)}") from error
    return opened


def smallest_that_fit(files: Iterable[Path], done: str, room: int) -> list[Path]:
    """Those that take at most so many bytes together. `done` is what the others will not be."""
    fitting = []
    for size, file in sorted((file.stat().st_size, file) for file in files):
        room -= size
        if room >= 0:
            fitting.append(file)
        else:
            _log.warning("%s is not %s: the limit is %s MB in all.", file, done, MAX_MEGABYTES)
    return fitting


class PluginFiles:
    """Each file that has been read, by its name in a saved run.

    That is its place among the run's `copies` if it lies beside a plug-in, and else its full path.
    """

    def __init__(self, plugins: Sequence[Plugin], strategies: Iterable[Strategy]) -> None:
        self._plugins = list({plugin.spelled: plugin for plugin in plugins}.values())
        self._written: set[str] = set()
        self.digests: dict[str, str] = {}
        self.copies: dict[str, bytes] = {}
        for plugin in plugins:
            self.add(digests_of(plugin.sources) | plugin.opened, plugin)
        for strategy in strategies:
            self.add(prepare(strategy), strategy.plugin)
        self._at_the_start = dict(self.digests)

    def _names_of(self, file: Path) -> list[str]:
        file = file.parent.resolve() / file.name
        beside = [
            f"plugins/{number}/{file.relative_to(plugin.folder).as_posix()}"
            for number, plugin in enumerate(self._plugins, 1)
            if file.is_relative_to(plugin.folder)
        ]
        return beside or [str(file)]

    def _path_of(self, name: str) -> Path:
        if not name.startswith("plugins/"):
            return Path(name)
        _, number, within = name.split("/", 2)
        return self._plugins[int(number) - 1].folder / within

    def paths(self) -> set[Path]:
        return set(map(self._path_of, self.digests))

    def add(self, opened: Opened, reader: Plugin | None = None) -> None:
        """Refuses a file that is not as it was. What a strategy writes to is no part of it."""
        if reader:
            reader.opened = opened | reader.opened
        for file, digest in opened.items():
            for name in self._names_of(file):
                if digest is None:
                    self._written.add(name)
                    self.digests.pop(name, None)
                    self.copies.pop(name, None)
                elif name not in self._written:
                    self._add(name, file, digest)

    def _add(self, name: str, file: Path, digest: str) -> None:
        known = self.digests.get(name) or digest_of(file)
        if known is None:  # only a worker has it
            return
        if known != digest:
            raise StrategyError(
                f"A strategy read two versions of {file}: it changed during the run, or a worker "
                "has another. Play from a copy that stays as it is."
            )
        if name not in self.digests:
            self.digests[name] = digest
            if name.startswith("plugins/") and "/." not in name:  # a hidden file may hold a secret
                room = MAX_MEGABYTES * 10**6 - sum(map(len, self.copies.values()))
                if smallest_that_fit([file], "copied into the run", room):
                    self.copies[name] = file.read_bytes()

    def changed_since(self, earlier: Mapping[str, str]) -> Path | None:
        """The first of the files that an earlier run read which has other contents now."""
        for name, digest in self._without_those_moved(earlier).items():
            now = self.digests.get(name) or digest_of(self._path_of(name))
            if now not in (None, digest) and name not in self._written:
                return self._path_of(name)
        return None

    def are_those_of(self, earlier: Mapping[str, str]) -> bool:
        """Whether an earlier run read all that this one starts from, and nothing that has gone."""
        paths = map(self._path_of, self._without_those_moved(earlier))
        has_no_new_ones = set(self._at_the_start.values()) <= set(earlier.values())
        return has_no_new_ones and all(map(digest_of, paths))

    def take_over(self, earlier: Mapping[str, str]) -> None:
        """This run goes on from one that read these."""
        self.add(digests_of(map(self._path_of, self._without_those_moved(earlier))))

    def _without_those_moved(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """Leaves out a file that is now read from another place, and one of no plug-in here."""
        now = set(self.digests.values())
        places = tuple(f"plugins/{number + 1}/" for number in range(len(self._plugins)))
        return {
            name: digest
            for name, digest in earlier.items()
            if name in self.digests or digest not in now
            if name.startswith(places) or not name.startswith("plugins/")
        }
