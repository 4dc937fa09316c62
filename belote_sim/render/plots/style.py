"""The look of all figures. Series differ in line or marker too, so that they read in grey."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from belote_sim.analysis.estimates import rate
from belote_sim.render.text import printable

# From the Okabe-Ito palette, which the colour-blind can tell apart.
BLUE, ORANGE, GREEN, GREY, INK = "#0072B2", "#E69F00", "#009E73", "#8a8a8a", "#222222"
SERIES: list[dict[str, Any]] = [
    {"color": BLUE, "linestyle": "-", "marker": "o"},
    {"color": ORANGE, "linestyle": "--", "marker": "s"},
    {"color": GREEN, "linestyle": ":", "marker": "^"},
    {"color": "#CC79A7", "linestyle": "-.", "marker": "D"},
]
MARGIN = "Margin (points a deal)"

STYLE = {
    "font.size": 11,
    "text.parse_math": False,  # a $ in a name is a dollar
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.markersize": 5,
    "errorbar.capsize": 3,
}

Column = NDArray[np.float64]


def column(rows: list[dict[str, Any]], name: str) -> Column:
    """What a sample could not give becomes NaN, which matplotlib leaves out."""
    return np.array([np.nan if row[name] is None else row[name] for row in rows], float)


def interval(rows: list[dict[str, Any]], name: str, scale: float = 1) -> list[Column]:
    """The values, lower ends and upper ends of an estimate's columns."""
    return [scale * column(rows, name + end) for end in ("", "_low", "_high")]


def shares(counts: Any, total: float) -> list[Column]:
    """Percentages of a total, as `interval` gives them."""
    rows = [rate(count, total) for count in counts]
    return [100 * column(rows, end) for end in ("value", "low", "high")]


def errors(value: Column, low: Column, high: Column) -> Column:
    return np.clip([value - low, high - value], 0, None)


def band(axes: Axes, x: Any, figures: list[Column], series: int = 0, /, **line: Any) -> None:
    """A line with its interval shaded."""
    style = SERIES[series] | line
    steps = style.get("drawstyle", "").removeprefix("steps-") or None
    axes.fill_between(x, *figures[1:], color=style["color"], alpha=0.2, lw=0, step=steps)
    axes.plot(x, figures[0], **style)


def legend_below(axes: Axes, columns: int = 3) -> None:
    axes.figure.legend(loc="outside lower center", ncols=columns, columnspacing=1.2)


def short(name: str, width: int = 28) -> str:
    """A user's name for something, in at most three lines."""
    return textwrap.fill(printable(name), width, max_lines=3, placeholder="…")


def side_label(summary: dict[str, Any], side: str) -> str:
    return short(f"{side.upper()}: {summary[side]['team']}", 32)


def nothing(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, reason, ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()
