"""The figures of `match`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.result import names_of, table_rows
from belote_sim.render import style
from belote_sim.render.style import BLUE, INK, column
from belote_sim.studies.match.result import MatchResult
from belote_sim.studies.shared.presentation.plots import side_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def lengths(result: MatchResult, axes: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    rows = table_rows(result, "lengths")
    shares = style.shares(column(rows, "matches"), result.matches)
    thin = {"elinewidth": 1, "capsize": 2 if len(rows) < 30 else 0}
    axes.bar(column(rows, "deals"), shares.value, yerr=shares.errors, color=BLUE, error_kw=thin)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Deals in the match", ylabel="Share of the matches (%)")


def final_scores(result: MatchResult, axes: Axes) -> None:
    rows, names = table_rows(result, "final_scores"), names_of(result)
    for series, (side, team) in enumerate({"a": result.a, "b": result.b}.items()):
        shares = style.shares_at_least(column(rows, side), result.matches)
        label = style.short(names[series], 32) if names else side_label(side, team)
        style.band(axes, column(rows, "score"), shares, series, marker="", label=label)
    if not result.rule_options.get("length"):
        target, at_the_top = result.rule_options.target, ("data", "axes fraction")
        axes.axvline(target, color=INK, lw=1)
        axes.annotate(f" target {target:,}", (target, 1), xycoords=at_the_top, va="top")
    axes.set(
        xlabel="Final score (points)",
        ylabel="Matches that ended on\nat least that score (%)",
        ylim=(0, 104),
    )
    style.legend_below(axes, 2)
