"""The figures of `compare`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from belote_sim.commands.result import table_rows
from belote_sim.render import style
from belote_sim.studies.compare.result import SOURCES, CompareResult
from belote_sim.studies.shared.presentation.plots import margin_axis
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def sources(result: CompareResult, axes: Axes) -> None:
    rows = table_rows(result, "margin_sources")
    rows = [row for row in rows if row["margin"]] or rows
    labels = [SOURCES[row.text("source")] for row in rows]
    style.ranked_dots(axes, labels, style.intervals(rows, "margin"), margin_axis(result))


def side_by_side(parts: Sequence[tuple[str, CompareResult]], axes: Axes) -> None:
    ranked = sorted(parts, key=lambda part: -(part[1].margin.value or 0))
    margins = style.intervals_of([result.margin for _, result in ranked])
    labels = [style.short(title, 34) for title, _ in ranked]
    style.ranked_dots(axes, labels, margins, MARGIN_AXIS)
