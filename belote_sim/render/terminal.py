"""Pages as terminal text. Users' words go in as `Text`, so that they are never read as markup."""

import io
from collections.abc import Iterator
from typing import IO

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from belote_sim.render.document import Document, Part
from belote_sim.render.page import Figure, Histogram, Table
from belote_sim.render.text import printable

_BAR = 22
_WIDTH_WITHOUT_TERMINAL = 100


def console_for(file: IO[str]) -> Console:
    width = None if file.isatty() else _WIDTH_WITHOUT_TERMINAL
    return Console(file=file, width=width, highlight=False, markup=False, emoji=False)


def plain(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style)


def as_text(document: Document) -> str:
    file = io.StringIO()
    show(document, file)
    return file.getvalue().rstrip()


def show(document: Document, file: IO[str]) -> None:
    console = console_for(file)
    items: list[RenderableType] = []
    if document.title:
        items.append(plain(document.title, "bold underline"))
    items += [plain(warning, "bold yellow") for warning in document.warnings]
    for part in document.parts:
        if len(document.parts) > 1:
            items += ["", plain(part.title, "bold underline")]
        items += _part(part)
    with console.capture() as captured:
        for item in items:
            console.print(item, soft_wrap=isinstance(item, Text) and not console.is_terminal)
    file.write("".join(line.rstrip() + "\n" for line in captured.get().splitlines()))


def _part(part: Part) -> Iterator[RenderableType]:
    for label, team in part.page.teams:
        if not label.isdigit():
            yield plain(f"{label}: {team['team']}")
    yield plain(part.setting, "dim")
    for block in part.page.blocks:
        if isinstance(block, Figure) or (isinstance(block, Table) and not block.in_terminal):
            continue
        yield from (Text(), plain(block.title, "bold"))
        if isinstance(block, Histogram):
            yield _bars(block)
        else:
            yield grid(block) if isinstance(block, Table) else plain("\n".join(block.lines))
            yield plain(block.reading, "dim")
    yield from (Text(), plain(part.page.finding, "bold"), *map(plain, part.page.notes))


def grid(table: Table) -> Grid:
    result = Grid(
        box=box.SIMPLE_HEAD, show_edge=False, show_header=any(table.header), padding=(0, 0, 0, 1)
    )
    for index, heading in enumerate(table.header):
        justify = "left" if index < table.labels else "right"
        result.add_column(plain(heading), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in table.rows:
        result.add_row(*map(plain, row))
    return result


def _bars(histogram: Histogram) -> Grid:
    longest = max(max(shares) for shares in histogram.series.values()) or 1
    header, columns = [""], [histogram.labels]
    for name, shares in histogram.series.items():
        header.append(name)
        columns.append([f"{100 * s:5.1f} % " + "█" * round(_BAR * s / longest) for s in shares])
    rows = [list(row) for row in zip(*columns, strict=True)]
    return grid(Table("", "", header, rows, labels=len(header)))
