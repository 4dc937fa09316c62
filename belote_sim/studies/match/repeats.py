"""What `match --repeat-with` says: how the game changes under other rules."""

from collections.abc import Callable
from typing import NamedTuple

from belote_sim.commands.result import is_extended
from belote_sim.render.page import Grid
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, amount, percent, surely_not
from belote_sim.studies.match.result import Course, MatchResult
from belote_sim.studies.shared.presentation.rule_words import rule_clause
from belote_sim.studies.shared.presentation.wording import INTERVALS, listed


class _Measure(NamedTuple):
    """`phrase` has a place for the new figure, and one for the old."""

    key: str
    label: str
    phrase: str
    show: Callable[[Estimate], str] = percent


def _measures(result: MatchResult, team: str) -> list[_Measure]:
    team = team.replace("{", "{{").replace("}", "}}")
    wins = _Measure("win_rate", "Matches won by A", team + " wins {} of matches (not {})")
    return [
        *([wins] if result.a.team != result.b.team else []),  # between equals it is only noise
        _Measure("void_rate", "Hands that lack a suit", "{} of hands lack a suit (not {})"),
        _Measure("passed_rate", "Deals passed", "{} of deals are passed (not {})"),
        _Measure("failed_rate", "Contracts that fail", "{} of contracts fail (not {})"),
        _Measure("capot_rate", "Contracts with a capot", "{} end in a capot (not {})"),
        _Measure("deals_per_match", "Deals a match", "a match lasts {} deals (not {})", amount),
    ]


def table_of_repeats(result: MatchResult, courses: list[Course]) -> Grid:
    rows = [
        [measure.label, *(measure.show(course[measure.key]) for course in courses)]
        for measure in _measures(result, "A")
    ]
    reading = f"Hands are those of eight cards, on the deals that were taken. {INTERVALS}"
    return Grid("Under each set of rules", reading, ["", *(each.rules for each in courses)], rows)


def changes(result: MatchResult, usual: Course, other: Course, team: str) -> str:
    """A sentence with the figures that surely move."""
    changed = [
        rule_clause(option, value)
        for option, value in other.rule_options.items()
        if value != usual.rule_options[option]
    ]
    rules = listed(changed) if 0 < len(changed) <= 2 else f"the rules are {other.rules}"
    measures = _measures(result, team)
    comparisons = len(measures) * (len(result.by_rules or ()) - 1)
    extended_to = result.matches if is_extended(result) else None
    sure = [
        name
        for name, change in (other.changes or {}).items()
        if surely_not(among(change, comparisons, extended_to), 0)
    ]
    moves = [
        measure.phrase.format(*(_briefly(measure, each) for each in (other, usual)))
        for measure in measures
        if measure.key in sure and _briefly(measure, other) != _briefly(measure, usual)
    ]
    if not moves:
        return f"If {rules}, these matches show no difference."
    told = f"If {rules}, {listed(moves)}."
    if result.a.team == result.b.team or "win_rate" in sure:
        return told
    wins = f"{percent(other.win_rate)} of matches, beside {percent(usual.win_rate)}"
    return f"{told} It does not surely change who wins: {team} wins {wins}."


def _briefly(measure: _Measure, course: Course) -> str:
    value = course[measure.key].value
    return f"{100 * value:.1f} %" if measure.show is percent else f"{value:.1f}"
