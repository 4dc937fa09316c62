"""All that a finished run holds, as plain values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from belote_sim.fields import JsonObject

if TYPE_CHECKING:
    from pyarrow import Table


class Kept(Protocol):
    def pieces(self) -> Iterator[Table]:
        """The kept deals, in order."""


@dataclass(frozen=True)
class Run:
    manifest: JsonObject
    summary: JsonObject  # what `--json` prints
    tables: dict[str, list[JsonObject]]
    sources: dict[str, bytes] = field(default_factory=dict)  # plug-ins, by their saved paths
    kept: Kept | None = None
