"""What tells one run from another."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from belote_sim.storage.first_release import Reach
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.strategy.definition import Strategy
from belote_sim.strategy.transport import data_files

Manifest = dict[str, Any]


def digest(content: Any) -> str:
    """Of a JSON value, however its file was laid out."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def described(strategy: Strategy, catalogue: Catalogue) -> dict[str, Any]:
    content = hashlib.sha256(Reach(strategy.definition.function).digest.encode())
    defaults = {k: v for k, v in strategy.definition.defaults.items() if not isinstance(v, Path)}
    content.update(repr((defaults, strategy.definition.compiled)).encode())
    for name, array in (strategy.definition.arrays | strategy.definition.scratch).items():
        content.update(f"{name} {array.dtype} {array.shape}".encode() + array.tobytes())
    if strategy.plugin and strategy.plugin in catalogue.plugins:
        content.update(b"".join(strategy.plugin.sources.values()))
    for file in data_files(strategy):
        with file.open("rb") as stream:
            content.update(hashlib.file_digest(stream, "sha256").digest())
    known = catalogue.strategies[strategy.role].get(strategy.name)
    named = known is not None and known.definition == strategy.definition
    origin = (
        "plugin" if strategy.plugin in catalogue.plugins else "installed" if named else "python"
    )
    return {
        "role": strategy.role,
        "name": strategy.name,
        "origin": origin,
        "hash": content.hexdigest(),
    }


def parts_of(manifest: Manifest) -> list[Manifest]:
    return manifest.get("parts", [manifest])


def _identity(part: Manifest) -> dict[str, Any]:
    """All that a figure depends on, but for the size of the run, by a name for messages."""
    arguments = {k: v for k, v in part["arguments"].items() if k not in (part["size"], "rules")}
    return {
        "command": part["command"],
        "seed": part["seed"],
        **{f"rule {option}": value for option, value in part["rules"].items()},
        **arguments,
        "input (the file that it read)": part["inputs"],
        "keep_deals": part["keep_deals"],
        **{
            f"{s['role']} {s['name']} (its source or data)": [
                other["hash"]
                for other in part["strategies"]
                if (other["role"], other["name"]) == (s["role"], s["name"])
            ]
            for s in part["strategies"]
        },
        "engine version": part["engine"],
    }


def run_id(manifest: Manifest) -> str:
    return digest([_identity(part) for part in parts_of(manifest)])


def differences(stored: Manifest, wanted: Manifest) -> Iterator[str]:
    """Why the wanted run cannot go on from the stored one."""
    old_parts, new_parts = parts_of(stored), parts_of(wanted)
    if len(old_parts) != len(new_parts):
        yield f"it has {len(old_parts)} parts, not {len(new_parts)}"
    for old, new in zip(old_parts, new_parts, strict=False):
        before, after = _identity(old), _identity(new)
        for name in before:
            if before[name] != after.get(name):
                hashed = name.endswith(")")
                change = "has changed" if hashed else f"was {before[name]}, not {after.get(name)}"
                yield f"its {name} {change}"
        size = old["size"]
        if "checksums" in stored and new["arguments"].get(size, 0) < old["arguments"].get(size, 0):
            yield f"it is finished with more {size} than that: {old['arguments'][size]:,}"
