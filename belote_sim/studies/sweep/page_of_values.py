"""The page of a sweep that looks for the best parameters, perhaps under several conditions."""

from collections.abc import Iterator
from functools import partial

from belote_sim.notation.spelling import spell
from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.render.text import settings
from belote_sim.stats.estimate import amount, margin, surely_not
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.wording import INTERVALS, MATCH_METHODS, listed
from belote_sim.studies.sweep import maps, plots
from belote_sim.studies.sweep.layout import RULE_SET, Layout, only
from belote_sim.studies.sweep.result import BestUnder, Point, SweepResult, second_deals
from belote_sim.studies.sweep.words import clauses, outcome, the_best, values_of, words_of

MOST_FIGURES = 8  # curves in one figure, or figures of one kind
_MOST_NAMED = 8
_MOST_IN_A_FINDING = 4
_LONGEST_IN_TERMINAL = 60
_LEADERS = 20
_KINDS = {"bidder": "bidder", "player": "player", RULE_SET: "set of rules"}  # of conditions

Parts = tuple[str, list[Exhibit], list[str]]  # a page's finding, exhibits and notes


def about_values(result: SweepResult, layout: Layout) -> Parts:
    points, bests = result.points, result.best_by
    short = len(points) <= _LONGEST_IN_TERMINAL and not layout.conditions
    exhibits: list[Exhibit] = [*_figures(result, layout)]
    exhibits.append(table_of_points(result, points, "Every value", in_terminal=short))
    if not layout.conditions:
        if not short:
            leaders = sorted(points, key=lambda point: -(point.margin.value or 0))[:_LEADERS]
            title = f"The {_LEADERS} best values"
            exhibits.append(table_of_points(result, leaders, title, in_terminal=True))
        return _finding(result), exhibits, [*_rivals_note(result, layout), *edge_notes(result)]
    exhibits.append(table_of_bests(result, layout, "The best under each condition"))
    notes = edge_notes(result)
    if len(bests) > MOST_FIGURES:
        notes.append(f"The figures show the first {MOST_FIGURES} conditions of {len(bests)}.")
    return _finding_by_condition(result, layout), exhibits, notes


def numbered(name: str, index: int) -> str:
    """The name of one among several figures of a kind."""
    return f"{name}_{index + 1}" if index else name


def under(given: Params) -> str:
    return f" if {clauses(given)}" if given else ""


def _figures(result: SweepResult, layout: Layout) -> Iterator[Figure]:
    subject, groups = listed(layout.parameters), layout.groups[:MOST_FIGURES]
    if len(layout.parameters) == 2:
        reading = "The margin at each pair of values. ★ is the best; ○ could still be best."
        for index, group in enumerate(groups):
            title = f"Which {subject} are best{under(group.given)}?"
            plot = partial(maps.margins, result, layout.parameters, group)
            yield Figure(numbered("heat_map", index), title, reading, plot)
        return
    kinds = dict.fromkeys(_KINDS.get(key.lower(), "rule") for key in layout.conditions)
    each = f" for each {listed(kinds)}" if kinds else ""
    yield Figure(
        "curve",
        f"Which {subject} is best{each}?",
        "The margin at each value, with its 95 % band. All values played the same deals, "
        "so their differences are surer than the band suggests.",
        partial(plots.curves, result, groups),
    )
    if not layout.conditions:
        many = words_of(result).many
        yield Figure(
            "rates",
            f"How does {subject} move the rates?",
            f"The team's {many} and the passed deals are shares of all deals; made, of its {many}.",
            partial(plots.rates, result),
        )
    elif len(result.vary) == 2:
        yield Figure(
            "heat_map",
            f"What does another {subject} cost?",
            "Each margin less the best under its condition, ★. ○ could still be best there.",
            partial(maps.shortfalls, result),
        )


def table_of_points(
    result: SweepResult, points: list[Point], title: str, in_terminal: bool
) -> Grid:
    bests, contenders = [each.given | each.params for each in result.best_by], result.contenders

    def label(point: Point) -> str:
        if point.params in bests:
            return f"{values_of(point.params)} *"
        return values_of(point.params) + (" ?" if point.params in contenders else "")

    def row(point: Point) -> list[str]:
        rates = (point.match_win, point.take_rate, point.made_rate, point.passed_rate)
        return [label(point), margin(point.margin), *(amount(rate, scale=100) for rate in rates)]

    methods = " or ".join(sorted({MATCH_METHODS[point.match_win_method] for point in points}))
    best = "best under its conditions" if len(bests) > 1 else "best"
    reading = f"* {best}; ? could still be best. {INTERVALS} Match chances are {methods}."
    takes = f"{words_of(result).many.capitalize()} %"
    header = [", ".join(result.vary), "Margin", "Match %", takes, "Made %", "Passed %"]
    lines = [line for line, point in enumerate(points) if point.params in bests]
    return Grid(title, reading, header, list(map(row, points)), in_terminal=in_terminal, best=lines)


