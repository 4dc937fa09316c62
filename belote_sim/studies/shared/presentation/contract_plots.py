"""The figures of Contrée's contracts. Each has the levels across, and a series for each team."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import Result, table_rows
from belote_sim.game.calls import LEVELS
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.notation.calls import write_level
from belote_sim.render import style
from belote_sim.stats.rows import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FEWEST = 30  # cases; fewer would be all error bar
MOST_TEAMS = len(style.SERIES)
_SPREAD = (0.05, 0.25, 0.5, 0.75, 0.95)


def _by_team(result: Result, table: str) -> Iterator[tuple[int, str, float, list[Row]]]:
    """Each team's series and label, its shift from the levels' ticks, and its rows."""
    teams = [row.text("team") for row in table_rows(result, "contracts")][:MOST_TEAMS]
    rows = table_rows(result, table)
    for series, team in enumerate(teams):
        shift = 0.2 * (series - len(teams) / 2 + 0.5)  # so that no bar hides another
        yield series, style.short(team, 32), shift, [row for row in rows if row["team"] == team]


def _levels_across(axes: Axes, **ticks: object) -> None:
    axes.set_xticks(range(len(LEVELS)), list(map(write_level, LEVELS)), **ticks)
    axes.set(xlabel="Level of the contract", xlim=(-0.6, len(LEVELS) - 0.4))


def _dots(result: Result, axes: Axes, figure: str, cases: str, fewest: int = FEWEST) -> bool:
    """Draws a figure at the levels that have enough `cases`. Gives whether there are any."""
    is_drawn = False
    for series, label, shift, rows in _by_team(result, "levels"):
        if rows := [row for row in rows if row.whole(cases) >= fewest]:
            x = [LEVELS.index(row.whole("level")) + shift for row in rows]
            figures = style.intervals(rows, figure, 100 if figure.endswith("_rate") else 1)
            style.dots(axes, x, figures, series, label=label, markersize=5)
            is_drawn = True
    return is_drawn


def _finish(axes: Axes, ylabel: str) -> None:
    _levels_across(axes)
    axes.set(ylabel=ylabel)
    style.legend_below(axes)


def bid(result: Result, axes: Axes) -> None:
    if not _dots(result, axes, "bid_rate", "contracts", fewest=1):
        return style.nothing(axes, "Nobody bid.")
    axes.set(ylim=(0, None))
    _finish(axes, "The team's deals (%)")


def made_and_doubled(result: Result, axes: Axes) -> None:
    if not any(row.whole("contracts") >= FEWEST for row in table_rows(result, "levels")):
        return style.nothing(axes, "No level has enough contracts.")
    panels = style.side_by_side(axes)
    for panel, name in zip(panels, ("made", "doubled"), strict=True):
        _dots(result, panel, f"{name}_rate", "contracts")
        _levels_across(panel, rotation=90)
        panel.set_title(name.capitalize(), fontsize=11)
    panels[0].set(ylabel="The team's contracts (%)", ylim=(-3, 103))
    style.legend_below(axes)


def earned(result: Result, axes: Axes) -> None:
    if not _dots(result, axes, "taker_margin", "contracts"):
        return style.nothing(axes, "No level has enough contracts.")
    axes.axhline(0, color=style.INK, lw=1)
    _finish(axes, "The taker's margin\n(points a contract)")


def doubling(result: Result, axes: Axes) -> None:
    if not _dots(result, axes, "double_gain", "doubles"):
        return style.nothing(axes, "No level has enough doubles.")
    axes.axhline(0, color=style.INK, lw=1)
    _finish(axes, "The doubling team's gain\n(points a double)")


def points(result: Result, axes: Axes) -> None:
    if not table_rows(result, "level_points"):
        return style.nothing(axes, "Nobody bid.")
    for series, label, shift, rows in _by_team(result, "level_points"):
        if not (levels := sorted({row.whole("level") for row in rows})):
            continue
        spreads = [_spread([row for row in rows if row["level"] == level]) for level in levels]
        lowest, low, median, high, highest = np.minimum(spreads, DEAL_POINTS).T
        x, look = [LEVELS.index(level) + shift for level in levels], style.SERIES[series]
        axes.vlines(x, lowest, highest, color=look["color"], lw=1)
        axes.vlines(x, low, high, color=look["color"], lw=5, alpha=0.5)
        axes.plot(x, median, **look | {"linestyle": "", "label": label})
    needed = np.minimum(LEVELS, DEAL_POINTS)
    ticks = np.arange(len(LEVELS))
    axes.hlines(needed, ticks - 0.45, ticks + 0.45, color=style.INK, lw=1.2, label="The bid")
    axes.set(ylim=(0, None))
    _finish(axes, "The taker's trick points")


def _spread(rows: list[Row]) -> style.Column:
    """The rows are in rising order of their points."""
    so_far = style.column(rows, "contracts").cumsum()
    return style.column(rows, "taker_points")[np.searchsorted(so_far / so_far[-1], _SPREAD)]
