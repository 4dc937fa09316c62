"""The figures of `hands`."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import rows_of
from belote_sim.render import style
from belote_sim.render.style import INK
from belote_sim.stats.estimate import bounded, surely_not
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.shared.wording import POSITIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The chart's lines, from the top. An x is any trump but the jack and the nine.
_HOLDINGS = (
    *("J 9 x x", "J 9 x", "J 9"),
    *("J x x x", "J x x", "J x", "J"),
    *("9 x x x", "9 x x", "9 x", "9"),
    *("x x x x x", "x x x x", "x x x", "x x"),
)
_LARGEST_GAIN = 100  # the colours go no further
_FEWEST_HANDS = 30
_COUNTS_SHOWN = range(30, 61)
_WIDEST_BAND = 15


def chart(result: HandsResult, round: int, axes: Axes) -> None:
    cells = {
        (row["jack"], row["nine"], row["trumps"], row["side_aces"]): row
        for row in rows_of(result, "chart")
        if row.whole("round") == round and row.whole("hands") >= _FEWEST_HANDS
    }
    if not cells:
        return style.nothing(axes, "Too few hands reached this round.")
    gains = np.full((len(_HOLDINGS), 4), np.nan)
    for (line, holding), aces in product(enumerate(_HOLDINGS), range(4)):
        trumps = holding.split()
        if row := cells.get((trumps.count("J"), trumps.count("9"), len(trumps), aces)):
            gains[line, aces] = row.number("gain")
            _write_cell(axes, aces, line, row)
    axes.imshow(gains, cmap="RdBu", vmin=-_LARGEST_GAIN, vmax=_LARGEST_GAIN, aspect="auto")
    axes.set_yticks(range(len(_HOLDINGS)), _HOLDINGS)
    axes.set(xticks=range(4), xlabel="Side aces (each cell: gain in points · made rate)")
    axes.set_ylabel("Trumps (x is any but the jack and nine)")
    axes.grid(False)
    axes.figure.set_figheight(6)


def _write_cell(axes: Axes, x: int, y: int, row: Row) -> None:
    gain, made = row.number("gain") or 0, row.number("made_rate") or 0
    written = style.signed(gain, 0)
    if not surely_not(row.estimate("gain"), 0):
        written = f"({written})"
    colour = "white" if abs(gain) > 0.55 * _LARGEST_GAIN else INK
    weight = "bold" if gain > 0 else "normal"
    label = f"{written}  ·  {100 * made:.0f} %"
    axes.text(x, y, label, ha="center", va="center", color=colour, size=10, weight=weight)


def _is_worth_drawing(row: Row) -> bool:
    if row.whole("count") not in _COUNTS_SHOWN or not (gain := bounded(row.estimate("gain"))):
        return False
    value, _, high = gain
    return high - value < _WIDEST_BAND


def gain_by_count(result: HandsResult, axes: Axes) -> None:
    drawing = axes.figure
    axes.remove()
    shown = list(filter(_is_worth_drawing, rows_of(result, "by_counts")))
    for round, panel in enumerate(drawing.subplots(1, 2, sharey=True), 1):
        for series, name in enumerate(POSITIONS):
            rows = [row for row in shown if (row["round"], row["position"]) == (round, series + 1)]
            counts, gains = style.column(rows, "count"), style.intervals(rows, "gain")
            label = name.capitalize() if round == 1 else None
            style.band(panel, counts, gains, series, marker="", label=label)
        panel.axhline(0, color=INK, lw=1)
        panel.set(xlabel=f"Count, in round {round}", ylabel="Gain over passing (points)")
        panel.label_outer()
    style.legend_below(panel, 4)
