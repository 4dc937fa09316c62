"""The figures of `sweep`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import rows_of
from belote_sim.notation.spelling import spell
from belote_sim.render import style
from belote_sim.render.style import INK, ORANGE, Column, Intervals, intervals
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.wording import MARGIN_AXIS
from belote_sim.studies.sweep.result import Params, SweepResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_CONTENDER = {"marker": "o", "facecolors": "none", "edgecolors": INK, "s": 90, "zorder": 3}
_BEST = {"marker": "*", "color": ORANGE, "edgecolors": INK, "s": 260, "zorder": 4}
_RATES = {"take_rate": "Team takes", "made_rate": "Made", "passed_rate": "Passed"}
_MOST_TICKS = 11

Place = tuple[float, float, Params]  # a point's x and y


@dataclass
class _Line:
    """The points along the x axis. On a `scale` they are joined; otherwise each is a case."""

    x: Column
    rows: list[Row]
    params: list[Params]
    scale: bool

    def draw(self, axes: Axes, figures: Intervals, series: int, **look: object) -> None:
        if self.scale:
            marker_size = 4 if len(self.x) < 30 else 0
            style.band(axes, self.x, figures, series, markersize=marker_size, **look)
        else:
            style.dots(axes, self.x, figures, series, **look)


def _lay_out(result: SweepResult, axes: Axes) -> _Line:
    from matplotlib.ticker import MaxNLocator

    (key,) = result.vary
    rows, params = rows_of(result, "curve"), [point.params for point in result.points]
    values = [each[key] for each in params]
    axes.set_xlabel(style.short(key, 50))
    if type(values[0]) in (int, float) and len(values) > 2:
        whole = type(values[0]) is int
        axes.xaxis.set_major_locator(MaxNLocator(integer=whole, steps=[1, 2, 5, 10]))
        x = np.array(values, float)
        order = x.argsort().tolist()
        return _Line(x[order], [rows[at] for at in order], [params[at] for at in order], True)
    axes.set_xticks(range(len(values)), [style.short(spell(value), 14) for value in values])
    axes.set_xlim(-0.5, len(values) - 0.5)
    return _Line(np.arange(len(values), dtype=float), rows, params, False)


def _mark_best(result: SweepResult, axes: Axes, places: list[Place]) -> None:
    best, contenders = result.best.params, result.contenders
    axes.scatter(*next((x, y) for x, y, params in places if params == best), label="Best", **_BEST)
    if others := [(x, y) for x, y, params in places if params in contenders and params != best]:
        axes.scatter(*zip(*others, strict=True), label="Could still be best", **_CONTENDER)
    style.legend_below(axes)


def curve(result: SweepResult, axes: Axes) -> None:
    line = _lay_out(result, axes)
    margins = intervals(line.rows, "margin")
    line.draw(axes, margins, 0)
    axes.axhline(0, color=INK, lw=1)
    axes.margins(y=0.1)
    axes.set_ylabel(MARGIN_AXIS)
    _mark_best(result, axes, list(zip(line.x, margins.value, line.params, strict=True)))


def rates(result: SweepResult, axes: Axes) -> None:
    line = _lay_out(result, axes)
    for series, (name, label) in enumerate(_RATES.items()):
        shares = intervals(line.rows, name, 100)
        line.draw(axes, shares, series, label=label)
        for x, share in zip(line.x, shares.value, strict=True):
            if not line.scale and not np.isnan(share):
                axes.annotate(f"{share:.1f}", (x, share), (9, -4), textcoords="offset points")
    axes.set(ylabel="Share (%)", ylim=(0, 102))
    style.legend_below(axes)


def heat_map(result: SweepResult, axes: Axes) -> None:
    (x_key, y_key), params = result.vary, [point.params for point in result.points]
    across, up = (sorted({each[key] for each in params}) for key in (x_key, y_key))
    cells = [(across.index(each[x_key]), up.index(each[y_key]), each) for each in params]
    if result.varies_only_rules:
        figures, label = intervals(rows_of(result, "curve"), "made_rate", 100), "Made (%)"
    else:
        figures, label = intervals(rows_of(result, "curve"), "margin"), MARGIN_AXIS
    heat = np.full((len(up), len(across)), np.nan)
    for (x, y, _), figure in zip(cells, figures.value, strict=True):
        heat[y, x] = figure
    if not np.isnan(figures.high).all():
        label += f"\neach within ± {np.nanmax(figures.high - figures.low) / 2:.2g}"
    image = axes.imshow(heat, cmap="cividis", origin="lower", aspect="auto")
    axes.figure.colorbar(image, label=label, aspect=25)
    for axis, values, key in ((axes.xaxis, across, x_key), (axes.yaxis, up, y_key)):
        ticks = range(0, len(values), math.ceil(len(values) / _MOST_TICKS))
        axis.set_ticks(ticks, [style.short(spell(values[tick]), 12) for tick in ticks])
        axis.set_label_text(style.short(key, 30))
    axes.grid(False)
    if not result.varies_only_rules:
        _mark_best(result, axes, list(cells))
