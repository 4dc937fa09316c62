"""The figures of `hands`."""

from __future__ import annotations

import math
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.language import say
from belote_sim.render import style
from belote_sim.render.style import INK
from belote_sim.stats.estimate import bounded, surely_not
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.chart import HOLDINGS, SIDE_ACES, cells_of
from belote_sim.studies.hands.result import HandsResult
from belote_sim.studies.hands.scales import Scale
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.wording import POSITIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LARGEST_GAIN, _LARGEST_AT_A_SCORE = 100, 30  # the colours go no further
_COUNTS_AROUND = 12  # drawn on either side of the break-evens
_WIDEST_BAND = 15


def gain_unit(result: HandsResult) -> str:
    return say("points") if result.score is None else say("matches per 100")


def chart(result: HandsResult, round: int, position: int | None, axes: Axes) -> None:
    cells = cells_of(result, round, position)
    holdings = [each for each in HOLDINGS if any((each, aces) in cells for aces in SIDE_ACES)]
    if not holdings:
        return style.nothing(axes, say("Too few hands reached this turn."))
    largest = _LARGEST_GAIN if result.score is None else _LARGEST_AT_A_SCORE
    gains = np.full((len(holdings), len(SIDE_ACES)), np.nan)
    for (line, holding), aces in product(enumerate(holdings), SIDE_ACES):
        if row := cells.get((holding, aces)):
            gains[line, aces] = row.number("gain")
            _write_cell(axes, aces, line, row, largest)
    style.heat_map(axes, gains, cmap="RdBu", vmin=-largest, vmax=largest)
    axes.set_yticks(range(len(holdings)), list(map(wording.holding, holdings)))
    in_a_cell = say("Each cell: gain in {unit} · contracts made", unit=gain_unit(result))
    axes.set(xticks=SIDE_ACES, xlabel=say("Aces in other suits") + f"\n{in_a_cell}")
    key = say("(x is any other trump)")
    if round == 1:
        key = say("(x is any other trump, ↑ is the face-up card)")
    axes.set_ylabel(say("Trumps held") + f"\n{key}")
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


def _worth_drawing(result: HandsResult, scale: Scale) -> list[Row]:
    """The counts near the break-evens whose gain is known well enough."""
    turns = scale.turns(result)
    evens = [turn.count.value for turn in turns if turn.count.value is not None]
    lowest, highest = min(evens, default=-math.inf), max(evens, default=math.inf)
    rows = []
    for row in table_rows(result, scale.table):
        is_near = lowest - _COUNTS_AROUND <= row.whole("count") <= highest + _COUNTS_AROUND
        if is_near and (gain := bounded(row.estimate("gain"))):
            value, _, high = gain
            if high - value < _WIDEST_BAND:
                rows.append(row)
    return rows


def gain_by_count(result: HandsResult, scale: Scale, axes: Axes) -> None:
    if not (shown := _worth_drawing(result, scale)):
        return style.nothing(axes, say("Too few deals to draw this."))
    panels = style.side_by_side(axes)
    for round, panel in enumerate(panels, 1):
        for series, name in enumerate(POSITIONS):
            rows = [row for row in shown if (row["round"], row["position"]) == (round, series + 1)]
            counts, gains = style.column(rows, "count"), style.intervals(rows, "gain")
            label = say(name).capitalize() if round == 1 else None
            style.band(panel, counts, gains, series, marker="", label=label)
        panel.axhline(0, color=INK, lw=1)
        panel.set_xlabel(say("The hand's count, in round {round}", round=round))
        if not any(row["round"] == round for row in shown):
            panel.set_xticks([])
    panels[0].set_ylabel(say("Gain of taking over passing") + f"\n({gain_unit(result)})")
    style.legend_below(axes, 4)
