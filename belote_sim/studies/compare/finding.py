"""The answer of `compare` in a sentence."""

from belote_sim.commands.result import names_of, title_of
from belote_sim.render.text import counted
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import (
    Estimate,
    amount,
    bounded,
    margin,
    percent,
    roughly,
    span,
    surely_above,
    surely_below,
    surely_not,
    taken_from,
)
from belote_sim.studies.compare.result import CompareResult
from belote_sim.studies.shared.presentation.teams import margin_name
from belote_sim.studies.shared.presentation.wording import capitalised, how_often

_NEGLIGIBLE = 1  # a habit that is surely worth fewer points than this makes no difference
_USUALLY = 0.6
# The verdict on a habit, by the least share of the time that a free team has it by itself.
HOW_RIGHT = {
    "Nearly always right": 0.85,
    "Usually right": _USUALLY,
    "Right about half the time": 0.4,
    "Usually wrong": 0,
}


def finding(result: CompareResult) -> str:
    deals = counted(result.deals, "deal")
    figures = bounded(result.margin)
    worth = bounded(result.habit_worth) if result.habit_worth else None
    if not figures:
        told = f"Undecided: {deals} cannot tell two teams apart. Play some thousands."
    elif not result.differing_deals:
        told = f"The two teams never differed: on {deals}, each scored just what the other did."
    elif result.unprompted_rate and result.unprompted_rate.value is not None:
        told = _against_free_play(result, result.unprompted_rate.value)
    elif worth and result.habit_rate:
        told = _of_habit(result, result.habit_rate, *worth) + _in_matches(result)
    elif result.verdict == "undecided":
        _, low, high = figures
        told = _undecided(result, low, high)
    else:
        told = _decided(result)
    return told if result.required_margin is None else f"{told} {_gate(result)}"


def is_a_claim(result: CompareResult) -> bool:
    """Whether an experiment's title states the habit, and does not ask about it."""
    title = title_of(result).strip()
    return bool(title) and "?" not in title


def verdict_of(lead: Estimate) -> str:
    if surely_above(lead, 0):
        return "a"
    return "b" if surely_below(lead, 0) else "undecided"


def habit_verdict(result: CompareResult, comparisons: int = 1) -> str:
    """As one of so many comparisons that stand side by side."""
    verdict = verdict_of(among(result.margin, comparisons))
    share = result.unprompted_rate.value if result.unprompted_rate else None
    # That a free team seldom has a habit counts against it only if the habit loses.
    if share is not None and verdict != "a" and (verdict == "b" or share >= _USUALLY):
        return next(words for words, least in HOW_RIGHT.items() if share >= least)
    if verdict == "undecided":
        if result.habit_worth and (worth := bounded(among(result.habit_worth, comparisons))):
            _, low, high = worth
            if max(-low, high) < _NEGLIGIBLE:
                return "No difference"
        return "Too close"
    for_it, against_it = ("True", "False") if is_a_claim(result) else ("Yes", "No")
    return for_it if verdict == "a" else against_it


def _of_habit(result: CompareResult, rate: Estimate, worth: float, low: float, high: float) -> str:
    habit, verdict = next(iter(names_of(result)), "it"), habit_verdict(result)
    when = f"each time it comes up, on {how_often(rate)}"
    if result.verdict != "undecided":
        verb = "gains" if worth > 0 else "loses"
        return f"{verdict}: {habit} {verb} {roughly(abs(worth))} points {when}."
    opening = (
        "Too close to call" if verdict == "Too close" else "It makes no difference to the score"
    )
    return f"{opening}: {habit} is worth from {span(low, high, signed=True)} points {when}."


def _against_free_play(result: CompareResult, share: float) -> str:
    habit, free = names_of(result) or ("always having the habit", "B")
    verb = {"a": "gains", "b": "costs"}.get(result.verdict)
    worth = roughly(abs(result.margin.value or 0)) if verb else margin(result.margin)
    return (
        f"{habit_verdict(result)}: {free} does so by itself {100 * share:.0f} % of the time. "
        f"Against {free}, {habit} {verb or 'is worth'} {worth} points a deal."
    )


def _in_matches(result: CompareResult) -> str:
    """A habit may leave the mean score alone, and still change who wins."""
    if result.verdict == "undecided" and not result.against and surely_not(result.match_win, 0.5):
        return f" Yet it wins {percent(result.match_win)} of matches."
    return ""


def _undecided(result: CompareResult, low: float, high: float) -> str:
    advice = "Four times the deals would halve that range."
    if more := result.more_deals_needed:
        advice = f"If it is as large as it seems, about {more:,} more deals would tell."
    return (
        f"Undecided, which is not the same as equal: {margin_name(result)} may be anywhere from "
        f"{span(low, high, signed=True)} points a deal. {advice}"
    )


def _decided(result: CompareResult) -> str:
    winner, lead, chance, names = result.a, result.margin, result.match_win, names_of(result)
    if result.verdict == "b":
        winner, lead, chance = result.b, taken_from(0, lead), taken_from(1, chance)
        names.reverse()
    better = f"{result.verdict.upper()} ({winner.team}) is better,"
    if names:
        better = capitalised(f"{names[0]} beats {names[1]}")
    better += f" by {amount(lead)} points a deal"
    if result.against:
        return f"{better} against {result.against.team}."
    if chance.value is None:
        return f"{better}."
    return f"{better}, and wins {percent(chance)} of matches."


def _gate(result: CompareResult) -> str:
    assert result.required_margin is not None
    required = f"the required {result.required_margin:+g}"
    if result.meets_margin:
        return f"Passed: the margin is above {required}."
    if result.margin.high is not None and result.margin.high < result.required_margin:
        return f"Failed: the margin is below {required}."
    return f"Failed: these deals do not show that the margin is above {required}."
