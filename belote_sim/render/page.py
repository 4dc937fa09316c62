"""A result as words, tables and figures, before it is given a medium. All text is plain."""

from dataclasses import dataclass, field
from typing import Any

Summary = dict[str, Any]
Tables = dict[str, list[dict[str, Any]]]


@dataclass
class Table:
    """The first `labels` columns are words, and the rest figures."""

    title: str
    reading: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    in_terminal: bool = True


@dataclass
class Figure:
    """`name` is that of the function in `plots` that draws it."""

    name: str
    title: str
    reading: str


@dataclass
class Histogram:
    """Bars of text, for the terminal alone: a share for each label and series."""

    title: str
    labels: list[str]
    series: dict[str, list[float]]


@dataclass
class Listing:
    """Lines to be shown as they are, in a fixed-width face."""

    title: str
    reading: str
    lines: list[str]


Block = Table | Figure | Histogram | Listing


@dataclass
class Page:
    title: str
    finding: str
    teams: list[tuple[str, dict[str, Any]]]
    blocks: list[Block]
    notes: list[str] = field(default_factory=list)

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]
