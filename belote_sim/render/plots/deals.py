"""Figures of what happens on a deal and in a match."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from belote_sim.game.scoring import CAPOT_BONUS, DEAL_POINTS
from belote_sim.render.page import Summary, Tables
from belote_sim.render.plots import style
from belote_sim.render.plots.style import BLUE, GREY, INK, ORANGE, SERIES, column, errors, interval

_NEEDED = DEAL_POINTS // 2 + 1
_CAPOT = DEAL_POINTS + CAPOT_BONUS


def _binned(rows: list[dict[str, int]], name: str, side: str, edges: np.ndarray) -> np.ndarray:
    return np.histogram(column(rows, name), edges, weights=column(rows, side))[0]


def _mark_82(axes: Axes) -> None:
    axes.axvline(_NEEDED - 0.5, color=INK, lw=1)
    axes.annotate(
        f" {_NEEDED}", (_NEEDED, 1), xycoords=("data", "axes fraction"), va="top", color=INK
    )


def scores(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["scores"]
    edges = np.arange(-8.5, max(rows[-1]["score"], _CAPOT) + 11, 10)
    edges += 4 if summary["rule_options"]["rounding"] == 10 else 0
    for series, side in enumerate("ab"):
        counts = _binned(rows, "score", side, edges)
        value, low, high = style.shares(counts, summary["deals"])
        high[counts == 0] = np.nan
        centres = edges[:-1] + 5 + (2 * series - 1) * 2
        colour = {"color": SERIES[series]["color"], "alpha": 1 - 0.25 * series}
        label = style.side_label(summary, side)
        spread = errors(value, low, high)
        bars = {"elinewidth": 0.8, "capsize": 0}
        axes.bar(centres, value, 4, yerr=spread, error_kw=bars, label=label, **colour)
    _mark_82(axes)
    axes.set(xlabel="Score on the deal (points, in tens)", ylabel="Deals (%)")
    style.legend_below(axes, 2)


def trick_points(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["trick_points"]
    if not rows:
        return style.nothing(axes, "Nobody took.")
    edges = np.arange(-3.5, _CAPOT + 12, 5)
    for series, side in enumerate("ab"):
        counts = _binned(rows, "taker_points", side, edges)
        if counts.any():
            line = {
                "drawstyle": "steps-mid",
                "marker": "",
                "label": style.side_label(summary, side),
            }
            style.band(axes, edges[:-1] + 2.5, style.shares(counts, counts.sum()), series, **line)
    _mark_82(axes)
    axes.set(xlabel="The taker's trick points (in fives)", ylabel="Takes (%)", ylim=(0, None))
    style.legend_below(axes, 2)


def turns(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["turns"]
    x = np.array([0, 1, 2, 3, 4.6, 5.6, 6.6, 7.6])
    bottom = np.zeros(len(rows))
    for outcome, colour, hatch in (
        ("made", BLUE, ""),
        ("held", GREY, ".."),
        ("failed", ORANGE, "//"),
    ):
        share = 100 * column(rows, outcome) / summary["deals"]
        if share.any() or outcome != "held":
            look = {"color": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}
            axes.bar(x, share, 0.75, bottom, label=outcome.capitalize(), **look)
        bottom += share
    taken = interval(rows, "take_rate", 100)
    axes.errorbar(x, taken[0], errors(*taken), fmt="none", color=INK, lw=1)
    axes.set_xticks(x, [str(row["position"]) for row in rows])
    axes.set_xticks([1.5, 6.1], ["\nRound 1", "\nRound 2"], minor=True)
    axes.tick_params(axis="x", which="both", length=0)
    axes.set(xlabel="The taker's position (1 is the forehand)", ylabel="Deals (%)", ylim=(0, None))
    style.legend_below(axes)


def face_up(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["face_up"]
    kinds = (("take_rate", "Taken, of the deals"), ("made_rate", "Made, of the takes"))
    for series, (name, label) in enumerate(kinds):
        figures = interval(rows, name, 100)
        look = SERIES[series] | {"linestyle": "", "markersize": 7}
        x = np.arange(len(rows)) + 0.16 * series - 0.08
        axes.errorbar(x, figures[0], errors(*figures), label=label, **look)
    axes.set_xticks(range(len(rows)), [row["face_up"].replace("T", "10") for row in rows])
    axes.set(xlabel="Rank of the face-up card", ylabel="Share (%)", ylim=(0, 104))
    style.legend_below(axes)


def trumps_held(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = [row for row in tables["trumps_held"] if row["takes"]]
    rows = [row for row in rows if row["takes"] >= 30] or rows  # the rest would be all error bar
    if not rows:
        return style.nothing(axes, "Nobody took.")
    x, takes = column(rows, "trumps_held"), column(rows, "takes")
    axes.bar(x, 100 * takes / takes.sum(), 0.6, color="#cfcfcf", label="Share of the takes")
    made = interval(rows, "made_rate", 100)
    axes.errorbar(x, made[0], errors(*made), label="Made", **SERIES[0])
    axes.set(
        xlabel="Trumps in the taker's eight cards", ylabel="Share (%)", ylim=(0, 104), xticks=x
    )
    style.legend_below(axes)


def convergence(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["convergence"]
    rows = [row for row in rows if row["deals"] * 300 >= rows[-1]["deals"]]
    marker = "o" if len(rows) == 1 else ""
    style.band(axes, column(rows, "deals"), interval(rows, "margin"), marker=marker)
    axes.axhline(0, color=INK, lw=1)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda deals, _: f"{deals:,.10g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set(xlabel="Deals", ylabel="A's margin (points a deal)")


def lengths(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["lengths"]
    figures = style.shares(column(rows, "matches"), summary["matches"])
    bars = {"elinewidth": 1, "capsize": 2 if len(rows) < 30 else 0}
    axes.bar(column(rows, "deals"), figures[0], yerr=errors(*figures), color=BLUE, error_kw=bars)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Deals in the match", ylabel="Matches (%)")


def final_scores(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["final_scores"]
    for series, side in enumerate("ab"):
        at_least = column(rows, side)[::-1].cumsum()[::-1]
        line = {"marker": "", "label": style.side_label(summary, side)}
        figures = style.shares(at_least, summary["matches"])
        style.band(axes, column(rows, "score"), figures, series, **line)
    target = summary["rule_options"]["target"]
    axes.axvline(target, color=INK, lw=1)
    axes.annotate(f" target {target:,}", (target, 1), xycoords=("data", "axes fraction"), va="top")
    axes.set(xlabel="Final score (points)", ylabel="Matches with at least that (%)", ylim=(0, 104))
    style.legend_below(axes, 2)
