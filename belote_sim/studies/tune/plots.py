"""The figures of `tune`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.notation.spelling import spell
from belote_sim.render import style
from belote_sim.studies.shared.presentation.plots import use_log_scale_of_deals
from belote_sim.studies.shared.presentation.wording import MARGIN_AXIS
from belote_sim.studies.tune.result import TuneResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def progress(result: TuneResult, axes: Axes) -> None:
    """On a logarithmic scale of deals, since the early rounds are short and gain the most."""
    rows = table_rows(result, "progress")
    margins = style.intervals(rows, "margin")
    label = "Centre of the search"
    style.band(axes, style.column(rows, "deals"), margins, label=label, markersize=3)
    answer = style.intervals_of([result.best.margin])
    style.dots(axes, [result.deals], answer, 1, label="Answer, on fresh deals")
    axes.axhline(0, color=style.INK, lw=1)
    use_log_scale_of_deals(axes)
    axes.set(xlabel="Deals spent", ylabel=MARGIN_AXIS)
    style.legend_below(axes)


def parameters(result: TuneResult, axes: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    ranges, rounds, best = result.ranges, result.rounds, result.best.params
    values = np.array([list(each.params.values()) for each in rounds], float).T
    low, high = np.array(list(ranges.values()), float).T[:, :, None]
    shares = 100 * (values - low) / (high - low)
    style.heat_map(axes, shares, "Place in its range (%)", 1, cmap="cividis", vmin=0, vmax=100)
    labels = [style.short(f"{key} → {spell(best[key])}") for key in ranges]
    axes.set_yticks(range(len(ranges)), labels)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="Round of the search", ylabel="Parameter, and its answer")
    style.set_height(axes, max(3, 1.3 + 0.26 * len(ranges)))
