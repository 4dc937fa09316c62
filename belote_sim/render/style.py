"""The look of all figures. Series differ in line or marker too, so that they read in grey.

Pages import their plots, and so this module, on every run. It must not import matplotlib itself.
"""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.language import in_figures
from belote_sim.render.text import printable
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.rows import Row, columns_of
from belote_sim.stats.samples import rate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From the Okabe-Ito palette, which the colour-blind can tell apart.
BLUE, ORANGE, GREEN, GREY, INK = "#0072B2", "#E69F00", "#009E73", "#8a8a8a", "#222222"
SERIES: list[dict[str, object]] = [
    {"color": BLUE, "linestyle": "-", "marker": "o"},
    {"color": ORANGE, "linestyle": "--", "marker": "s"},
    {"color": GREEN, "linestyle": ":", "marker": "^"},
    {"color": "#CC79A7", "linestyle": "-.", "marker": "D"},
]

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

OUR_AXES = "belote-sim"  # marks the axes of a figure that we made

Column = NDArray[np.float64]


class Intervals(NamedTuple):
    """A series of estimates."""

    value: Column
    low: Column
    high: Column

    @property
    def errors(self) -> Column:
        """The distances below and above each value, as error bars take them."""
        return np.clip([self.value - self.low, self.high - self.value], 0, None)


def column(rows: Sequence[Row], name: str) -> Column:
    """What a sample could not give becomes NaN, which matplotlib leaves out."""
    return np.array([row[name] for row in rows], float)


def intervals(rows: Sequence[Row], name: str, scale: float = 1) -> Intervals:
    return Intervals(*(scale * column(rows, each) for each in columns_of(name)))


def intervals_of(figures: list[Estimate], scale: float = 1) -> Intervals:
    return intervals([Row.of(figure=figure) for figure in figures], "figure", scale)


def shares(counts: Column, total: float) -> Intervals:
    """The counts as percentages of a total."""
    return intervals_of([rate(count, total) for count in counts], 100)


def shares_at_least(counts: Column, total: float) -> Intervals:
    """The share of each count together with all those after it."""
    return shares(counts[::-1].cumsum()[::-1], total)


def band(axes: Axes, x: ArrayLike, figures: Intervals, series: int = 0, /, **line: object) -> None:
    """A line with its interval shaded."""
    look = SERIES[series] | line
    steps = str(look.get("drawstyle", "")).removeprefix("steps-") or None
    axes.fill_between(
        x, figures.low, figures.high, color=look["color"], alpha=0.2, lw=0, step=steps
    )
    axes.plot(x, figures.value, **look)


def dots(axes: Axes, x: ArrayLike, figures: Intervals, series: int = 0, /, **line: object) -> None:
    """Points with error bars, for things that lie on no scale."""
    look = SERIES[series] | {"linestyle": "", "markersize": 7} | line
    axes.errorbar(x, figures.value, figures.errors, **look)


def ranked_dots(axes: Axes, labels: list[str], figures: Intervals, xlabel: str) -> None:
    """A labelled point a line, from the top down."""
    lines = np.arange(len(labels))
    axes.errorbar(figures.value, lines, xerr=figures.errors, fmt="o", color=BLUE, markersize=6)
    decimals = 0 if (np.abs(figures.value) > 50).any() else 2
    above = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
    clear = {"facecolor": axes.get_facecolor(), "linewidth": 0, "pad": 0}  # of the line at zero
    for line, value in zip(lines, figures.value, strict=True):
        if not np.isnan(value):
            axes.annotate(signed(value, decimals), (value, line), fontsize=10, bbox=clear, **above)
    axes.axvline(0, color=INK, lw=1)
    axes.set_yticks(lines, labels)
    axes.margins(x=0.1)
    axes.set(xlabel=xlabel, ylim=(len(labels) - 0.5, -0.7))
    set_height(axes, 1.3 + 0.55 * len(labels))


def signed(value: float, decimals: int) -> str:
    """With a true minus sign, as the axes have."""
    return in_figures(f"{value:+.{decimals}f}").replace("-", "−")


def _is_ours(axes: Axes) -> bool:
    """In a user's own figure, a plot may touch nothing but the axes that it was given."""
    return axes.get_gid() == OUR_AXES


def set_height(axes: Axes, inches: float) -> None:
    if _is_ours(axes):
        axes.figure.set_figheight(inches)


def legend_below(axes: Axes, columns: int = 3) -> None:
    """If the axes hold `side_by_side` panels, the legend is that of the first."""
    labelled = next((panel for panel in axes.child_axes if panel.has_data()), axes)
    if _is_ours(axes):
        entries = labelled.get_legend_handles_labels()
        axes.figure.legend(*entries, loc="outside lower center", ncols=columns, columnspacing=1.2)
    else:
        _legend_under(axes, labelled, columns)


def _legend_under(axes: Axes, labelled: Axes, columns: int) -> None:
    """Under the axis and its label. With no layout engine to make room, the axes give up theirs."""
    from matplotlib.transforms import offset_copy

    figure = axes.figure.figure
    depth = labelled.bbox.y0 - labelled.xaxis.get_tightbbox().y0
    under = offset_copy(axes.transAxes, figure, y=-depth / figure.dpi)
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "bbox_transform": under}
    for ncols in range(columns, 0, -1):
        legend = axes.legend(*labelled.get_legend_handles_labels(), ncols=ncols, **place)
        if (box := legend.get_window_extent()).width <= axes.bbox.width:
            break
    if figure.get_layout_engine() is None:
        left, bottom, width, height = axes.get_position().bounds
        room = min((box.height + depth) / axes.figure.bbox.height, height / 2)
        axes.set_position((left, bottom + room, width, height - room))
        axes.set_in_layout(True)


def heat_map(
    axes: Axes, values: Column, label: str = "", first: int = 0, **colours: object
) -> None:
    """Cells on a linear scale, the first row on top and the first column at x = `first`. With a
    `label` it has a colour bar. Unlike an image, it stays a vector figure in SVG and PDF."""
    rows, columns = values.shape
    edges = np.arange(columns + 1) + first - 0.5, np.arange(rows + 1) - 0.5
    cells = axes.pcolormesh(*edges, values, **colours)
    axes.set(xlim=edges[0][[0, -1]], ylim=edges[1][[-1, 0]])
    axes.grid(False)
    if label:
        bar = axes.figure.colorbar(cells, ax=axes, label=label, aspect=25)
        bar.solids.set(rasterized=False, edgecolor="face")


def side_by_side(axes: Axes) -> tuple[Axes, Axes]:
    """Two panels with one vertical scale, in the place of these axes."""
    axes.set_axis_off()
    left = axes.inset_axes((0, 0, 0.48, 1))
    right = axes.inset_axes((0.52, 0, 0.48, 1), sharey=left)
    right.tick_params(labelleft=False)
    return left, right


def short(name: str, width: int = 28) -> str:
    """A user's name for something, in at most three lines."""
    return textwrap.fill(printable(name), width, max_lines=3, placeholder="…")


def nothing(axes: Axes, reason: str) -> None:
    axes.text(0.5, 0.5, reason, ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()
