"""The figures of `hands`."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import rows_of
from belote_sim.render import style
from belote_sim.render.style import INK
from belote_sim.stats.estimate import bounded, surely_not
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.result import FEWEST_HANDS, HandsResult
from belote_sim.studies.shared.wording import POSITIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# The chart's lines, from the top. An x is any trump but the jack and the nine, and ↑ is face up.
_HOLDINGS = (
    *("J 9 x x", "J 9 x", "J 9", "J↑ 9 x", "J↑ 9", "J 9↑ x", "J 9↑"),
    *("J x x x", "J x x", "J x", "J", "J↑ x x", "J↑ x", "J↑"),
    *("9 x x x", "9 x x", "9 x", "9", "9↑ x x x", "9↑ x x", "9↑ x", "9↑"),
    *("x x x x x", "x x x x", "x x x", "x x"),
)
_LARGEST_GAIN, _LARGEST_AT_A_SCORE = 100, 30  # the colours go no further
_COUNTS_AROUND = 12  # drawn on either side of the break-evens
_WIDEST_BAND = 15


def gain_unit(result: HandsResult) -> str:
    return "points" if result.score is None else "points of match chance"


def _holding_of(row: Row) -> str:
    tops = [rank for rank, name in (("J", "jack"), ("9", "nine")) if row[name]]
    marked = [f"{rank}↑" if rank == row.get("face_up") else rank for rank in tops]
    return " ".join([*marked, *["x"] * (row.whole("trumps") - len(tops))])


def chart(result: HandsResult, round: int, position: int | None, axes: Axes) -> None:
    """A run of release 0.1.0 has no position."""
    cells = {
        (_holding_of(row), row.whole("side_aces")): row
        for row in rows_of(result, "chart")
        if (row["round"], row.get("position")) == (round, position)
        and row.whole("hands") >= FEWEST_HANDS
    }
    holdings = [each for each in _HOLDINGS if any((each, aces) in cells for aces in range(4))]
    if not holdings:
        return style.nothing(axes, "Too few hands reached this turn.")
    largest = _LARGEST_GAIN if result.score is None else _LARGEST_AT_A_SCORE
    gains = np.full((len(holdings), 4), np.nan)
    for (line, holding), aces in product(enumerate(holdings), range(4)):
        if row := cells.get((holding, aces)):
            gains[line, aces] = row.number("gain")
            _write_cell(axes, aces, line, row, largest)
    axes.imshow(gains, cmap="RdBu", vmin=-largest, vmax=largest, aspect="auto")
    axes.set_yticks(range(len(holdings)), holdings)
    axes.set(xticks=range(4), xlabel=f"Side aces\n(each cell: gain in {gain_unit(result)} · made)")
    axes.set_ylabel(
        "Trumps (x: not J or 9; ↑: face up)" if round == 1 else "Trumps (x: not J or 9)"
    )
    axes.grid(False)
    style.set_height(axes, max(1.6 + 0.28 * len(holdings), 3.9))


def _write_cell(axes: Axes, x: int, y: int, row: Row, largest: int) -> None:
    gain, made = row.number("gain") or 0, row.number("made_rate") or 0
    written = style.signed(gain, 0)
    if not surely_not(row.estimate("gain"), 0):
        written = f"({written})"
    if row.get("disputed_by"):
        written += "*"
        axes.bar(x, 0.86, 0.96, y - 0.43, fill=False, edgecolor=INK, lw=1.3)
    colour = "white" if abs(gain) > 0.55 * largest else INK
    weight = "bold" if gain > 0 else "normal"
    label = f"{written} · {100 * made:.0f} %"
    axes.text(x, y, label, ha="center", va="center", color=colour, size=10, weight=weight)


def _worth_drawing(result: HandsResult) -> list[Row]:
    """The counts near the break-evens whose gain is known well enough."""
    is_fitted = hasattr(result, "thresholds")
    turns = result.thresholds if is_fitted else result.break_even
    evens = [turn.count.value for turn in turns if turn.count.value is not None]
    lowest, highest = min(evens, default=-math.inf), max(evens, default=math.inf)
    rows = []
    for row in rows_of(result, "by_card_count" if is_fitted else "by_counts"):
        is_near = lowest - _COUNTS_AROUND <= row.whole("count") <= highest + _COUNTS_AROUND
        if is_near and (gain := bounded(row.estimate("gain"))):
            value, _, high = gain
            if high - value < _WIDEST_BAND:
                rows.append(row)
    return rows


def gain_by_count(result: HandsResult, axes: Axes) -> None:
    panels = style.side_by_side(axes)
    shown = _worth_drawing(result)
    for round, panel in enumerate(panels, 1):
        for series, name in enumerate(POSITIONS):
            rows = [row for row in shown if (row["round"], row["position"]) == (round, series + 1)]
            counts, gains = style.column(rows, "count"), style.intervals(rows, "gain")
            label = name.capitalize() if round == 1 else None
            style.band(panel, counts, gains, series, marker="", label=label)
        panel.axhline(0, color=INK, lw=1)
        panel.set_xlabel(f"Count, in round {round}")
    panels[0].set_ylabel(f"Gain ({gain_unit(result)})")
    style.legend_below(axes, 4)
