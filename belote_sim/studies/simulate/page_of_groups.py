"""What the result of `simulate --by` says about its groups, and their figures."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.render import style
from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import SMALLEST_SAMPLE
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.simulate.result import SimulateResult

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ROWS, _MOST_TICKS = 100, 32
_SEEN = "in the taker's five and the face-up card"
_HELD = "in the taker's eight cards"
_IN_WORDS = {
    "face_up": "Face-up card",
    "position": "The taker's position (1 is the forehand)",
    "round": "Round of the take",
    "level": "Level of the contract (250 is a capot)",
    "doubling": "Doubling (1 is a double, 2 a redouble)",
    "calls": "Calls in the auction",
    "opener": "Seat that opened",
    "opening": "Level of the opening bid (250 is a capot)",
    "belote": "Seat with the belote",
    "made": "Contract made (1 is yes)",
    "held": "Points held by a tie",
    **{
        f"{prefix}_{name}": f"{counted_cards} {where}"
        for prefix, where in (("bid", _SEEN), ("taker", _HELD))
        for name, counted_cards in (
            ("trumps", "Trumps"),
            ("jack", "Jack of trumps"),
            ("nine", "Nine of trumps"),
            ("side_aces", "Side aces"),
        )
    },
    **{
        f"{name}_{team}": f"{what} by {seats}"
        for name, what in (("tricks", "Tricks won"), ("declared", "Points declared"))
        for team, seats in (("ns", "N-S"), ("ew", "E-W"))
    },
}
_AXES = {
    "margin": "A's margin (points a deal)",
    "made_rate": "Contracts made (%)",
    "taker_margin": "The taker's margin (points a take)",
}


def _in_words(column: str) -> str:
    return _IN_WORDS.get(column, column.capitalize())


def _cell(row: Row, column: str) -> str:
    if row[column] is None:
        return "nobody" if column == "belote" else "passed"
    show = {"face_up": wording.cards, "trumps": wording.suit}.get(column, str)
    return show(row.text(column))


def _largest(rows: list[Row], count: int) -> list[Row]:
    """The rows with the most deals, in the order that they had."""
    by_size = sorted(range(len(rows)), key=lambda index: -rows[index].whole("deals"))
    return [rows[index] for index in sorted(by_size[:count])]


def finding(result: SimulateResult) -> str:
    """The ends of the range of the made rate, or else of the margin. Empty if there is none."""
    for figure, size, what, written in (
        ("made_rate", "takes", "the share of the contracts made", percent),
        ("margin", "deals", "A's margin", margin),
    ):
        rows = [row for row in table_rows(result, "by_group") if row.whole(size) >= SMALLEST_SAMPLE]
        rows.sort(key=lambda row: row.number(figure) or 0)
        is_implied = figure == "made_rate" and {"made", "outcome"} & set(result.by)
        if len(rows) > 1 and not is_implied:
            low, high = (
                f"{written(row.estimate(figure))} at {_named(row, result.by)}"
                for row in (rows[0], rows[-1])
            )
            return f"Among the groups, {what} runs from {low} to {high}."
    return ""


def _named(row: Row, by: list[str]) -> str:
    return ", ".join(f"{column}={_cell(row, column)}" for column in by)


def exhibits(result: SimulateResult) -> list[Exhibit]:
    if not result.by:
        return []
    by = " and ".join(result.by)
    shown = f"Bars are 95 % intervals. A group needs {SMALLEST_SAMPLE} deals to be drawn."
    figures = (
        ("groups", "margin", f"What is A's margin, by {by}?"),
        ("groups_made", "made_rate", f"How often is the contract made, by {by}?"),
        ("groups_taker", "taker_margin", f"What is the taker's margin, by {by}?"),
    )
    return [
        _table(result, by),
        *(
            Figure(name, title, shown, partial(_plot, result, what))
            for name, what, title in figures
        ),
    ]


def _table(result: SimulateResult, by: str) -> Grid:
    rows = table_rows(result, "by_group")
    lines = [
        [
            *(_cell(row, column) for column in result.by),
            f"{row.whole('deals'):,}",
            margin(row.estimate("margin")),
            percent(row.estimate("made_rate")),
            margin(row.estimate("taker_margin")),
        ]
        for row in _largest(rows, _MOST_ROWS)
    ]
    reading = f"The last two columns are of the group's takes, by either team. {wording.INTERVALS}"
    if len(rows) > len(lines):
        all_groups = counted(len(rows), "group")
        reading += f" These are the largest {len(lines)} of {all_groups}: --json has them all."
    header = [*result.by, "Deals", "A's margin", "Made", "Taker's margin"]
    return Grid(f"By {by}", reading, header, lines, labels=len(result.by))


def _plot(result: SimulateResult, figure: str, axes: Axes) -> None:
    """The last column gives a series for each value, if it has few and there is another."""
    rows = [row for row in table_rows(result, "by_group") if row[f"{figure}_low"] is not None]
    rows = [row for row in rows if row.whole("deals") >= SMALLEST_SAMPLE]
    if figure != "made_rate":  # passed deals are all worth 0
        rows = [row for row in rows if row.whole("takes")]
    if not rows:
        return style.nothing(axes, "No group has enough takes.")
    across, split = result.by[:-1], result.by[-1:]
    if not across or len({row[split[0]] for row in rows}) > len(style.SERIES):
        across, split = result.by, []

    def tick(row: Row) -> str:
        return " ".join(_cell(row, column) for column in across)

    every_tick = list(dict.fromkeys(map(tick, rows)))
    ticks = every_tick
    if len(ticks) > _MOST_TICKS:
        ticks = list(dict.fromkeys(map(tick, _largest(rows, _MOST_TICKS))))
    series: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: _named(row, split)):
        if tick(row) in ticks:
            series.setdefault(_named(row, split), []).append(row)
    for index, (label, own) in enumerate(series.items()):
        shift = 0.14 * (index - len(series) / 2 + 0.5)  # so that no error bar hides another
        x = np.array([ticks.index(tick(row)) for row in own]) + shift
        figures = style.intervals(own, figure, 100 if figure == "made_rate" else 1)
        style.dots(axes, x, figures, index, label=label, markersize=5)
    if figure != "made_rate":
        axes.axhline(0, color=style.INK, lw=1)
    is_crowded = sum(len(label) + 1 for label in ticks) > 60
    axes.set_xticks(range(len(ticks)), ticks, rotation=90 if is_crowded else 0)
    label = _in_words(across[0]) if len(across) == 1 else ", ".join(across)
    if len(ticks) < len(every_tick):
        label += " (the largest groups)"
    axes.set(xlabel=label, ylabel=_AXES[figure], xlim=(-0.6, len(ticks) - 0.4))
    if split:
        style.legend_below(axes, 2 if len(series) == len(style.SERIES) else len(series))
