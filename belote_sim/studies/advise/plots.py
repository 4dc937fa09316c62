"""The figures of `advise`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.result import table_rows
from belote_sim.language import say
from belote_sim.render import style
from belote_sim.studies.advise.result import AdviseResult, Prospect
from belote_sim.studies.shared.presentation import wording

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _worth_drawing(result: AdviseResult) -> list[Prospect]:
    """The pass and the best of the other bids. Contrée has more than a figure can tell apart."""
    passing, *bids = result.options
    ranked = sorted(bids, key=lambda bid: -float(bid.match_win or bid.margin))
    return [passing, *(bid for bid in bids if bid in ranked[: len(style.SERIES) - 1])]


def prospects(result: AdviseResult, axes: Axes) -> None:
    rows = table_rows(result, "margins")
    for series, prospect in enumerate(_worth_drawing(result)):
        shares = style.shares_at_least(style.column(rows, prospect.bid), result.deals)
        line = {"marker": "", "drawstyle": "steps-pre", "label": wording.bid(prospect.bid)}
        style.band(axes, style.column(rows, "margin"), shares, series, **line)
    axes.axvline(0, color=style.INK, lw=1)
    axes.set(
        xlabel=say("Your margin on the deal (points)"),
        ylabel=say("At least that (%)"),
        ylim=(0, 102),
    )
    style.legend_below(axes, 4)
