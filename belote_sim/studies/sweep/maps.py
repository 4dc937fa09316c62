"""The figures of `sweep` that colour a grid."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.render import style
from belote_sim.render.style import Column, Intervals
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS
from belote_sim.studies.sweep.layout import Group, Matrix, only
from belote_sim.studies.sweep.plots import BEST, Place, mark_best
from belote_sim.studies.sweep.result import Equilibrium, Point, SweepResult, layout_of
from belote_sim.studies.sweep.words import axis_label, values_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.colors import Normalize

_MOST_TICKS = 11
_COLOUR_TICKS = 7
_NEAR = 0.1  # the share of the cells over which the colours change at an even pace


def stretched_about(centre: float, values: Column) -> Normalize:
    """Colours that change evenly near the centre, and with the logarithm of the distance beyond.

    On an even scale the worst corner would take them all, and the good cells would look alike.
    """
    from matplotlib.colors import FuncNorm, Normalize

    distances = np.abs(values - centre)
    if not values.min() < values.max():
        return Normalize()
    width = float(np.quantile(distances[distances > 0], _NEAR))
    scale = (lambda x: np.arcsinh((x - centre) / width), lambda x: centre + width * np.sinh(x))
    return FuncNorm(scale, vmin=values.min(), vmax=values.max())


def _colour(
    result: SweepResult,
    axes: Axes,
    sides: tuple[list[Params], list[Params]],
    cells: list[Place],
    figures: Intervals,
    label: str,
    centre: float | None,
) -> None:
    across, up = sides
    heat = np.full((len(up), len(across)), np.nan)
    for (x, y, _), figure in zip(cells, figures.value, strict=True):
        heat[int(y), int(x)] = figure
    if not np.isnan(figures.high).all():
        label += f"\neach within ± {np.nanmax(figures.high - figures.low) / 2:.2g}"
    norm = None if centre is None else stretched_about(centre, figures.value)
    image = axes.imshow(heat, cmap="cividis", norm=norm, origin="lower", aspect="auto")
    bar = axes.figure.colorbar(image, ax=axes, label=label, aspect=25)
    if centre is not None and np.ptp(figures.value):
        shares = (np.arange(_COLOUR_TICKS) + 0.5) / _COLOUR_TICKS
        evenly = np.asarray(image.norm.inverse(shares))
        steps = np.gradient(evenly)  # each tick is as round as its distance from the next allows
        decimals = [1 - math.floor(math.log10(5 * step)) for step in steps]
        # Adding 0.0 turns a rounded -0.0 into 0.0, which is written without a sign.
        ticks = [round(float(tick), own) + 0.0 for tick, own in zip(evenly, decimals, strict=True)]
        ticks = [tick for tick in ticks if figures.value.min() <= tick <= figures.value.max()]
        bar.set_ticks(ticks, labels=[f"{tick:g}".replace("-", "−") for tick in ticks])
    conditions = layout_of(result).conditions
    for axis, choices in ((axes.xaxis, across), (axes.yaxis, up)):
        places = range(0, len(choices), math.ceil(len(choices) / _MOST_TICKS))
        axis.set_ticks(places, [style.short(values_of(choices[place]), 12) for place in places])
        names = [axis_label(key, key in conditions) for key in choices[0]]
        axis.set_label_text(style.short(", ".join(names), 34))
    axes.grid(False)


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
    _colour(result, axes, sides, cells, figures, MARGIN_AXIS, centre=figures.value.max())
    mark_best(result, axes, cells)


def shortfalls(result: SweepResult, axes: Axes) -> None:
    layout, points = layout_of(result), result.points
    sides, cells = _grid(result, [*layout.parameters, *layout.conditions], points)
    figures = style.intervals_of([point.margin for point in points])
    best = np.empty(len(points))
    for group in layout.groups:
        best[group.indices] = figures.value[group.indices].max()
    behind = Intervals(*(part - best for part in figures))
    _colour(result, axes, sides, cells, behind, "Behind the best (points a deal)", centre=0)
    mark_best(result, axes, cells)


def made_rates(result: SweepResult, axes: Axes) -> None:
    sides, cells = _grid(result, result.vary, result.points)
    figures = style.intervals_of([point.made_rate for point in result.points], 100)
    _colour(result, axes, sides, cells, figures, "Takes that were made (%)", centre=None)


def payoffs(result: SweepResult, matrix: Matrix, equilibrium: Equilibrium, axes: Axes) -> None:
    from matplotlib.patches import Rectangle

    every, rows, columns = result.points, matrix.rows, matrix.columns
    points = [every[index] for line in matrix.indices for index in line]
    places = product(range(len(rows)), range(len(columns)))
    cells: list[Place] = [(x, y, each.params) for (y, x), each in zip(places, points, strict=True)]
    figures = style.intervals_of([point.margin for point in points])
    _colour(result, axes, (columns, rows), cells, figures, MARGIN_AXIS, equilibrium.value)
    replies = figures.value.reshape(len(rows), len(columns)).argmax(axis=0)
    axes.scatter(range(len(columns)), replies, label="Best reply", **BEST | {"s": 120})
    ours = [rows.index(choice.params) for choice in equilibrium.team if choice.weight]
    theirs = [columns.index(choice.params) for choice in equilibrium.against if choice.weight]
    for number, (x, y) in enumerate(product(theirs, ours)):
        label = None if number else "Equilibrium"
        corner = (x - 0.5, y - 0.5)
        axes.add_patch(Rectangle(corner, 1, 1, fill=False, ec=style.INK, lw=2.5, label=label))
    style.legend_below(axes)
