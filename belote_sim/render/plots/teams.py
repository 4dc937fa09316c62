"""Figures that set teams against each other."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from belote_sim.render import text
from belote_sim.render.page import Summary, Tables
from belote_sim.render.pages.compare import SOURCES
from belote_sim.render.plots import style
from belote_sim.render.plots.style import BLUE, INK, errors, interval


def ranked_points(axes: Axes, labels: list[str], figures: list[Any], xlabel: str) -> None:
    y = np.arange(len(labels))
    axes.errorbar(figures[0], y, xerr=errors(*figures), fmt="o", color=BLUE, markersize=6)
    for row, value in zip(y, figures[0], strict=True):
        if not np.isnan(value):
            label = f"{value:+.0f}" if np.nanmax(np.abs(figures[0])) > 50 else f"{value:+.2f}"
            place = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
            axes.annotate(label.replace("-", "−"), (value, row), fontsize=10, **place)
    axes.axvline(0, color=INK, lw=1)
    axes.set_yticks(y, labels)
    axes.margins(x=0.1)
    axes.set(xlabel=xlabel, ylim=(len(labels) - 0.5, -0.7))
    axes.figure.set_figheight(1.3 + 0.55 * len(labels))


def sources(axes: Axes, summary: Summary, tables: Tables) -> None:
    labels = [SOURCES[row["source"]] for row in tables["margin_sources"]]
    figures = interval(tables["margin_sources"], "margin")
    ranked_points(axes, labels, figures, "A's gain (points a deal)")


def ratings(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["standings"]
    labels = [style.short(row["team"]) for row in rows]
    ranked_points(axes, labels, interval(rows, "elo"), f"Elo, per match to {summary['target']:,}")


def cross_table(axes: Axes, summary: Summary, tables: Tables) -> None:
    names = [row["team"] for row in tables["standings"]]
    margins = np.full((len(names), len(names)), np.nan)
    largest = max(abs(row["margin"]) for row in tables["cross_table"]) or 1
    for row in tables["cross_table"]:
        y, x = names.index(row["team"]), names.index(row["opponent"])
        margins[y, x] = row["margin"]
        decided = row["margin_low"] is not None and row["margin_low"] * row["margin_high"] > 0
        label = f"{row['margin']:+.{1 if len(names) < 8 else 0}f}".replace("-", "−")
        colour = "white" if abs(row["margin"]) > 0.6 * largest else INK
        size = min(10, 85 / len(names))
        label = label if decided else f"({label})"
        axes.text(x, y, label, ha="center", va="center", color=colour, fontsize=size)
    image = axes.imshow(margins, cmap="RdBu", vmin=-largest, vmax=largest, aspect="auto")
    axes.figure.colorbar(image, label=style.MARGIN, aspect=25)
    ranks = range(1, len(names) + 1)
    axes.set_xticks(range(len(names)), [str(rank) for rank in ranks])
    labels = [style.short(f"{rank}. {name}", 24) for rank, name in zip(ranks, names, strict=True)]
    axes.set_yticks(range(len(names)), labels, fontsize=10)
    axes.set_xlabel("Opponent, by rank")
    axes.grid(False)
    axes.figure.set_figheight(max(3.2, 1.3 + 0.5 * len(names)))


def losses(axes: Axes, summary: Summary, tables: Tables) -> None:
    rows = tables["ranking"]
    labels = [text.cards(row["card"]) for row in rows]
    ranked_points(axes, labels, interval(rows, "loss"), "Loss against the best card (points)")
