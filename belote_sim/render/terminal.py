"""Pages as terminal text. Users' words go in as `Text`, so that they are never read as markup."""

import io
from collections.abc import Iterator, Sequence
from typing import IO

from rich import box
from rich import table as rich_table
from rich.console import Console, JustifyMethod, RenderableType
from rich.text import Text

from belote_sim.language import speaking
from belote_sim.render.document import Document, Section
from belote_sim.render.page import Bars, CardTable, Exhibit, Grid, Listing
from belote_sim.render.text import RED_CARD, printable

_LONGEST_BAR = 22
_WIDTH_WITHOUT_TERMINAL = 100


def as_text(document: Document) -> str:
    file = io.StringIO()
    show(document, file)
    return file.getvalue().rstrip()


def show(document: Document, file: IO[str]) -> None:
    width = None if file.isatty() else _WIDTH_WITHOUT_TERMINAL
    console = Console(file=file, width=width, highlight=False, markup=False, emoji=False)
    with speaking(document.lang), console.capture() as captured:
        for item in _document(document):
            console.print(item, soft_wrap=isinstance(item, Text) and not console.is_terminal)
    file.write("".join(line.rstrip() + "\n" for line in captured.get().splitlines()))


def _plain(words: str, style: str = "") -> Text:
    text = Text(printable(words), style=style)
    text.highlight_regex(RED_CARD.pattern, "red")
    return text


def _document(document: Document) -> Iterator[RenderableType]:
    if document.title:
        yield _plain(document.title, "bold underline")
    for warning in document.warnings:
        yield _plain(warning, "bold yellow")
    for section in document.sections:
        if len(document.sections) > 1:
            yield from (Text(), _plain(section.title, "bold underline"))
        yield from _section(section)
    for overview in document.overviews:
        yield from _exhibits(overview.exhibits)
        yield from (Text(), _plain(overview.finding, "bold"))


def _section(section: Section) -> Iterator[RenderableType]:
    page, (*teams, setting) = section.page, section.introduction
    yield from (*map(_plain, teams), _plain(setting, "dim"))
    finding = _plain(page.finding, "bold")
    if page.finding_leads:
        yield from (Text(), finding, *_exhibits(page.exhibits), Text())
    else:
        yield from (*_exhibits(page.exhibits), Text(), finding)
    yield from map(_plain, page.notes + page.notes_in_terminal)


def _exhibits(exhibits: Sequence[Exhibit]) -> Iterator[RenderableType]:
    for exhibit in exhibits:
        if body := _body(exhibit):
            yield from (Text(), _plain(exhibit.title, "bold"), *body)


def _body(exhibit: Exhibit) -> list[RenderableType]:
    """Empty for what a terminal does not show."""
    if isinstance(exhibit, Bars):
        return [_bars(exhibit)]
    if isinstance(exhibit, Listing | CardTable):
        return [_plain("\n".join(exhibit.lines)), _plain(exhibit.reading, "dim")]
    if isinstance(exhibit, Grid) and exhibit.in_terminal:
        return [_grid(exhibit), _plain(exhibit.reading, "dim")]
    return []


def _grid(grid: Grid) -> RenderableType:
    drawn = rich_table.Table(
        box=box.SIMPLE_HEAD, show_edge=False, show_header=any(grid.header), padding=(0, 0, 0, 1)
    )
    for index, heading in enumerate(grid.header):
        justify: JustifyMethod = "left" if index < grid.labels else "right"
        drawn.add_column(_plain(heading), justify=justify, overflow="fold")
    for row in grid.styled(_plain, lambda cell: Text.assemble(cell, style="bold")):
        drawn.add_row(*row)
    return drawn


def _bars(bars: Bars) -> RenderableType:
    largest = max(max(shares) for shares in bars.series.values()) or 1

    def bar(share: float) -> str:
        return f"{100 * share:5.1f} % " + "█" * round(_LONGEST_BAR * share / largest)

    columns = [bars.labels, *(list(map(bar, shares)) for shares in bars.series.values())]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return _grid(Grid("", "", ["", *bars.series], rows, labels=len(columns)))
