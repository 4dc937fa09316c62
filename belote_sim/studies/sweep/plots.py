"""The figures of `sweep` that have the varied values along one axis."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.notation.spelling import spell
from belote_sim.render import style
from belote_sim.render.style import INK, ORANGE, Column, Intervals
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS
from belote_sim.studies.sweep.layout import Group
from belote_sim.studies.sweep.result import Point, SweepResult, layout_of, moving_figures
from belote_sim.studies.sweep.words import axis_label, briefly, values_of, words_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BEST = {"marker": "*", "color": ORANGE, "edgecolors": INK, "s": 260, "zorder": 4}
_CONTENDER = {"marker": "o", "facecolors": "none", "edgecolors": INK, "s": 90, "zorder": 3}
_MORE_COLOURS = ("#56B4E9", "#D55E00", style.GREY, INK)  # also from Okabe and Ito's palette
_MORE_MARKERS = "vPXh"
MOST_LINES = 24

Place = tuple[float, float, Params]  # a point's x and y


@dataclass
class _Line:
    """The points along the x axis. On a `scale` they are joined; otherwise each is a case."""

    x: Column
    points: list[Point]
    scale: bool

    def figures(self, name: str, scale: float = 1) -> Intervals:
        return style.intervals_of([point[name] for point in self.points], scale)

    def draw(self, axes: Axes, figures: Intervals, series: int, **look: object) -> None:
        lap, series = divmod(series, len(style.SERIES))
        if lap:
            look |= {"color": _MORE_COLOURS[series], "marker": _MORE_MARKERS[series]}
        if self.scale:
            marker_size = 4 if len(self.x) < 30 else 0
            style.band(axes, self.x, figures, series, markersize=marker_size, **look)
        else:
            style.dots(axes, self.x, figures, series, **look)


def _lay_out(key: str, points: list[Point], axes: Axes) -> _Line:
    from matplotlib.ticker import MaxNLocator

    values = [point.params[key] for point in points]
    axes.set_xlabel(style.short(axis_label(key, is_a_condition=False), 50))
    if type(values[0]) in (int, float) and len(values) > 2:
        whole = type(values[0]) is int
        axes.xaxis.set_major_locator(MaxNLocator(integer=whole, steps=[1, 2, 5, 10]))
        x = np.array(values, float)
        order = x.argsort().tolist()
        return _Line(x[order], [points[at] for at in order], True)
    axes.set_xticks(range(len(values)), [style.short(spell(value), 14) for value in values])
    axes.set_xlim(-0.5, len(values) - 0.5)
    return _Line(np.arange(len(values), dtype=float), points, False)


def mark_best(result: SweepResult, axes: Axes, places: list[Place]) -> None:
    bests, contenders = [best.given | best.params for best in result.best_by], result.contenders
    winners = [(x, y) for x, y, params in places if params in bests]
    axes.scatter(*zip(*winners, strict=True), label="Best", **BEST)
    others = [(x, y) for x, y, params in places if params in contenders and params not in bests]
    if others:
        axes.scatter(*zip(*others, strict=True), label="Could still be best", **_CONTENDER)
    style.legend_below(axes)


def curves(result: SweepResult, groups: list[Group], axes: Axes) -> None:
    (key,), points = layout_of(result).parameters, result.points
    places: list[Place] = []
    for series, group in enumerate(groups):
        line = _lay_out(key, [points[index] for index in group.indices], axes)
        if not line.scale:  # side by side, so that no error bar hides another
            line.x += 0.5 * (series - (len(groups) - 1) / 2) / len(groups)
        margins = line.figures("margin")
        line.draw(axes, margins, series, label=style.short(briefly(group.given)))
        places += zip(line.x, margins.value, (point.params for point in line.points), strict=True)
    low, high = axes.get_ylim()
    if 2 * low - high < 0 < 2 * high - low:  # a line that lay far off would flatten the curves
        axes.axhline(0, color=INK, lw=1)
    axes.margins(y=0.1)
    axes.set_ylabel(MARGIN_AXIS)
    mark_best(result, axes, places)


def rates(result: SweepResult, axes: Axes) -> None:
    line = _lay_out(result.vary[0], result.points, axes)
    labels = {
        "take_rate": words_of(result).team_has_it,
        "made_rate": "Made",
        "passed_rate": "Passed",
    }
    for series, (name, label) in enumerate(labels.items()):
        shares = line.figures(name, 100)
        line.draw(axes, shares, series, label=label)
        for x, share in zip(line.x, shares.value, strict=True):
            if not line.scale and not np.isnan(share):
                axes.annotate(f"{share:.1f}", (x, share), (9, -4), textcoords="offset points")
    axes.set(ylabel="Share (%)", ylim=(0, 102))
    style.legend_below(axes)


def opponents(result: SweepResult, axes: Axes) -> None:
    labels = [style.short(values_of(point.params)) for point in result.points]
    margins = style.intervals_of([point.margin for point in result.points])
    style.ranked_dots(axes, labels, margins, MARGIN_AXIS)
    axes.set_ylabel("Opponent")


def _changes_in(name: str, result: SweepResult, scale: float) -> Intervals:
    """Where the run has no paired figure, each point's own interval stands in for it."""
    if result.changes and name in result.changes[0]:
        return style.intervals_of([change[name] for change in result.changes], scale)
    levels = style.intervals_of([point[name] for point in result.points], scale)
    return Intervals(*(part[1:] - levels.value[0] for part in levels))


def changes(result: SweepResult, axes: Axes) -> None:
    """The shares that moved; or if none did, the score."""
    moving, (first, *others) = moving_figures(result), result.points
    words = words_of(result)
    shares = {  # the most telling first
        "made_rate": f"{words.many.capitalize()} made",
        "match_win": "Matches won",
        "take_rate": words.deals_with_it,
        "passed_rate": "Deals passed",
    }
    shown = {name: label for name, label in shares.items() if name in moving}
    scale, unit = 100, "percentage points"
    if not shown:
        shown, scale, unit = {"score": "Score"}, 1, "points a deal"
    if not set(shown) <= set(moving):
        style.nothing(axes, "Every value gave the same figures.")
        return
    if len(others) * len(shown) > MOST_LINES:
        shown = dict([*shown.items()][:1])
    figures = [_changes_in(name, result, scale) for name in shown]
    together = Intervals(*(np.concatenate(part) for part in zip(*figures, strict=True)))
    labels = [f"{label} with {briefly(each.params)}" for label in shown.values() for each in others]
    largest = np.sort(np.argsort(-np.abs(together.value), kind="stable")[:MOST_LINES])
    style.ranked_dots(
        axes,
        [style.short(labels[at]) for at in largest],
        Intervals(*(part[largest] for part in together)),
        style.short(f"Change from {briefly(first.params)} ({unit})", 50),
    )
