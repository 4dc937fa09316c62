"""What the result of `sweep` says."""

from collections.abc import Iterator
from functools import partial

from belote_sim.notation.spelling import spell
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted, settings
from belote_sim.stats.estimate import amount, margin, percent
from belote_sim.studies.shared.wording import INTERVALS, MATCH_METHODS, notes_on_the_cut
from belote_sim.studies.sweep import plots
from belote_sim.studies.sweep.result import Point, SweepResult

_MOST_NAMED = 8
_LONGEST_IN_TERMINAL = 60
_LEADERS = 20


def page(result: SweepResult) -> Page:
    subject, points, of_rules = " and ".join(result.vary), result.points, result.varies_only_rules
    short = len(points) <= _LONGEST_IN_TERMINAL
    exhibits: list[Exhibit] = [*_figures(result, subject)]
    exhibits.append(_values(result, points, "Every value", in_terminal=short))
    if not short:
        leaders = sorted(points, key=lambda point: -(point.margin.value or 0))[:_LEADERS]
        exhibits.append(_values(result, leaders, f"The {_LEADERS} best values", in_terminal=True))
    notes = [] if of_rules else list(_notes(result))
    return Page(
        title=f"Sweep of {subject} for {result.team.team}",
        finding=_rules_finding(result) if of_rules else _finding(result),
        size=counted(result.deals, "deal"),
        teams=[("Team", result.team), ("Against", result.against)],
        exhibits=exhibits,
        notes=notes + notes_on_the_cut(result.rule_options),
    )


def _figures(result: SweepResult, subject: str) -> Iterator[Figure]:
    if len(result.vary) == 2:
        title = f"Which {subject} are best?"
        reading = "The margin at each pair of values. ★ is the best; ○ could still be best."
        if result.varies_only_rules:
            title, reading = f"What do {subject} change?", "The team's made rate under each."
        yield Figure("heat_map", title, reading, partial(plots.heat_map, result))
        return
    if not result.varies_only_rules:
        yield Figure(
            "curve",
            f"Which {subject} is best?",
            "The margin at each value, with its 95 % band. All values played the same deals, "
            "so their differences are surer than the band suggests.",
            partial(plots.curve, result),
        )
    yield Figure(
        "rates",
        f"How does {subject} move the rates?",
        "The team's takes and the passed deals are shares of all deals; made, of its takes.",
        partial(plots.rates, result),
    )


def _values(result: SweepResult, points: list[Point], title: str, in_terminal: bool) -> Grid:
    of_rules, best, contenders = result.varies_only_rules, result.best.params, result.contenders

    def label(point: Point) -> str:
        values = ", ".join(map(spell, point.params.values()))
        if of_rules or point.params not in contenders:
            return values
        return f"{values} *" if point.params == best else f"{values} ?"

    in_percent = partial(amount, scale=100)
    rows = [
        [
            label(point),
            margin(point.margin),
            amount(point.score) if of_rules else in_percent(point.match_win),
            *map(in_percent, (point.take_rate, point.made_rate, point.passed_rate)),
        ]
        for point in points
    ]
    if of_rules:
        third = "Score"
        reading = f"Margin and score are the team's, in points a deal; {INTERVALS}"
    else:
        third = "Match %"
        methods = " or ".join(sorted({MATCH_METHODS[point.match_win_method] for point in points}))
        reading = f"* best; ? could still be best. {INTERVALS} Match chances are {methods}."
    header = [", ".join(result.vary), "Margin", third, "Takes %", "Made %", "Passed %"]
    return Grid(title, reading, header, rows, in_terminal=in_terminal)


def _finding(result: SweepResult) -> str:
    best, against, points = result.best, result.against.team, result.points
    if points[0].margin.low is None:
        return f"Too few deals to choose a value against {against}. Play some thousands."
    if len(points) > 1 and len({point.margin.value for point in points}) == 1:
        return f"Every value did the same against {against}: none is better than another."
    chosen = f"Against {against}, the best is {settings(best.params)}"
    if best.margin.value == 0:
        return f"{chosen}, which plays just as that team does: no other value beat it."
    return (
        f"{chosen}, with a margin of {margin(best.margin)} points a deal, "
        "measured again on fresh deals."
    )


def _rules_finding(result: SweepResult) -> str:
    def how_it_does(point: Point) -> str:
        return (
            f"{percent(point.made_rate)} of its takes and scores {amount(point.score)} "
            f"a deal with {settings(point.params)}"
        )

    ranked = sorted(result.points, key=lambda point: point.made_rate.value or 0)
    low, high = how_it_does(ranked[0]), how_it_does(ranked[-1])
    return f"Against {result.against.team}, the team makes {low}; and {high}."


def _notes(result: SweepResult) -> Iterator[str]:
    best = result.best.params
    others = [settings(params) for params in result.contenders if params != best]
    if len(others) > _MOST_NAMED:
        others[_MOST_NAMED:] = [f"and {len(others) - _MOST_NAMED} more"]
    if others:
        yield f"Could still be best: {'; '.join(others)}."
    else:
        yield "No other value could still be best."
    for key in result.at_edge:
        yield f"The best {key} is at the edge of its range: a better one may lie beyond."
