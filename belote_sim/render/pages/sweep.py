"""The page of `sweep`."""

from typing import Any

from belote_sim.notation.spelling import spell
from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables
from belote_sim.render.pages.compare import METHODS
from belote_sim.render.text import percent

_MOST_NAMED = 8
_LONGEST_IN_TERMINAL = 60


def page(summary: Summary, tables: Tables) -> Page:
    keys, points, of_rules = summary["vary"], summary["points"], summary["varies_only_rules"]
    subject = " and ".join(keys)
    blocks: list[Any] = []
    if len(keys) == 2:
        reading = "The margin at each pair of values. ★ is the best; ○ could still be best."
        title = f"Which {subject} are best?"
        if of_rules:
            title, reading = f"What do {subject} change?", "The team's made rate under each."
        blocks.append(Figure("heat_map", title, reading))
    else:
        if not of_rules:
            reading = (
                "The margin at each value, with its 95 % band. All values played the same deals, "
                "so their differences are surer than the band suggests."
            )
            blocks.append(Figure("curve", f"Which {subject} is best?", reading))
        reading = (
            "The team's takes and the passed deals are shares of all deals; made, of its takes."
        )
        blocks.append(Figure("rates", f"How does {subject} move the rates?", reading))

    short = len(points) <= _LONGEST_IN_TERMINAL
    blocks.append(_values(summary, points, "Every value", in_terminal=short))
    if not short:
        leaders = sorted(points, key=lambda point: -point["margin"]["value"])[:20]
        blocks.append(_values(summary, leaders, "The 20 best values", in_terminal=True))
    teams = [("Team", summary["team"]), ("Against", summary["against"])]
    title = f"Sweep of {subject} for {summary['team']['team']}"
    if of_rules:
        return Page(title, _rules_finding(summary), teams, blocks)
    return Page(title, _finding(summary), teams, blocks, _notes(summary))


def _values(summary: Summary, points: list[Any], title: str, in_terminal: bool) -> Table:
    of_rules = summary["varies_only_rules"]

    def mark(point: dict[str, Any]) -> str:
        best = point["params"] == summary["best"]["params"]
        return (
            "" if of_rules else " *" if best else " ?" * (point["params"] in summary["contenders"])
        )

    def bare(figure: dict[str, Any]) -> str:
        return text.amount(figure, scale=100)

    rows = [
        [
            ", ".join(map(spell, point["params"].values())) + mark(point),
            text.margin(point["margin"]),
            text.amount(point["score"]) if of_rules else bare(point["match_win"]),
            *(bare(point[key]) for key in ("take_rate", "made_rate", "passed_rate")),
        ]
        for point in points
    ]
    third = "Score" if of_rules else "Match %"
    header = [", ".join(summary["vary"]), "Margin", third, "Takes %", "Made %", "Passed %"]
    methods = " or ".join(sorted({METHODS[point["match_win_method"]] for point in points}))
    reading = "Margin and score are the team's, in points a deal; ± is a 95 % interval."
    if not of_rules:
        reading = (
            f"* best; ? could still be best. ± is a 95 % interval. Match chances are {methods}."
        )
    return Table(title, reading, header, rows, in_terminal=in_terminal)


def _finding(summary: Summary) -> str:
    best, against = summary["best"], summary["against"]["team"]
    if summary["points"][0]["margin"]["low"] is None:
        return f"Too few deals to choose a value against {against}. Play some thousands."
    if len({point["margin"]["value"] for point in summary["points"]}) == 1 < len(summary["points"]):
        return f"Every value did the same against {against}: none is better than another."
    if best["margin"]["value"] == 0:
        return (
            f"Against {against}, the best is {text.settings(best['params'])}, which plays just as "
            "that team does: no other value beat it."
        )
    return (
        f"Against {against}, the best is {text.settings(best['params'])}, with a margin of "
        f"{text.margin(best['margin'])} points a deal, measured again on fresh deals."
    )


def _rules_finding(summary: Summary) -> str:
    points = summary["points"]
    ranked = sorted(points, key=lambda point: point["made_rate"]["value"] or 0)
    low, high = (
        f"{percent(point['made_rate'])} of its takes and scores {text.amount(point['score'])} "
        f"a deal with {text.settings(point['params'])}"
        for point in (ranked[0], ranked[-1] if ranked[-1] is not ranked[0] else points[-1])
    )
    return f"Against {summary['against']['team']}, the team makes {low}; and {high}."


def _notes(summary: Summary) -> list[str]:
    others = [params for params in summary["contenders"] if params != summary["best"]["params"]]
    named = "; ".join(map(text.settings, others[:_MOST_NAMED]))
    if len(others) > _MOST_NAMED:
        named += f"; and {len(others) - _MOST_NAMED} more"
    notes = [f"Could still be best: {named}." if others else "No other value could still be best."]
    return notes + [
        f"The best {key} is at the edge of its range: a better one may lie beyond."
        for key in summary["at_edge"]
    ]
