"""The page of a sweep that varies both the team and its opponent."""

from collections.abc import Iterator
from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.render.text import settings
from belote_sim.stats.estimate import UNKNOWN, estimate, margin
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.wording import listed
from belote_sim.studies.sweep import maps, plots
from belote_sim.studies.sweep.layout import AGAINST, OPPONENT, Layout, Matrix
from belote_sim.studies.sweep.page_of_values import (
    MOST_FIGURES,
    Parts,
    edge_notes,
    numbered,
    table_of_bests,
    table_of_points,
    under,
)
from belote_sim.studies.sweep.result import Equilibrium, SweepResult, Weighted
from belote_sim.studies.sweep.words import clauses, values_of

_WIDEST = 11  # columns of margins in one table
_MOST_IN_A_FINDING = 3


def about_matrices(result: SweepResult, layout: Layout) -> Parts:
    equilibria, matrices = result.equilibria or [], layout.matrices
    exhibits: list[Exhibit] = [*_figures(result, layout, equilibria)]
    exhibits += [table for matrix in matrices for table in _payoffs(result, layout, matrix)]
    exhibits.append(table_of_bests(result, layout, "The best reply to each"))
    exhibits += map(_table_of_mixes, equilibria)
    exhibits.append(table_of_points(result, result.points, "Every value", in_terminal=False))
    finding = " ".join(map(_finding, equilibria[:_MOST_IN_A_FINDING]))
    notes = [
        "The equilibrium is among the values that were tried: there, neither side gains by "
        "changing alone."
    ]
    return finding, exhibits, notes + edge_notes(result)


def _figures(
    result: SweepResult, layout: Layout, equilibria: list[Equilibrium]
) -> Iterator[Figure]:
    subject = listed(layout.parameters)
    shown = zip(layout.matrices[:MOST_FIGURES], equilibria, strict=False)
    for index, (matrix, equilibrium) in enumerate(shown):
        yield Figure(
            numbered("matrix", index),
            f"Which {subject} answers each opponent{under(matrix.given)}?",
            "The team's margin. ★ is the best reply in its column, and a frame marks the "
            "equilibrium.",
            partial(maps.payoffs, result, matrix, equilibrium),
        )
    if len(layout.parameters) == 1 and len(layout.groups) <= MOST_FIGURES:
        yield Figure(
            "curve",
            f"Which {subject} is best against each opponent?",
            "The margin at each value, with its 95 % band.",
            partial(plots.curves, result, layout.groups),
        )


def _payoffs(result: SweepResult, layout: Layout, matrix: Matrix) -> Iterator[Grid]:
    points = result.points
    cells = [[points[index].margin for index in line] for line in matrix.indices]
    values = [[cell.value or 0 for cell in line] for line in cells]
    replies = [column.index(max(column)) for column in zip(*values, strict=True)]
    reach = max((cell.high or 0) - (cell.low or 0) for line in cells for cell in line) / 2
    reading = (
        f"The team's margin in points a deal. A column is a value of "
        f"{', '.join(layout.of_opponent)}, and * is the best reply to it."
    )
    if reach:
        reading += f" Each margin is within ± {reach:.2g}, at 95 %."

    def cell(row: int, column: int) -> str:
        mark = "*" if replies[column] == row else ""
        return f"{mark}{values[row][column]:+.2f}"

    for start in range(0, len(matrix.columns), _WIDEST):
        columns = range(len(matrix.columns))[start : start + _WIDEST]
        yield Grid(
            f"The payoff matrix{under(matrix.given)}" + (", continued" if start else ""),
            reading,
            [", ".join(layout.parameters), *(values_of(matrix.columns[at]) for at in columns)],
            [
                [values_of(params), *(cell(row, column) for column in columns)]
                for row, params in enumerate(matrix.rows)
            ],
            strong=[(replies[column], 1 + column - start) for column in columns],
        )


def _own_settings(params: Params) -> str:
    """A whole team goes by its name alone."""
    own = {key.lower().removeprefix(AGAINST): value for key, value in params.items()}
    return settings(own).removeprefix(f"{OPPONENT}=")


def _table_of_mixes(equilibrium: Equilibrium) -> Grid:
    def row(side: str, choice: Weighted) -> list[str]:
        reach = UNKNOWN
        if choice.low is not None and choice.high is not None:
            reach = f"{100 * choice.low:.0f} to {100 * choice.high:.0f}"
        return [side, _own_settings(choice.params), f"{100 * choice.weight:.0f}", reach]

    return Grid(
        f"The equilibrium{under(equilibrium.given)}",
        "How often each side makes each choice, and how far sampling could move that, at 95 %.",
        ["Side", "Choice", "Weight %", "Could be %"],
        [
            *(row("Team", choice) for choice in equilibrium.team),
            *(row("Opponent", choice) for choice in equilibrium.against),
        ],
        labels=2,
    )


def _mix(choices: list[Weighted]) -> str:
    used = [choice for choice in choices if choice.weight]
    if len(used) == 1:
        return _own_settings(used[0].params)
    shares = (f"{_own_settings(each.params)} ({100 * each.weight:.0f} %)" for each in used)
    return f"a mix of {listed(shares)}"


def _finding(equilibrium: Equilibrium) -> str:
    if equilibrium.low is None:
        return "Too few deals to find an equilibrium. Play some thousands."
    start = f"If {clauses(equilibrium.given)}, in" if equilibrium.given else "In"
    ours, theirs = _mix(equilibrium.team), _mix(equilibrium.against)
    plays = f"the team plays {ours} and the opponent {theirs}"
    if ours == theirs:
        plays = f"both sides play {ours}"
    value = estimate(equilibrium.value, equilibrium.low, equilibrium.high)
    gain = f"the team's margin is {margin(value)} points a deal"
    if equilibrium.low == equilibrium.high == 0:
        gain = "neither is ahead"
    return f"{start} equilibrium {plays}, and {gain}.{_doubt(equilibrium)}"


def _doubt(equilibrium: Equilibrium) -> str:
    unused = (each for each in (*equilibrium.team, *equilibrium.against) if not each.weight)
    others = list(dict.fromkeys(_own_settings(each.params) for each in unused))
    if len(others) > _MOST_IN_A_FINDING:
        return " More deals could bring in several other choices."
    return f" More deals could bring in {' or '.join(others)}." if others else ""
