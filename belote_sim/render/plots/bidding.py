"""Figures of when to take."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes

from belote_sim.render import text
from belote_sim.render.page import Summary, Tables
from belote_sim.render.plots import style
from belote_sim.render.plots.style import INK, column, interval

_HOLDINGS = [(1, 1, n) for n in (4, 3, 2)] + [
    (jack, nine, length)
    for jack, nine, lengths in ((1, 0, (4, 3, 2, 1)), (0, 1, (4, 3, 2, 1)), (0, 0, (5, 4, 3, 2)))
    for length in lengths
]
_RANGE = 100
_FEWEST = 30


def prospects(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["margins"]
    for series, option in enumerate(summary["options"]):
        at_least = column(rows, option["bid"])[::-1].cumsum()[::-1]
        figures = style.shares(at_least, summary["deals"])
        line = {"marker": "", "drawstyle": "steps-pre", "label": text.bid(option["bid"])}
        style.band(axes, column(rows, "margin"), figures, series, **line)
    axes.axvline(0, color=INK, lw=1)
    axes.set(xlabel="Your margin on the deal (points)", ylabel="At least that (%)", ylim=(0, 102))
    style.legend_below(axes, 4)


def _chart(axes: Axes, tables: Tables, round: int) -> None:
    cells = {
        (row["jack"], row["nine"], row["trumps"], row["side_aces"]): row
        for row in tables["chart"]
        if row["round"] == round and row["hands"] >= _FEWEST
    }
    if not cells:
        return style.nothing(axes, "Too few hands reached this round.")
    gains = np.full((len(_HOLDINGS), 4), np.nan)
    for (y, holding), aces in product(enumerate(_HOLDINGS), range(4)):
        if row := cells.get((*holding, aces)):
            gains[y, aces] = row["gain"]
            gain = f"{row['gain']:+.0f}".replace("-", "−")
            gain = gain if row["gain_low"] * row["gain_high"] > 0 else f"({gain})"
            colour = "white" if abs(row["gain"]) > 0.55 * _RANGE else INK
            weight = "bold" if row["gain"] > 0 else "normal"
            label = f"{gain}  ·  {100 * row['made_rate']:.0f} %"
            axes.text(
                aces, y, label, ha="center", va="center", color=colour, size=10, weight=weight
            )
    axes.imshow(gains, cmap="RdBu", vmin=-_RANGE, vmax=_RANGE, aspect="auto")
    names = [" ".join(["J"] * j + ["9"] * n + ["x"] * (size - j - n)) for j, n, size in _HOLDINGS]
    axes.set_yticks(range(len(names)), names)
    axes.set(xticks=range(4), xlabel="Side aces (each cell: gain in points · made rate)")
    axes.set_ylabel("Trumps (x is any but the jack and nine)")
    axes.grid(False)
    axes.figure.set_figheight(6)


def chart_1(axes: Axes, summary: Summary, tables: Tables) -> None:
    _chart(axes, tables, 1)


def chart_2(axes: Axes, summary: Summary, tables: Tables) -> None:
    _chart(axes, tables, 2)


def gain_by_count(axes: Axes, summary: Summary, tables: Tables) -> None:
    drawing = axes.figure
    axes.remove()
    for round, panel in enumerate(drawing.subplots(1, 2, sharey=True), 1):
        for position, name in enumerate(text.POSITIONS, 1):
            rows = [
                row
                for row in tables["by_counts"]
                if (row["round"], row["position"]) == (round, position)
                and 30 <= row["count"] <= 60
                and row["gain_low"] is not None
                and row["gain_high"] - row["gain"] < 15
            ]
            line = {"marker": "", "label": name.capitalize() if round == 1 else None}
            style.band(panel, column(rows, "count"), interval(rows, "gain"), position - 1, **line)
        panel.axhline(0, color=INK, lw=1)
        panel.set(xlabel=f"Count, in round {round}", ylabel="Gain over passing (points)")
        panel.label_outer()
    style.legend_below(panel, 4)
