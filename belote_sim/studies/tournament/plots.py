"""The figures of `tournament`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.render import style
from belote_sim.stats.estimate import surely_not
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS, match_goal
from belote_sim.studies.tournament.result import TournamentResult, sure_margin

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def ratings(result: TournamentResult, axes: Axes) -> None:
    rows = table_rows(result, "standings")
    labels = [style.short(row.text("team")) for row in rows]
    unit = f"Elo, per match {match_goal(result.rule_options)}"
    style.ranked_dots(axes, labels, style.intervals(rows, "elo"), unit)


def gauntlet(result: TournamentResult, axes: Axes) -> None:
    rows = [row for row in table_rows(result, "cross_table") if row["team"] == result.challenger]
    labels = [style.short(row.text("opponent")) for row in rows]
    style.ranked_dots(axes, labels, style.intervals(rows, "margin"), MARGIN_AXIS)
    axes.set_ylabel("Opponent")


def cross_table(result: TournamentResult, axes: Axes) -> None:
    names, pairs = [rated.team for rated in result.ratings], result.pairs
    margins = np.full((len(names), len(names)), np.nan)
    largest = max(abs(pair.margin.value or 0) for pair in pairs) or 1
    decimals, size = 1 if len(names) < 8 else 0, min(10, 85 / len(names))
    for pair in pairs:
        y, x = names.index(pair.team), names.index(pair.opponent)
        margin = margins[y, x] = pair.margin.value or 0
        label = style.signed(margin, decimals)
        if not surely_not(sure_margin(result, pair), 0):
            label = f"({label})"
        colour = "white" if abs(margin) > 0.6 * largest else style.INK
        axes.text(x, y, label, ha="center", va="center", color=colour, fontsize=size)
    style.heat_map(axes, margins, MARGIN_AXIS, cmap="RdBu", vmin=-largest, vmax=largest)
    places = range(len(names))
    axes.set_xticks(places, [str(place + 1) for place in places])
    labels = [style.short(f"{rank}. {name}", 24) for rank, name in enumerate(names, 1)]
    axes.set_yticks(places, labels, fontsize=10)
    axes.set_xlabel("Opponent, by rank")
    style.set_height(axes, max(3.2, 1.3 + 0.5 * len(names)))
