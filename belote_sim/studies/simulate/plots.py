"""The figures of `simulate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.game.scoring import CAPOT_BONUS, DEAL_POINTS
from belote_sim.render import style
from belote_sim.render.style import BLUE, GREY, INK, ORANGE, SERIES, Column, column, intervals
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.plots import side_label
from belote_sim.studies.simulate.result import SimulateResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NEEDED = DEAL_POINTS // 2 + 1
_CAPOT = DEAL_POINTS + CAPOT_BONUS
_WIDEST_IN_TENS = 500  # points; Contrée's higher scores get wider bars
_FEWEST_TAKES = 30  # fewer would be all error bar
_OUTCOMES = (("made", BLUE, ""), ("held", GREY, ".."), ("failed", ORANGE, "//"))


def _binned(rows: list[Row], name: str, side: str, edges: Column) -> Column:
    return np.histogram(column(rows, name), edges, weights=column(rows, side))[0]


def _labels(result: SimulateResult) -> dict[str, str]:
    return {"a": side_label("a", result.a), "b": side_label("b", result.b)}


def _mark_what_is_needed(axes: Axes) -> None:
    axes.axvline(_NEEDED - 0.5, color=INK, lw=1)
    top = {"xycoords": ("data", "axes fraction"), "va": "top"}
    axes.annotate(f" {_NEEDED}", (_NEEDED, 1), color=INK, **top)


def scores(result: SimulateResult, axes: Axes) -> None:
    rows = table_rows(result, "scores")
    highest = max(rows[-1].whole("score"), _CAPOT)
    width = 10 if not result.doubled_rate else 10 * (1 + highest // _WIDEST_IN_TENS)
    last_of_first = 5.5 if result.rule_options.rounding == 10 else 1.5
    edges = np.arange(last_of_first - width, highest + width + 1, width, dtype=np.float64)
    for series, (side, label) in enumerate(_labels(result).items()):
        counts = _binned(rows, "score", side, edges)
        shares = style.shares(counts, result.deals)
        shares.high[counts == 0] = np.nan
        centres = edges[:-1] + width * (0.7 if series else 0.3)
        colour = {"color": SERIES[series]["color"], "alpha": 1 - 0.25 * series}
        thin = {"elinewidth": 0.8, "capsize": 0}
        look = {"yerr": shares.errors, "error_kw": thin, "label": label, **colour}
        axes.bar(centres, shares.value, 0.4 * width, **look)
    if not result.doubled_rate:
        _mark_what_is_needed(axes)
    steps = "tens" if width == 10 else f"steps of {width}"
    axes.set(xlabel=f"Score on the deal (points, in {steps})", ylabel="Deals (%)")
    style.legend_below(axes, 2)


def trick_points(result: SimulateResult, axes: Axes) -> None:
    rows = table_rows(result, "trick_points")
    if not rows:
        return style.nothing(axes, "Nobody took.")
    edges = np.arange(-3.5, _CAPOT + 12, 5, dtype=np.float64)
    for series, (side, label) in enumerate(_labels(result).items()):
        counts = _binned(rows, "taker_points", side, edges)
        if counts.any():
            x, shares = edges[:-1] + 2.5, style.shares(counts, counts.sum())
            style.band(axes, x, shares, series, drawstyle="steps-mid", marker="", label=label)
    _mark_what_is_needed(axes)
    axes.set(xlabel="The taker's trick points (in fives)", ylabel="Takes (%)", ylim=(0, None))
    style.legend_below(axes, 2)


def turns(result: SimulateResult, axes: Axes) -> None:
    rows = table_rows(result, "turns")
    x = np.array([0, 1, 2, 3, 4.6, 5.6, 6.6, 7.6])
    bottom = np.zeros(len(rows))
    for outcome, colour, hatch in _OUTCOMES:
        share = 100 * column(rows, outcome) / result.deals
        if share.any() or outcome != "held":
            look = {"color": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}
            axes.bar(x, share, 0.75, bottom, label=outcome.capitalize(), **look)
        bottom += share
    taken = intervals(rows, "take_rate", 100)
    axes.errorbar(x, taken.value, taken.errors, fmt="none", color=INK, lw=1)
    axes.set_xticks(x, [row.text("position") for row in rows])
    axes.set_xticks([1.5, 6.1], ["\nRound 1", "\nRound 2"], minor=True)
    axes.tick_params(axis="x", which="both", length=0)
    axes.set(xlabel="The taker's position (1 is the forehand)", ylabel="Deals (%)", ylim=(0, None))
    style.legend_below(axes)


def face_up(result: SimulateResult, axes: Axes) -> None:
    rows = table_rows(result, "face_up")
    x = np.arange(len(rows))
    style.dots(axes, x - 0.08, intervals(rows, "take_rate", 100), 0, label="Taken, of the deals")
    style.dots(axes, x + 0.08, intervals(rows, "made_rate", 100), 1, label="Made, of the takes")
    axes.set_xticks(x, [wording.rank(row.text("face_up")) for row in rows])
    axes.set(xlabel="Rank of the face-up card", ylabel="Share (%)", ylim=(0, 104))
    style.legend_below(axes)


def trumps_held(result: SimulateResult, axes: Axes) -> None:
    rows = [row for row in table_rows(result, "trumps_held") if row.whole("takes")]
    rows = [row for row in rows if row.whole("takes") >= _FEWEST_TAKES] or rows
    if not rows:
        return style.nothing(axes, "Nobody took.")
    x, takes = column(rows, "trumps_held"), column(rows, "takes")
    axes.bar(x, 100 * takes / takes.sum(), 0.6, color="#cfcfcf", label="Share of the takes")
    made = intervals(rows, "made_rate", 100)
    axes.errorbar(x, made.value, made.errors, label="Made", **SERIES[0])
    axes.set(xlabel="Trumps in the taker's eight cards", xticks=x)
    axes.set(ylabel="Share (%)", ylim=(0, 104))
    style.legend_below(axes)
