"""The figures of `sweep` that colour a grid."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.render import style
from belote_sim.render.style import Intervals
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS
from belote_sim.studies.sweep.layout import Group, Matrix, only
from belote_sim.studies.sweep.plots import BEST, Place, mark_best
from belote_sim.studies.sweep.result import Equilibrium, Point, SweepResult, layout_of
from belote_sim.studies.sweep.words import axis_label, values_of, words_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICKS = 11


def _colour(
    result: SweepResult,
    axes: Axes,
    sides: tuple[list[Params], list[Params]],
    cells: list[Place],
    figures: Intervals,
    label: str,
) -> None:
    across, up = sides
    heat = np.full((len(up), len(across)), np.nan)
    for (x, y, _), figure in zip(cells, figures.value, strict=True):
        heat[int(y), int(x)] = figure
    if not np.isnan(figures.high).all():
        label += f"\neach within ± {np.nanmax(figures.high - figures.low) / 2:.2g}"
    style.heat_map(axes, heat, label, cmap="cividis")
    axes.invert_yaxis()
    conditions = layout_of(result).conditions
    for axis, choices in ((axes.xaxis, across), (axes.yaxis, up)):
        places = range(0, len(choices), math.ceil(len(choices) / _MOST_TICKS))
        axis.set_ticks(places, [style.short(values_of(choices[place]), 12) for place in places])
        names = [axis_label(key, key in conditions) for key in choices[0]]
        axis.set_label_text(style.short(", ".join(names), 34))


def _grid(
    result: SweepResult, keys: list[str], points: list[Point]
) -> tuple[tuple[list[Params], list[Params]], list[Place]]:
    across, up = (layout_of(result).in_order([key]) for key in keys)
    cells: list[Place] = [
        (across.index(only(params, keys[:1])), up.index(only(params, keys[1:])), params)
        for params in (point.params for point in points)
    ]
    return (across, up), cells


def margins(result: SweepResult, keys: list[str], group: Group, axes: Axes) -> None:
    every = result.points
    points = [every[index] for index in group.indices]
    sides, cells = _grid(result, keys, points)
    figures = style.intervals_of([point.margin for point in points])
    _colour(result, axes, sides, cells, figures, MARGIN_AXIS)
    mark_best(result, axes, cells)


def shortfalls(result: SweepResult, axes: Axes) -> None:
    layout, points = layout_of(result), result.points
    sides, cells = _grid(result, [*layout.parameters, *layout.conditions], points)
    figures = style.intervals_of([point.margin for point in points])
    best = np.empty(len(points))
    for group in layout.groups:
        best[group.indices] = figures.value[group.indices].max()
    behind = Intervals(*(part - best for part in figures))
    _colour(result, axes, sides, cells, behind, "Behind the best (points a deal)")
    mark_best(result, axes, cells)


def made_rates(result: SweepResult, axes: Axes) -> None:
    sides, cells = _grid(result, result.vary, result.points)
    figures = style.intervals_of([point.made_rate for point in result.points], 100)
    label = f"{words_of(result).many.capitalize()} that were made (%)"
    _colour(result, axes, sides, cells, figures, label)


def payoffs(result: SweepResult, matrix: Matrix, equilibrium: Equilibrium, axes: Axes) -> None:
    from matplotlib.patches import Rectangle

    every, rows, columns = result.points, matrix.rows, matrix.columns
    points = [every[index] for line in matrix.indices for index in line]
    places = product(range(len(rows)), range(len(columns)))
    cells: list[Place] = [(x, y, each.params) for (y, x), each in zip(places, points, strict=True)]
    figures = style.intervals_of([point.margin for point in points])
    _colour(result, axes, (columns, rows), cells, figures, MARGIN_AXIS)
    replies = figures.value.reshape(len(rows), len(columns)).argmax(axis=0)
    axes.scatter(range(len(columns)), replies, label="Best reply", **BEST | {"s": 120})
    ours = [rows.index(choice.params) for choice in equilibrium.team if choice.weight]
    theirs = [columns.index(choice.params) for choice in equilibrium.against if choice.weight]
    for number, (x, y) in enumerate(product(theirs, ours)):
        label = None if number else "Equilibrium"
        corner = (x - 0.5, y - 0.5)
        axes.add_patch(Rectangle(corner, 1, 1, fill=False, ec=style.INK, lw=2.5, label=label))
    style.legend_below(axes)
