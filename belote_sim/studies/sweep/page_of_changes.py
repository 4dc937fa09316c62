"""The page of a sweep of conditions alone. Nothing is best there: it says what each changes."""

from collections.abc import Iterator
from functools import partial

from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, margin, percent, surely_above, surely_not, taken_from
from belote_sim.studies.shared.presentation.wording import INTERVALS, listed
from belote_sim.studies.sweep import maps, plots
from belote_sim.studies.sweep.layout import OPPONENT
from belote_sim.studies.sweep.page_of_values import Parts
from belote_sim.studies.sweep.result import Change, Point, SweepResult, moving_figures
from belote_sim.studies.sweep.words import (
    axis_label,
    briefly,
    clauses,
    outcome,
    values_of,
    words_of,
)

_MOST_IN_A_FINDING = 3
_EFFECTS_TOLD = 3  # of a change: on the made rate, the score and the margin


def about_changes(result: SweepResult) -> Parts:
    exhibits: list[Exhibit] = [*_figures(result), _table_of_levels(result)]
    if any(change.differing_rate.value for change in result.changes or []):
        exhibits.append(_table_of_changes(result))
    notes = []
    if result.varies_only_rules:
        notes.append(
            "The sweep fits no strategy to each rule, so players who adapt may do otherwise."
        )
    if any("held" in point.params.values() for point in result.points):
        notes.append("Held points go to a later deal of the match, so no score here has them.")
    return _finding(result), exhibits, notes


def _figures(result: SweepResult) -> Iterator[Figure]:
    subject = listed(axis_label(key, is_a_condition=True).lower() for key in result.vary)
    first = briefly(result.points[0].params)
    if _varies_the_opponent(result) and len(result.points) <= plots.MOST_LINES:
        yield Figure(
            "margins",
            "How does the team do against each opponent?",
            "Right of the line, it is the better of the two. Bars are 95 % intervals.",
            partial(plots.opponents, result),
        )
    if len(result.vary) == 2:
        title, reading = f"What do {subject} change?", "The team's made rate under each."
        yield Figure("heat_map", title, reading, partial(maps.made_rates, result))
    yield Figure(
        "rates",
        f"What changes with {subject}?",
        f"Each change is from {first}, with its 95 % interval. What did not move is left out.",
        partial(plots.changes, result),
    )


def _headings(result: SweepResult) -> dict[str, str]:
    return {
        "margin": "Margin",
        "score": "Score",
        "match_win": "Match %",
        "take_rate": f"{words_of(result).many.capitalize()} %",
        "made_rate": "Made %",
        "passed_rate": "Passed %",
    }


def _cell(name: str, figures: Point | Change, signed: bool) -> str:
    scale = 1 if name in ("margin", "score") else 100
    return amount(figures[name], signed or name == "margin", scale)


def _table_of_levels(result: SweepResult) -> Grid:
    """Teams that are alike have no margin, whatever the conditions."""
    points, shown = result.points, {"score", "made_rate", *moving_figures(result)}
    are_level = not any(point.margin.value for point in points)
    if are_level:
        shown -= {"match_win"}
    else:
        shown |= {"margin", "match_win"}
    names = [name for name in _headings(result) if name in shown]
    return Grid(
        "Every value",
        "The team's figures. Points are for a deal, and made is a share of its "
        f"{words_of(result).many}. {INTERVALS}",
        [", ".join(result.vary), *(_headings(result)[name] for name in names)],
        [
            [values_of(each.params), *(_cell(name, each, signed=False) for name in names)]
            for each in points
        ],
    )


def _table_of_changes(result: SweepResult) -> Grid:
    names = [name for name in moving_figures(result) if name != "match_win"]

    def row(change: Change) -> list[str]:
        differing = amount(change.differing_rate, scale=100)
        cells = [_cell(name, change, signed=True) for name in names]
        return [values_of(change.params), differing, *cells]

    return Grid(
        f"The change from {briefly(result.points[0].params)}",
        "All played the same deals, so a change is surer than the figures above suggest.",
        [
            ", ".join(result.vary),
            "Scored differently %",
            *(_headings(result)[name] for name in names),
        ],
        list(map(row, result.changes or [])),
    )


def _finding(result: SweepResult) -> str:
    if _varies_the_opponent(result):
        return _against_each(result)
    (first, *others), changes, many = result.points, result.changes, words_of(result).many
    if not (others and changes):
        return " ".join(_levels(point, many) for point in result.points[:_MOST_IN_A_FINDING])
    pairs = list(zip(others, changes, strict=True))
    count = _EFFECTS_TOLD * len(changes)
    if len(pairs) > _MOST_IN_A_FINDING:

        def size(pair: tuple[Point, Change]) -> tuple[float, float]:
            point, change = pair
            in_match = (point.match_win.value or 0) - (first.match_win.value or 0)
            return change.differing_rate.value or 0, abs(in_match)

        largest = _sentence(first, *max(pairs, key=size), "if", count, many)
        return f"{_levels(first, many)} The largest change: {largest}"
    sentences = (_sentence(first, *pair, "If", count, many) for pair in pairs)
    return " ".join([_levels(first, many), *sentences])


def _varies_the_opponent(result: SweepResult) -> bool:
    return OPPONENT in map(str.lower, result.vary)


def _against_each(result: SweepResult) -> str:
    """Of many, the hardest and the easiest."""
    points = told = result.points
    if len(points) > _MOST_IN_A_FINDING + 1:
        ranked = sorted(points, key=lambda point: point.margin.value or 0)
        told = [ranked[0], ranked[-1]]
    sentences = " ".join(
        f"If {clauses(each.params)}, the team {outcome(each.margin, len(points))}." for each in told
    )
    return sentences if told is points else f"{sentences} The other cases lie between."


def _levels(point: Point, many: str) -> str:
    does = [f"scores {amount(point.score)} a deal"]
    if point.made_rate.value is not None:
        does.insert(0, f"makes {percent(point.made_rate)} of its {many}")
    return f"If {clauses(point.params)}, the team {' and '.join(does)}."


def _sentence(
    first: Point, point: Point, change: Change, opening: str, comparisons: int, many: str
) -> str:
    other = {key: value for key, value in point.params.items() if value != first.params[key]}
    start = f"{opening} instead {clauses(other)}"
    if not change.differing_rate.value:
        if point.match_win.value == first.match_win.value:
            return f"{start}, no deal is scored differently."
        wins = f"{percent(point.match_win)} of matches, against {percent(first.match_win)}"
        return f"{start}, no deal is scored differently, and it wins {wins}."
    effects = list(_effects(change, comparisons, many)) or [
        "neither its made rate nor its score surely moves"
    ]
    differing = f"{percent(change.differing_rate)} of the deals are scored differently"
    return f"{start}, {differing}: {', and '.join(effects)}."


def _effects(change: Change, comparisons: int, many: str) -> Iterator[str]:
    """Those that are sure, though the sweep made so many comparisons."""
    for figure, scale, wording in (
        (change.made_rate, 100, "it makes {size} {more} {many} in 100"),
        (change.score, 1, "it scores {size} {more} points a deal"),
    ):
        if surely_not(among(figure, comparisons), 0):
            rises = surely_above(figure, 0)
            size = amount(figure if rises else taken_from(0, figure), scale=scale)
            yield wording.format(size=size, more="more" if rises else "fewer", many=many)
    if surely_not(among(change.margin, comparisons), 0):
        yield f"its margin moves by {margin(change.margin)}"