def _rivals(contenders: list[Params], best: BestUnder) -> list[Params]:
    own = (only(each, best.params) for each in contenders if best.given.items() <= each.items())
    return [params for params in own if params != best.params]


def _listed(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], f"and {len(names) - _MOST_NAMED} more"]
    return "; ".join(names)


def table_of_bests(result: SweepResult, layout: Layout, title: str) -> Grid:
    contenders, rows = result.contenders, []
    header = [*layout.conditions, f"Best {', '.join(layout.parameters)}", "Could be best", "Margin"]
    order = layout.in_order(layout.conditions)
    for best in sorted(result.best_by, key=lambda best: order.index(best.given)):
        rivals = _listed([values_of(params) for params in _rivals(contenders, best)])
        given = [spell(value) for value in best.given.values()]
        rows.append([*given, values_of(best.params), rivals, margin(best.margin)])
    again = second_deals(result)
    reading = f"The margin is in points a deal, measured again on {again}. {INTERVALS}"
    return Grid(title, reading, header, rows, labels=len(header) - 1)


def _finding(result: SweepResult) -> str:
    best, against, points = result.best, result.against.team, result.points
    if points[0].margin.low is None:
        return f"Too few deals to choose a value against {against}. Play some thousands."
    if len(points) > 1 and len({point.margin.value for point in points}) == 1:
        return f"Every value did the same against {against}: none is better than another."
    chosen = f"Against {against}, {the_best(best.params)}"
    if best.margin.value == 0:
        return f"{chosen}, which plays just as that team does: no other value beat it."
    rivals = [values_of(params) for params in result.contenders if params != best.params]
    if len(best.params) == 1 and 0 < len(rivals) <= _MOST_IN_A_FINDING:
        chosen += f", though {' or '.join(rivals)} could be as good"
    return f"{chosen}. On {second_deals(result)}, the team then {outcome(best.margin)}."


def _finding_by_condition(result: SweepResult, layout: Layout) -> str:
    points, bests = result.points, result.best_by
    if points[0].margin.low is None:
        return "Too few deals to choose a value under any condition. Play some thousands."
    if len(bests) > _MOST_IN_A_FINDING:
        chosen = _listed(list(dict.fromkeys(settings(best.params) for best in bests)))
        return f"Over {len(bests)} conditions, the best are: {chosen}."
    sentences = []
    for group, best in zip(layout.groups, bests, strict=True):
        margins = [points[index].margin.value for index in group.indices]
        if len(margins) > 1 and len(set(margins)) == 1:
            verdict = "every value does the same"
        elif best.margin.value == 0:
            verdict = f"{the_best(best.params)}, which is how the opponent plays"
        else:
            then = outcome(best.margin, len(bests))
            verdict = f"{the_best(best.params)}, and the team then {then}"
        sentences.append(f"If {clauses(best.given)}, {verdict}.")
    return " ".join(sentences)


def _rivals_note(result: SweepResult, layout: Layout) -> Iterator[str]:
    (best,) = result.best_by
    if rivals := _rivals(result.contenders, best):
        yield f"Could still be best: {_listed([settings(params) for params in rivals])}."
    elif surely_not(best.margin, 0):
        yield "No other value could still be best."
    elif len(layout.grid) > 1 and best.margin.value == 0:
        yield "Every other value that was tried loses to it."
    elif len(layout.grid) > 1 and best.margin.low is not None:
        yield "It beat the other values that were tried, but is not surely ahead of the opponent."


def edge_notes(result: SweepResult) -> list[str]:
    notes = []
    for key in result.at_edge:
        given = [best.given for best in result.best_by if key in best.at_edge]
        where = under(given[0]) if len(given) == 1 else f" under {len(given)} of the conditions"
        notes.append(
            f"The best {key} is at the edge of its range{where}: a better one may lie beyond."
        )
    return notes
