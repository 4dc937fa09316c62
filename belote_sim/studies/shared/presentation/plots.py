"""What the figures of several studies have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.result import Result, names_of, table_rows
from belote_sim.render import style
from belote_sim.studies.shared.presentation.teams import TeamInfo

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The last point has at most this many times the deals of the first. Earlier points have bands so
# wide that they would hide the rest.
_WIDEST_RATIO = 300


def convergence(result: Result, axes: Axes) -> None:
    rows = table_rows(result, "convergence")
    rows = [row for row in rows if row.whole("deals") * _WIDEST_RATIO >= rows[-1].whole("deals")]
    marker = "o" if len(rows) == 1 else ""
    style.band(axes, style.column(rows, "deals"), style.intervals(rows, "margin"), marker=marker)
    axes.axhline(0, color=style.INK, lw=1)
    use_log_scale_of_deals(axes)
    axes.set(xlabel="Deals played", ylabel=margin_axis(result))


def use_log_scale_of_deals(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(lambda deals, _: f"{deals:,.10g}")
    axes.xaxis.set_minor_formatter("")


def margin_axis(result: Result) -> str:
    team = next(iter(names_of(result)), "team A")
    return style.short(f"Margin of {team}", 36) + "\n(points a deal)"


def side_label(side: str, team: TeamInfo) -> str:
    return style.short(f"{side.upper()}: {team.team}", 32)
