"""A result for a paper: its report as a PDF, its figures as vector files, its tables as text."""

from collections.abc import Callable
from pathlib import Path

from belote_sim.errors import unknown
from belote_sim.fields import JsonObject
from belote_sim.language import in_figures
from belote_sim.notation.spelling import spell
from belote_sim.render import latex, markdown
from belote_sim.render.document import Document
from belote_sim.render.page import Grid
from belote_sim.runs.storage.files import output_file
from belote_sim.stats.estimate import amount
from belote_sim.stats.rows import Row, columns_of

_FIGURE_FORMATS = ("svg", "pdf")
_TABLE_FORMATS: dict[str, tuple[str, Callable[[Grid], str]]] = {
    "latex": ("tex", latex.table),
    "markdown": ("md", markdown.table),
}


def write_pdf(document: Document, name: str | Path) -> None:
    from belote_sim.render.pdf import as_pdf

    with output_file(name) as file:
        file.buffer.write(as_pdf(document))


def figure_files(document: Document, kind: str) -> dict[str, bytes]:
    """For a run's folder. It has those that the report leaves out too."""
    from belote_sim.render.drawing import as_image, draw

    if kind not in _FIGURE_FORMATS:
        raise unknown("format of figures", kind, _FIGURE_FORMATS)
    figures = document.figures.items()
    return {f"figures/{name}.{kind}": as_image(draw(figure), kind) for name, figure in figures}


def table_files(document: Document, kind: str) -> dict[str, str]:
    """For a run's folder."""
    if kind not in _TABLE_FORMATS:
        raise unknown("format of tables", kind, _TABLE_FORMATS)
    suffix, written = _TABLE_FORMATS[kind]
    return {f"tables/{name}.{suffix}": written(grid) for name, grid in document.grids.items()}


def grids_named(
    name: str | None, document: Document, tables: dict[str, list[JsonObject]]
) -> list[Grid]:
    """One of the report's tables, or else of the run's. With no name, all of the report's."""
    grids = document.grids
    if name is None:
        return list(grids.values())
    if name in grids:
        return [grids[name]]
    if not tables.get(name):
        raise unknown("table", name, [*grids, *filter(tables.get, tables)])
    return [_grid_of(name, [Row(row) for row in tables[name]])]


def _grid_of(name: str, rows: list[Row]) -> Grid:
    """The three columns of an estimate become one."""
    first = rows[0]
    estimates = {column for column in first if first.keys() >= set(columns_of(column))}
    ends = {end for column in estimates for end in columns_of(column)[1:]}
    columns = [column for column in first if column not in ends]

    def cell(row: Row, column: str) -> str:
        if column in estimates:
            return amount(row.estimate(column))
        if isinstance(value := row[column], float):
            return in_figures(f"{value:.6g}")
        return "" if value is None else spell(value)

    figures = (at for at, column in enumerate(columns) if not isinstance(first[column], str))
    return Grid(
        name.replace("_", " ").capitalize(),
        "Intervals are at 95 %." if estimates else "",
        [column.replace("_", " ") for column in columns],
        [[cell(row, column) for column in columns] for row in rows],
        labels=next(figures, len(columns)),
    )
