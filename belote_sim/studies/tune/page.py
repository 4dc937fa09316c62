"""What the result of `tune` says."""

from collections.abc import Iterator
from functools import partial

import oslex

from belote_sim.notation.spelling import spell
from belote_sim.render.page import Figure, Grid, Listing, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, surely_above, surely_below
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.wording import INTERVALS
from belote_sim.studies.tune import plots
from belote_sim.studies.tune.result import TuneResult


def page(result: TuneResult) -> Page:
    return Page(
        title=f"Tuning {counted(len(result.ranges), 'parameter')} of {result.team.team}",
        finding=_finding(result),
        size=f"{counted(result.deals, 'deal')} in {counted(len(result.rounds), 'round')}",
        teams=[("Team", result.team), ("Against", result.against)],
        exhibits=[
            Figure(
                "progress",
                "Has the search stopped gaining?",
                "The margin at the centre of the search in each round, with its 95 % band, and "
                "that of the answer on fresh deals. If it still rises at the end, spend more.",
                partial(plots.progress, result),
            ),
            Figure(
                "parameters",
                "Where did each parameter settle?",
                "The centre of the search in each round. A row that keeps changing matters little, "
                "or needs more deals.",
                partial(plots.parameters, result),
            ),
            _values(result),
            *contract_exhibits(result, "Best and Start each met the opponent, on fresh deals."),
            Listing(
                "The team to paste",
                "It can stand wherever a command takes a team.",
                [oslex.quote(result.best.team)],
            ),
        ],
        notes=list(_notes(result)),
    )


def _values(result: TuneResult) -> Grid:
    start, best = result.start, result.best
    rows = [
        [key, " to ".join(map(spell, ends)), spell(start.params[key]), spell(best.params[key])]
        for key, ends in result.ranges.items()
    ]
    margins = [
        "0" if each.team == result.against.team else margin(each.margin) for each in (start, best)
    ]
    return Grid(
        "Before and after",
        f"The margins are in points a deal, on the same fresh deals. {INTERVALS}",
        ["Parameter", "Range", "Start", "Best"],
        [*rows, ["Margin", "", *margins]],
        labels=2,
    )


def _finding(result: TuneResult) -> str:
    best, against = result.best, result.against.team
    if best.margin.value is None:
        return f"The search has got as far as {best.team}, which has not played fresh deals yet."
    if best.margin.low is None:
        return f"Too few deals to tune against {against}. Play some millions."
    if best.team == result.start.team:
        return f"Against {against}, the search found nothing better than the team as it was."
    found = (
        f"Against {against}, {best.team} has a margin of {margin(best.margin)} points a deal "
        "on fresh deals"
    )
    if surely_above(result.gain, 0):
        return f"{found}: {amount(result.gain)} more than at the start."
    if surely_below(result.gain, 0):
        return f"{found}. The team as it was does better: the change is {margin(result.gain)}."
    return f"{found}. That is not surely better than the start: the gain is {margin(result.gain)}."


def _notes(result: TuneResult) -> Iterator[str]:
    if result.at_edge:
        keys = ", ".join(result.at_edge)
        yield f"At the edge of its range, so that a better value may lie beyond: {keys}."
    yield "The answer holds against that opponent, and other values may do as well."
