"""Lets a run that release 0.1.0 saved go on. It knew strategies and runs by other hashes."""

from collections.abc import Sequence
from pathlib import Path

from belote_sim.plugins.catalogue import shipped_plugin
from belote_sim.plugins.definition import Strategy, files_of
from belote_sim.runs.storage.fingerprint import fingerprint, is_known_by_name, with_plain_line_ends
from belote_sim.runs.storage.first_data import as_first_loaded
from belote_sim.runs.storage.first_hash import first_hash, shows_this_python
from belote_sim.runs.storage.identity import (
    Manifest,
    digest,
    hashes_by_name,
    parts_of,
    settings_of,
)

# Today's kind of hash, of the shipped strategies that may get stronger, as they were in 0.1.0.
_AS_FIRST_SHIPPED = {
    "91c1d1edadecdfa39866856c3f461bc42506eb9183cd6be0ea9198e3467d4d0b",  # learned
    "1f5d306d737673f7c87b4d9d23a224b312749d594b68193bec3eee668afa1376",  # search
    "a29134c276067a6b6f069ed68fb9ca502dca48b6f9a095f37eee61cf165b091d",  # table
}


def first_run_id(stored: Manifest) -> str:
    """The id that 0.1.0 wrote into the checkpoint of this run."""
    return digest([settings_of(part) | hashes_by_name(part) for part in parts_of(stored)])


def is_first_release(stored: Manifest) -> bool:
    entries = (entry for part in parts_of(stored) for entry in part["strategies"])
    return not all("hash_format" in entry for entry in entries)


def upgraded(
    stored: Manifest, wanted: Manifest, folder: Path, strategies: Sequence[Strategy]
) -> Manifest:
    """The stored manifest, with today's hash for each strategy that is sure to be unchanged."""
    if not is_first_release(stored):
        return stored
    old_parts = parts_of(stored)
    # The old hash is exact, but only on the version of Python that made it. On another, the
    # copies of the plug-ins stand in for it.
    is_exact = shows_this_python(each["hash"] for part in old_parts for each in part["strategies"])
    copies = None if is_exact else _copies(stored, folder)

    def upgraded_part(old: Manifest, new: Manifest) -> Manifest:
        entries = []
        for then in old["strategies"]:
            same = (now for now in new["strategies"] if is_same(then, now))
            entries.append(next(same, then))
        return old | {"strategies": entries}

    def is_same(then: Manifest, now: Manifest) -> bool:
        if any(then.get(key) != now[key] for key in ("role", "name", "origin")):
            return False
        if not strategies:  # a result that is saved again has none
            return then["hash"] == now["hash"]
        named = (s for s in strategies if (s.role, s.name) == (now["role"], now["name"]))
        files = {tuple(files_of(each)): each for each in named}
        # Strategies of one name differ only if their parameters name other files.
        meant = [each for each in files.values() if len(files) == 1 or _has_hash(each, now)]
        return any(_is_unchanged(each, then, now, copies) for each in meant)

    parts = [upgraded_part(*pair) for pair in zip(old_parts, parts_of(wanted), strict=False)]
    return stored | {"parts": parts + old_parts[len(parts) :]}


def _sources(strategy: Strategy, entry: Manifest) -> dict[Path, bytes]:
    return strategy.plugin.sources if strategy.plugin and entry["origin"] == "plugin" else {}


def _has_hash(strategy: Strategy, entry: Manifest) -> bool:
    return fingerprint(strategy, _sources(strategy, entry).values()) == entry["hash"]


def _copies(stored: Manifest, folder: Path) -> list[dict[str, bytes]]:
    """The files of each plug-in, as the run kept them."""
    plugins: dict[str, dict[str, bytes]] = {}
    for name in stored.get("files", []):
        if name.startswith("plugins/") and (folder / name).is_file():
            _, number, within = name.split("/", 2)
            content = with_plain_line_ends((folder / name).read_bytes())
            plugins.setdefault(number, {})[within] = content
    return list(plugins.values())


def _is_unchanged(
    strategy: Strategy, then: Manifest, now: Manifest, copies: list[dict[str, bytes]] | None
) -> bool:
    if is_known_by_name(strategy) or now["hash"] in _AS_FIRST_SHIPPED:
        return True
    if strategy.plugin is shipped_plugin():
        return False
    sources = _sources(strategy, now)
    loaded, data = as_first_loaded(strategy)
    if any(first_hash(each, sources.values(), data) == then["hash"] for each in (loaded, strategy)):
        return True
    if data or not (copies and sources and strategy.plugin):  # a run kept no copies of data
        return False
    folder = strategy.plugin.folder
    names = (file.relative_to(folder).as_posix() for file in sources)
    return dict(zip(names, map(with_plain_line_ends, sources.values()), strict=True)) in copies
