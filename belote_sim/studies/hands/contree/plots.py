"""The chart of openings, at one position."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.language import say
from belote_sim.render import style
from belote_sim.render.style import INK
from belote_sim.studies.hands.chart import SIDE_ACES, Cells
from belote_sim.studies.hands.contree.chart import best_call, holdings_in
from belote_sim.studies.shared.presentation import wording

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PALEST, _DARKEST = 60, 180  # as levels, so that dark text can be read on every cell
_CENTRED = {"ha": "center", "va": "center", "color": INK}


def openings(cells: Cells, axes: Axes) -> None:
    if not (holdings := holdings_in(cells)):
        return style.nothing(axes, say("Too few hands reached this position."))
    levels = np.full((len(holdings), len(SIDE_ACES)), np.nan)
    for (line, holding), aces in product(enumerate(holdings), SIDE_ACES):
        if row := cells.get((holding, aces)):
            levels[line, aces] = max(row.whole("opening"), _PALEST)
            best, _, others = best_call(row).partition(" ")
            weight = "bold" if row["opening"] else "normal"
            axes.text(aces, line - 0.17 * bool(others), best, _CENTRED, size=10, weight=weight)
            axes.text(aces, line + 0.27, others, _CENTRED, size=7.5)
    style.heat_map(axes, levels, cmap="Blues", vmin=_PALEST, vmax=_DARKEST)
    axes.set_yticks(range(len(holdings)), list(map(wording.holding, holdings)))
    in_a_cell = say("Each cell: the level to open (and those that may be as good)")
    axes.set(xticks=SIDE_ACES, xlabel=say("Aces in other suits") + f"\n{in_a_cell}")
    axes.set_ylabel(say("The hand's best suit") + "\n" + say("(x is any other card of it)"))
    style.set_height(axes, max(1.6 + 0.36 * len(holdings), 3.9))
