"""A result as words, tables and figures, before it is given a medium. All text is plain."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TYPE_CHECKING, Protocol, TypeVar

from belote_sim.language import language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T")


@dataclass
class Grid:
    """A table to be read. The first `labels` columns are words, and the rest figures.

    The cells in `strong`, each given by its row and column, stand out. So do the `best` rows.
    """

    title: str
    reading: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    in_terminal: bool = True
    strong: Collection[tuple[int, int]] = ()
    best: Collection[int] = ()

    def __post_init__(self) -> None:
        self.labels = min(self.labels, len(self.header))

    def styled(self, plain: Callable[[str], T], bold: Callable[[T], T]) -> list[list[T]]:
        """The rows in a medium, which has its own way to write a cell and to make it stand out."""

        def cell(line: int, column: int, words: str) -> T:
            stands_out = words and (line in self.best or (line, column) in self.strong)
            return bold(plain(words)) if stands_out else plain(words)

        return [[cell(line, *at) for at in enumerate(row)] for line, row in enumerate(self.rows)]


@dataclass
class Figure:
    """`name` is what `Result.plot` takes. `plot` is called only if the figure is wanted."""

    name: str
    title: str
    reading: str
    plot: Callable[[Axes], None]
    in_report: bool = True  # if not, only `Result.plot` draws it
    conditions: str = ""  # drawn under the title, since a figure is often shown alone
    lang: str = field(default_factory=language)  # that of its page, which `plot` must speak


@dataclass
class Bars:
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


@dataclass
class CardTable:
    """Four seats around a table. Each seat, and the centre, has a heading and then a few lines."""

    title: str
    reading: str
    north: list[str]
    east: list[str]
    south: list[str]
    west: list[str]
    centre: list[str]

    @property
    def lines(self) -> list[str]:
        """As drawn in a fixed-width face."""
        middle = zip_longest(self.west, self.centre, self.east, fillvalue="")
        rows = [
            *(("", line, "") for line in [*self.north, ""]),
            *middle,
            *(("", line, "") for line in ["", *self.south]),
        ]
        left, inner = (3 + max(map(len, part), default=0) for part in (self.west, self.centre))
        return [f"{west:<{left}}{centre:<{inner}}{east}".rstrip() for west, centre, east in rows]


Exhibit = Grid | Figure | Bars | Listing | CardTable


class Entrant(Protocol):
    """A team, as a page introduces it."""

    @property
    def team(self) -> str: ...

    @property
    def sees_all_cards(self) -> bool: ...

    def seated(self) -> str: ...

    def in_full(self) -> str: ...


@dataclass(kw_only=True)
class Page:
    """`finding` is the answer in a sentence, and `size` says how much was played.

    Each of the `teams` has a label; one that is only a number is not announced at the top.
    `attachments` are further files of a saved run, by name.
    """

    title: str
    finding: str
    size: str
    exhibits: Sequence[Exhibit]
    teams: Sequence[tuple[str, Entrant]] = ()
    notes: list[str] = field(default_factory=list)
    notes_in_terminal: list[str] = field(default_factory=list)
    attachments: dict[str, str] = field(default_factory=dict)
    finding_leads: bool = False  # in a terminal too, where it otherwise follows the tables


@dataclass
class Overview:
    """Several parts of an experiment side by side, and what they say together."""

    finding: str
    exhibits: Sequence[Exhibit]
