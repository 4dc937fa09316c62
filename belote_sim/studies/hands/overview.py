"""Several hand studies of one experiment, side by side. Each fits a count of its own, so they are
compared on the points scale, which is the same in all."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from belote_sim.render import style
from belote_sim.render.page import Figure, Grid, Overview
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import UNKNOWN, Estimate, amount, gap, surely_above, surely_below
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.hands.scales import points_listing, points_scale
from belote_sim.studies.shared.presentation.wording import INTERVALS, POSITIONS, quotation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Parts = Sequence[tuple[str, HandsResult]]

_TURNS = {
    f"{POSITIONS[position - 1].capitalize()}, round {round}": (round, position)
    for round in (1, 2)
    for position in (1, 4)
}


def overview(parts: Parts) -> Overview:
    rows = [
        [title, *(amount(_needed(result, *turn)) for turn in _TURNS.values())]
        for title, result in parts
    ]
    scale = points_scale(parts[0][1])
    return Overview(
        _finding(parts),
        [
            Figure(
                "counts_needed",
                f"What count do you need to take, on {scale}?",
                "Further left is bolder. Bars are 95 % intervals.",
                partial(_plot, parts),
            ),
            Grid(
                f"The count needed, on {scale}",
                f"Above it, taking beats passing. With {UNKNOWN}, the deals show no count at which "
                f"the better bid changes. {INTERVALS}",
                ["", *_TURNS],
                rows,
            ),
            points_listing(parts[0][1]),
        ],
    )


def _needed(result: HandsResult, round: int = 1, position: int = 1) -> Estimate:
    return next(t.count for t in result.break_even if (t.round, t.position) == (round, position))


def _finding(parts: Parts) -> str:
    (_, first), *others = parts
    if (usual := _needed(first).value) is None:
        return "These deals are too few to show the count that the forehand needs."
    told = f"On {points_scale(first)}, the forehand needs {usual:.0f} {_when(*parts[0])}."
    changes = [
        (among(gap(_needed(part[1]), _needed(first)), len(others)), _when(*part)) for part in others
    ]
    changes.sort(key=lambda change: change[0].value or 0)
    bolder = [change for change in changes if surely_below(change[0], 0)]
    warier = [change for change in reversed(changes) if surely_above(change[0], 0)]
    for sure, advice in ((bolder, "Be boldest {}: take from"), (warier, "Be wariest {}: wait for")):
        for change, when in sure[:1]:
            told += f" {advice.format(when)} {usual + (change.value or 0):.0f}."
    return told if bolder or warier else f"{told} No other part surely differs."


def _when(title: str, result: HandsResult) -> str:
    return f"at {result.score}" if result.score else f"in {quotation(title)}"


def _plot(parts: Parts, axes: Axes) -> None:
    lines = range(len(parts))
    for series, (label, turn) in enumerate(list(_TURNS.items())[:2]):
        counts = style.intervals_of([_needed(result, *turn) for _, result in parts])
        look = style.SERIES[series] | {"linestyle": "", "markersize": 6, "label": label}
        shifted = [line + 0.24 * series - 0.12 for line in lines]
        axes.errorbar(counts.value, shifted, xerr=counts.errors, **look)
    axes.set_yticks(lines, [style.short(title, 34) for title, _ in parts])
    axes.set(xlabel="Count at which taking starts to pay", ylim=(len(parts) - 0.5, -0.5))
    style.legend_below(axes, 2)
