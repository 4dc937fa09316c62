"""Lets a run that release 0.1.0 saved go on. It knew strategies and runs by other hashes."""

from collections.abc import Mapping
from pathlib import Path

from belote_sim.storage.fingerprint import with_plain_line_ends
from belote_sim.storage.first_hash import shows_this_python
from belote_sim.storage.identity import (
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


def upgraded(
    stored: Manifest, wanted: Manifest, folder: Path, sources: Mapping[str, bytes]
) -> Manifest:
    """The stored manifest, with today's hash for each strategy that is sure to be unchanged."""
    strategies = [entry for part in parts_of(stored) for entry in part["strategies"]]
    if all("hash_format" in entry for entry in strategies):
        return stored
    # The old hash is exact, but only on the version of Python that made it. On another, the
    # copies of the plug-ins stand in for it.
    plugins = {name: with_plain_line_ends(source) for name, source in sources.items()}
    is_exact = shows_this_python(entry["hash"] for entry in strategies)
    copies_agree = not is_exact and _copies(stored, folder) == plugins

    def upgraded_part(old: Manifest, new: Manifest) -> Manifest:
        entries = []
        for entry in old["strategies"]:
            same = (now for now in new["strategies"] if _is_same(entry, now, copies_agree))
            entries.append(next(same, entry))
        return old | {"strategies": entries}

    old_parts = parts_of(stored)
    parts = [upgraded_part(*pair) for pair in zip(old_parts, parts_of(wanted), strict=False)]
    return stored | {"parts": parts + old_parts[len(parts) :]}


def _copies(stored: Manifest, folder: Path) -> dict[str, bytes] | None:
    """The plug-ins' files as the run kept them."""
    names = [name for name in stored.get("files", []) if name.startswith("plugins/")]
    try:
        return {name: with_plain_line_ends((folder / name).read_bytes()) for name in names}
    except OSError:
        return None


def _is_same(then: Manifest, now: Manifest, copies_agree: bool) -> bool:
    if any(then.get(key) != now[key] for key in ("role", "name", "origin")):
        return False
    if now.get("known_by") == "name" or now["hash"] in _AS_FIRST_SHIPPED:
        return True
    if then["hash"] == now.get("first_hash"):
        return True
    # A run kept copies of sources, but none of data.
    return then["origin"] == "plugin" and copies_agree and now.get("known_by") == "source"
