"""The chart of openings, at one position."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.render import style
from belote_sim.render.style import INK
from belote_sim.studies.hands.chart import SIDE_ACES
from belote_sim.studies.hands.contree.chart import Cells, best_call, holdings_in
from belote_sim.studies.hands.contree.job import OPENINGS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PALEST, _WHITE_FROM = 60, 115  # the levels at which the colours start, and need white text


def openings(cells: Cells, axes: Axes) -> None:
    if not (holdings := holdings_in(cells)):
        return style.nothing(axes, "Too few hands reached this position.")
    levels = np.full((len(holdings), len(SIDE_ACES)), np.nan)
    for (line, holding), aces in product(enumerate(holdings), SIDE_ACES):
        if row := cells.get((holding, aces)):
            level, label = row.whole("opening"), best_call(row)
            levels[line, aces] = max(level, _PALEST)
            colour, weight = "white" if level >= _WHITE_FROM else INK, "bold" if level else "normal"
            axes.text(
                aces, line, label, ha="center", va="center", color=colour, size=9, weight=weight
            )
    axes.imshow(levels, cmap="Blues", vmin=_PALEST, vmax=OPENINGS[-1] + 10, aspect="auto")
    axes.set_yticks(range(len(holdings)), holdings)
    in_a_cell = "Each cell: the level to open (and those that may be as good)"
    axes.set(xticks=SIDE_ACES, xlabel=f"Aces in other suits\n{in_a_cell}")
    axes.set_ylabel("The hand's best suit\n(x is any other card of it)")
    axes.grid(False)
    style.set_height(axes, max(1.6 + 0.28 * len(holdings), 3.9))
