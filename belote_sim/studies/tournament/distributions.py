"""What a page says of each team's distribution of points."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.render import style
from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.render.style import Column
from belote_sim.stats.estimate import amount, estimate, percent
from belote_sim.stats.samples import rate
from belote_sim.studies.shared.presentation.wording import INTERVALS
from belote_sim.studies.tournament.result import TournamentResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PERCENTILES = (10, 25, 50, 75, 90)
_MOST_BARS = 36
_TALLEST = 0.8  # of a team's line


def distribution_exhibits(result: TournamentResult) -> list[Exhibit]:
    if not table_rows(result, "scores"):
        return []
    return [
        Figure(
            "scores",
            "How many points does each team score on a deal?",
            "The share of its deals at each score, over all its meetings, with 95 % intervals. "
            "All teams have the same scale, and ◆ is the mean.",
            partial(_plot, result),
        ),
        _table(result),
    ]


def _distributions(result: TournamentResult) -> list[tuple[Column, Column]]:
    """By rank: the scores, which rise, and the plays that ended with each."""
    rows = table_rows(result, "scores")
    by_team = ([row for row in rows if row["team"] == rated.team] for rated in result.ratings)
    return [(style.column(own, "score"), style.column(own, "plays")) for own in by_team]


def _table(result: TournamentResult) -> Grid:
    rows = []
    for rated, (scores, plays) in zip(result.ratings, _distributions(result), strict=True):
        nothing = rate(result.deals * plays[scores == 0].sum() / plays.sum(), result.deals)
        at = np.searchsorted(100 * plays.cumsum(), np.array(_PERCENTILES) * plays.sum())
        mean = amount(rated.score or estimate(None))
        rows.append([rated.team, mean, percent(nothing), *(f"{each:.0f}" for each in scores[at])])
    return Grid(
        "Points a deal",
        "Each team's own score over all its meetings: the mean, how often it scores nothing, "
        f"and the percentiles. {INTERVALS}",
        ["Team", "Mean", "Nothing", *(f"{each}th" for each in _PERCENTILES)],
        rows,
    )


def _plot(result: TournamentResult, axes: Axes) -> None:
    distributions = _distributions(result)
    highest = max(scores[-1] for scores, _ in distributions)
    width = 10 * max(math.ceil(highest / 10 / _MOST_BARS), 1)
    edges = np.arange(-width / 2, highest + width, width) - 0.5
    binned = [np.histogram(scores, edges, weights=plays)[0] for scores, plays in distributions]
    shares = [style.shares(result.deals * each / each.sum(), result.deals) for each in binned]
    tallest = max(each.value.max() for each in shares)
    scale, lines = _TALLEST / tallest, range(len(shares))[::-1]
    for line, each, rated in zip(lines, shares, result.ratings, strict=True):
        errors = np.where(each.value > 0, scale * each.errors, np.nan)
        look = {"color": style.BLUE, "yerr": errors, "error_kw": {"elinewidth": 0.8, "capsize": 0}}
        axes.bar(edges[:-1] + width / 2, scale * each.value, 0.85 * width, line, **look)
        axes.plot(float(rated.score or math.nan), line, "D", color=style.ORANGE, mec=style.INK)
    labels = [style.short(rated.team, 24) for rated in result.ratings]
    axes.set_yticks(lines, labels, va="bottom")
    axes.set_ylim(-0.15, len(shares))
    axes.set_xlabel(f"Score on the deal (points, in steps of {width})")
    axes.set_ylabel(f"Share of its deals\n(tallest bar: {tallest:.0f} %)")
    style.set_height(axes, max(3.2, 1.3 + 0.6 * len(shares)))
