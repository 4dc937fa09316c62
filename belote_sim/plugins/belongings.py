"""Which files are a plug-in's: those in its folder that its code names.

They are what a saved run hashes and copies, and what a cluster is sent. The rest of the folder,
however busy, is never read.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from belote_sim.errors import InputError
from belote_sim.plugins.loading import Plugin, is_reserved_module
from belote_sim.plugins.mentions import ANYTHING, Mention, Source

MAX_FILES = 2000
MAX_MEGABYTES = 500
_MOST_LOOKED_AT = 50_000  # entries of folders, in a search for the names that fit a pattern
_LONGEST_NAME = 1000
_SETTINGS = (".json", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".txt")
_LARGEST_SETTINGS = 2**16
_FILE_NAME = re.compile(r"(?<![\w./\\-])[\w./\\-]+\.[A-Za-z]\w*")
_EXTENSION = re.compile(r"\.[A-Za-z]\w*$")
_NEVER_INCLUDED = ("__pycache__", "site-packages", "logs", "Thumbs.db", "desktop.ini")
_START_OF_MANIFEST = re.compile(rb'"format": \d+,\s+"version"')


def belongings(plugin: Plugin, texts: Iterable[str] = ()) -> dict[Path, bytes]:
    """Its files, in an order that is the same everywhere. `texts` are values of parameters."""
    key = tuple(texts)
    if key not in plugin.belongings:
        search = _Search(plugin)
        search.add(plugin.sources)
        for text in key:
            search.add(search.named(Mention(text, used_as_path=True), plugin.folder))
        later = sorted(search.all_found() - set(plugin.sources), key=Path.as_posix)
        plugin.belongings[key] = {path: plugin.read(path) for path in (*plugin.sources, *later)}
    return plugin.belongings[key]


def _is_left_out(path: Path) -> bool:
    return path.name.startswith(".") or path.name in _NEVER_INCLUDED or path.suffix == ".log"


def _is_apart(folder: Path) -> bool:
    """Whether it is an environment or a saved run, where only a file named in full counts."""
    with suppress(OSError):
        if (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists():
            return True
        with (folder / "run.json").open("rb") as manifest:
            return bool(_START_OF_MANIFEST.search(manifest.read(100)))
    return False


class _Search:
    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._found: set[Path] = set()
        self._unread: list[Path] = []
        self._bytes = self._looked_at = 0

    def add(self, files: Iterable[Path]) -> None:
        for file in files:
            if file in self._found or not os.access(file, os.R_OK):
                continue
            self._found.add(file)
            self._unread.append(file)
            self._bytes += file.stat().st_size
            if len(self._found) > MAX_FILES or self._bytes > MAX_MEGABYTES * 10**6:
                raise self._too_much(file)

    def _too_much(self, path: Path) -> InputError:
        return InputError(
            f"{self._plugin.path} names too much beside it, such as {path}. A plug-in may have "
            f"{MAX_FILES:,} files and {MAX_MEGABYTES} MB. Give it a folder of its own, and keep "
            "larger data outside it, in a file that a Path parameter names."
        )

    def all_found(self) -> set[Path]:
        """What was added, and whatever that names in turn."""
        while self._unread:
            file = self._unread.pop()
            for mention in self._mentions_in(file):
                self.add(self.named(mention, file.parent))
        return self._found

    def _mentions_in(self, file: Path) -> set[Mention]:
        if file.suffix == ".py" or file in self._plugin.sources:
            source = Source(self._plugin.read(file), file.stem)
            for level, name in source.imports():
                self.add(self._imported(file, level, name))
            if source.lists_its_folder():
                self.add(self._matching(file.parent, [ANYTHING], whole_folders=False))
            return set(source.paths())
        if file.suffix in _SETTINGS and file.stat().st_size <= _LARGEST_SETTINGS:
            names = _FILE_NAME.findall(self._plugin.read(file).decode(errors="replace"))
            return {Mention(name, used_as_path=False) for name in names}
        return set()

    def _imported(self, importer: Path, level: int, name: str) -> Iterator[Path]:
        parts = [part for part in name.split(".") if part.isidentifier()]
        if not level and parts and is_reserved_module(parts[0]):
            return
        place = importer.parents[:level][-1] if level else self._plugin.folder
        if not place.is_relative_to(self._plugin.folder):
            return
        for part in parts:
            yield from filter(os.path.isfile, (place / f"{part}.py", place / part / "__init__.py"))
            place /= part

    def named(self, mention: Mention, beside: Path) -> Iterator[Path]:
        """The files that it names, from a file's own folder, the plug-in's or the working one."""
        text = mention.text.replace("\\", "/")
        if _EXTENSION.fullmatch(text):
            text = ANYTHING + text
        text = text.removeprefix(f"{ANYTHING}/")  # the folder, however the code came by it
        if len(text) > _LONGEST_NAME or not text.isprintable() or not re.search(r"\w", text):
            return
        if ANYTHING in text and not (mention.used_as_path or _EXTENSION.search(text)):
            return
        folder = self._plugin.folder
        for start in dict.fromkeys((beside, folder, Path.cwd())):
            pattern = Path(os.path.normpath(start / text))
            if pattern != folder and pattern.is_relative_to(folder):
                parts = pattern.relative_to(folder).parts
                yield from self._matching(folder, parts, whole_folders=mention.used_as_path)

    def _matching(self, path: Path, parts: Sequence[str], whole_folders: bool) -> Iterator[Path]:
        if not parts and os.path.isfile(path):  # noqa: PTH113  (it never raises)
            yield path
        elif not parts and whole_folders:
            yield from self._matching(path, [ANYTHING], whole_folders)
        elif parts and parts[0] == 2 * ANYTHING:
            yield from self._matching(path, parts[1:], whole_folders)
            yield from self._matching(path, [ANYTHING, *parts], whole_folders)
        elif parts:
            for entry in self._entries(path, parts[0]):
                is_by_chance = ANYTHING in parts[0] and _is_apart(entry)
                if not (_is_left_out(entry) or is_by_chance):
                    yield from self._matching(entry, parts[1:], whole_folders)

    def _entries(self, folder: Path, pattern: str) -> list[Path]:
        if ANYTHING not in pattern:
            return [folder / pattern] if os.path.exists(folder / pattern) else []  # noqa: PTH110
        if folder != self._plugin.folder and _is_apart(folder):
            return []
        entries = []
        with suppress(OSError):
            entries = list(folder.iterdir())
        self._looked_at += len(entries)
        if self._looked_at > _MOST_LOOKED_AT:
            raise self._too_much(folder)
        return [entry for entry in entries if fnmatchcase(entry.name, pattern)]
