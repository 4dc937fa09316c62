"""The figures of `compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.result import rows_of
from belote_sim.render import style
from belote_sim.studies.compare.result import SOURCES, CompareResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def sources(result: CompareResult, axes: Axes) -> None:
    rows = rows_of(result, "margin_sources")
    labels = [SOURCES[row.text("source")] for row in rows]
    style.ranked_dots(axes, labels, style.intervals(rows, "margin"), "A's gain (points a deal)")
