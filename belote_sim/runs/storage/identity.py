"""What tells one run from another."""

import hashlib
import json
from collections.abc import Iterator

from belote_sim.fields import JsonObject
from belote_sim.game.rules import CLASSIC
from belote_sim.plugins.catalogue import Catalogue, bot_of
from belote_sim.plugins.definition import Strategy
from belote_sim.plugins.observing import digest_of
from belote_sim.plugins.plugin_files import named_files

Manifest = JsonObject  # as `run.json` holds it


def digest(content: object) -> str:
    """The hash of a JSON value, however its file was laid out."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def described(strategy: Strategy, catalogue: Catalogue) -> Manifest:
    """A strategy's entry in a manifest. Its hash is of its plug-in's source and the files it names.

    What else it reads, and how it plays, is in the checkpoint.
    """
    known = catalogue.strategies[strategy.role].get(strategy.name)
    files = named_files(strategy)
    if bot := bot_of(strategy):
        origin = "bot"
    elif strategy.plugin and strategy.plugin in catalogue.plugins:
        origin, files = "plugin", [*strategy.plugin.sources, *files]
    else:
        origin = "installed" if known and known.definition is strategy.definition else "python"
    return {
        "role": strategy.role,
        "name": strategy.name,
        "origin": origin,
        "hash": bot.command.digest() if bot else digest(list(map(digest_of, files))),
    }


def parts_of(manifest: Manifest) -> list[Manifest]:
    return manifest.get("parts", [manifest])


def settings_of(part: Manifest) -> dict[str, object]:
    """What a figure depends on, besides the strategies and the size, by a name for messages."""
    apart = part["size"], "rules", "extended"
    arguments = {name: value for name, value in part["arguments"].items() if name not in apart}
    return {
        "command": part["command"],
        "seed": part["seed"],
        **{f"rule {option}": value for option, value in part["rules"].items()},
        **arguments,
        "input (the file that it read)": part["inputs"],
        "keep_deals": part["keep_deals"],
        "engine version": part["engine"],
    }


def hashes_by_name(part: Manifest) -> dict[str, object]:
    """A name has several hashes if its parameters name several files."""
    hashes: dict[str, list[str]] = {}
    for entry in part["strategies"]:
        name = f"{entry['role']} {entry['name']} (its source or data)"
        hashes.setdefault(name, []).append(entry["hash"])
    return dict(hashes)


def _classic_rules() -> dict[str, object]:
    return {f"rule {option}": value for option, value in CLASSIC.items()}


def _identity(part: Manifest) -> dict[str, object]:
    """The settings and hashes that identify a part.

    Classic rules and unused arguments are left out, so that a new option changes no saved run's id.
    """
    classic = _classic_rules()

    def counts(name: str, value: object) -> bool:
        if name in classic:
            return value != classic[name]
        return not (value is None or value is False or value in ([], ()))

    settings = {name: value for name, value in settings_of(part).items() if counts(name, value)}
    return settings | hashes_by_name(part)


def run_id(manifest: Manifest) -> str:
    return digest([_identity(part) for part in parts_of(manifest)])


def differences(stored: Manifest, wanted: Manifest) -> Iterator[str]:
    """Why the wanted run cannot go on from the stored one."""
    old_parts, new_parts = parts_of(stored), parts_of(wanted)
    if len(old_parts) != len(new_parts):
        yield f"it has {len(old_parts)} parts, not {len(new_parts)}"
    for old, new in zip(old_parts, new_parts, strict=False):
        before, after = _identity(old), _identity(new)
        was, now = (_classic_rules() | settings_of(part) for part in (old, new))
        for name in settings_of(old) | settings_of(new) | before | after:
            if before.get(name) == after.get(name):
                continue
            if name.endswith(")"):  # a hash, which would tell the reader nothing
                yield f"its {name} has changed"
            else:
                yield f"its {name} was {was.get(name, 'not given')}, not {now.get(name)}"


def shortfalls(answers: list[tuple[Manifest, Manifest]], wanted: Manifest) -> Iterator[str]:
    """Why the wanted run would be less than a finished one, which may have stopped early."""
    for (old, found), new in zip(answers, parts_of(wanted), strict=False):
        size = old["size"]
        played = found[size] if found.get("stopped_early") else old["arguments"].get(size, 0)
        if new["arguments"].get(size, 0) < played:
            yield f"it is finished with more {size} than that: {played:,}"
