"""Figures of a parameter's values."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from belote_sim.notation.spelling import spell
from belote_sim.render.page import Summary, Tables
from belote_sim.render.plots import style
from belote_sim.render.plots.style import INK, ORANGE, SERIES, errors, interval

_CONTENDER = {"marker": "o", "facecolors": "none", "edgecolors": INK, "s": 90, "zorder": 3}
_BEST = {"marker": "*", "color": ORANGE, "edgecolors": INK, "s": 260, "zorder": 4}


def _along(axes: Axes, summary: Summary, tables: Tables) -> tuple[Any, list[Any], list[Any], bool]:
    """Set up the x axis. Gives the places on it, their rows and points, and if they are a scale."""
    (key,) = summary["vary"]
    both = list(zip(tables["curve"], summary["points"], strict=True))
    values = [point["params"][key] for _, point in both]
    scale = type(values[0]) in (int, float) and len(values) > 2
    if scale:
        both.sort(key=lambda pair: pair[1]["params"][key])
        axes.xaxis.set_major_locator(
            MaxNLocator(integer=type(values[0]) is int, steps=[1, 2, 5, 10])
        )
    else:
        axes.set_xticks(range(len(values)), [style.short(spell(value), 14) for value in values])
        axes.set_xlim(-0.5, len(values) - 0.5)
    axes.set_xlabel(style.short(key, 50))
    x = np.array(sorted(values) if scale else range(len(values)))
    return x, [row for row, _ in both], [point for _, point in both], scale


def _series(axes: Axes, x: Any, figures: list[Any], scale: bool, series: int, **line: Any) -> None:
    if scale:
        style.band(axes, x, figures, series, markersize=4 if len(x) < 30 else 0, **line)
    else:
        look = SERIES[series] | {"linestyle": "", "markersize": 7} | line
        axes.errorbar(x, figures[0], errors(*figures), **look)


def _mark_best(axes: Axes, summary: Summary, places: list[tuple[Any, Any, Any]]) -> None:
    """`places` has the x, y and parameters of each point."""
    best = summary["best"]["params"]
    others = [
        (x, y) for x, y, params in places if params in summary["contenders"] and params != best
    ]
    x, y = next((x, y) for x, y, params in places if params == best)
    axes.scatter(x, y, label="Best", **_BEST)
    if others:
        axes.scatter(*zip(*others, strict=True), label="Could still be best", **_CONTENDER)
    style.legend_below(axes)


def curve(axes: Axes, summary: Summary, tables: Tables) -> None:
    x, rows, points, scale = _along(axes, summary, tables)
    figures = interval(rows, "margin")
    _series(axes, x, figures, scale, 0)
    axes.axhline(0, color=INK, lw=1)
    axes.margins(y=0.1)
    axes.set_ylabel(style.MARGIN)
    _mark_best(axes, summary, list(zip(x, figures[0], (p["params"] for p in points), strict=True)))


def rates(axes: Axes, summary: Summary, tables: Tables) -> None:
    x, rows, _, scale = _along(axes, summary, tables)
    kinds = (("take_rate", "Team takes"), ("made_rate", "Made"), ("passed_rate", "Passed"))
    for series, (name, label) in enumerate(kinds):
        _series(axes, x, interval(rows, name, 100), scale, series, label=label)
        for place, share in zip(x, 100 * style.column(rows, name), strict=True):
            if not scale and not np.isnan(share):
                axes.annotate(f"{share:.1f}", (place, share), (9, -4), textcoords="offset points")
    axes.set(ylabel="Share (%)", ylim=(0, 102))
    style.legend_below(axes)


def heat_map(axes: Axes, summary: Summary, tables: Tables) -> None:
    keys, points, of_rules = summary["vary"], summary["points"], summary["varies_only_rules"]
    across, up = (sorted({point["params"][key] for point in points}) for key in keys)
    places = [
        (across.index(p["params"][keys[0]]), up.index(p["params"][keys[1]]), p["params"])
        for p in points
    ]
    name, scale, label = ("made_rate", 100, "Made (%)") if of_rules else ("margin", 1, style.MARGIN)
    value, low, high = interval(tables["curve"], name, scale)
    grid = np.full((len(up), len(across)), np.nan)
    for (x, y, _), figure in zip(places, value, strict=True):
        grid[y, x] = figure
    if not np.isnan(high).all():
        label += f"\neach within ± {np.nanmax(high - low) / 2:.2g}"
    image = axes.imshow(grid, cmap="cividis", origin="lower", aspect="auto")
    axes.figure.colorbar(image, label=label, aspect=25)
    for axis, values, key in ((axes.xaxis, across, keys[0]), (axes.yaxis, up, keys[1])):
        ticks = range(0, len(values), (len(values) + 10) // 11)
        axis.set_ticks(ticks, [style.short(spell(values[tick]), 12) for tick in ticks])
        axis.set_label_text(style.short(key, 30))
    axes.grid(False)
    if not of_rules:
        _mark_best(axes, summary, places)
