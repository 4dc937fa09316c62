"""The figures of `odds`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.language import say
from belote_sim.notation.seats import show_seat
from belote_sim.render import style
from belote_sim.studies.odds.result import OddsResult, other_seats
from belote_sim.studies.shared.presentation import wording

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SHADES = (style.BLUE, "#d9d9d9", style.ORANGE)  # dark, light and between, to read in grey


def holders(result: OddsResult, axes: Axes) -> None:
    if not result.holds:
        return style.nothing(axes, say("Every card has been seen."))
    rows, lines = table_rows(result, "holders"), np.arange(len(result.holds))
    start = np.zeros(len(lines))
    for seat, shade in zip(other_seats(result), _SHADES, strict=True):
        chances = style.intervals([row for row in rows if row["seat"] == seat], "chance", 100)
        bars = {"xerr": chances.errors, "error_kw": {"capsize": 0, "lw": 1}}
        axes.barh(lines, chances.value, left=start, color=shade, label=show_seat(seat), **bars)
        start = start + chances.value
    axes.set_yticks(lines, [wording.cards(card) for card in result.holds])
    axes.set(
        xlabel=say("Chance (%)"),
        ylabel=say("Unseen card"),
        xlim=(0, 100),
        ylim=(len(lines) - 0.4, -0.6),
    )
    axes.grid(False)
    style.set_height(axes, 1.6 + 0.24 * len(lines))
    style.legend_below(axes)
