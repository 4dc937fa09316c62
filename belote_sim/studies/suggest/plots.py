"""The figures of `suggest`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.result import table_rows
from belote_sim.render import style
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.suggest.result import SuggestResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def losses(result: SuggestResult, axes: Axes) -> None:
    rows = table_rows(result, "ranking")
    labels = [wording.cards(row.text("card")) for row in rows]
    unit = "Loss against the best card (points)"
    style.ranked_dots(axes, labels, style.intervals(rows, "loss"), unit)
