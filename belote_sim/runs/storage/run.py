"""All that a finished run holds, as plain values."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from belote_sim.fields import JsonObject
from belote_sim.runs.storage.kept import Kept


@dataclass(frozen=True)
class Run:
    manifest: JsonObject
    summary: JsonObject  # what `--json` prints
    tables: dict[str, list[JsonObject]]
    sources: dict[str, bytes] = field(default_factory=dict)  # plug-ins, by their saved paths
    kept: Kept | None = None
    implied: JsonObject = field(default_factory=dict)  # keys that a migration has worked out


def other_figures(then: JsonObject, now: JsonObject) -> Iterator[str]:
    """Where a later summary does not give the value of an earlier one's estimate.

    Intervals, verdicts and words are left out, since a release may draw them better from the
    same play.
    """
    found = dict(_figures(now))
    for name, old in _figures(then):
        if name not in found:
            yield f"it has no {name}"
        elif not math.isclose(old, found[name], rel_tol=1e-9, abs_tol=1e-9):
            yield f"its {name} is {found[name]:g}, not {old:g}"


def _figures(content: object, path: str = "") -> Iterator[tuple[str, float]]:
    match content:
        case {"value": int(value) | float(value)}:
            yield path.lstrip("."), value
        case dict():
            for key, item in content.items():
                yield from _figures(item, f"{path}.{key}")
        case list():
            for index, item in enumerate(content):
                yield from _figures(item, f"{path}[{index}]")
