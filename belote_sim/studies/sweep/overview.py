"""Several sweeps of one experiment, side by side."""

from collections.abc import Sequence

from belote_sim.render.page import Grid, Overview
from belote_sim.render.text import settings
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, margin, percent, roughly, surely_not
from belote_sim.studies.shared.presentation.wording import INTERVALS, capitalised, quotation
from belote_sim.studies.sweep.result import Change, SweepResult, layout_of, second_deals
from belote_sim.studies.sweep.words import clauses

Parts = Sequence[tuple[str, SweepResult]]


def overview(parts: Parts) -> Overview:
    changes = [(title, change) for title, result in parts for change in result.changes or []]
    searches = [(title, result) for title, result in parts if layout_of(result).parameters]
    sentences, tables = [], []
    if changes:
        sentences.append(_of_changes([change for _, change in changes]))
        tables.append(_table_of_changes(changes))
    if searches:
        sentences += [_of_best(*search) for search in searches]
        tables.append(_table_of_bests(searches))
    return Overview(" ".join(sentences) or "These sweeps change nothing.", tables)


def _of_changes(changes: list[Change]) -> str:
    sentences, comparisons = [], 2 * len(changes)
    for figure, scale, effect in (
        ("made_rate", 100, "{size} {more} contracts in 100 are made"),
        ("score", 1, "a team scores {size} {more} points a deal"),
    ):
        if sure := [each for each in changes if surely_not(among(each[figure], comparisons), 0)]:
            largest = max(sure, key=lambda change: abs(change[figure].value))
            move = scale * largest[figure].value
            told = effect.format(size=roughly(abs(move)), more="more" if move > 0 else "fewer")
            sentences.append(f"{told} if {clauses(largest.params)}")
    if not sentences:
        return "No change surely moves the scores, or how often a contract is made."
    return f"The largest effects: {'; '.join(sentences)}."


def _table_of_changes(changes: list[tuple[str, Change]]) -> Grid:
    rows = [
        [
            title,
            capitalised(clauses(change.params)),
            percent(change.differing_rate),
            amount(change.made_rate, signed=True, scale=100),
            margin(change.score),
        ]
        for title, change in changes
    ]
    header = [
        "",
        "If instead",
        "Deals scored differently",
        "Made, in 100 contracts",
        "Points a deal",
    ]
    reading = f"The last two columns are changes, for one team. {INTERVALS}"
    return Grid("Side by side", reading, header, rows, labels=2)


def _of_best(title: str, result: SweepResult) -> str:
    bests = " or ".join(dict.fromkeys(settings(best.params) for best in result.best_by))
    return f"In {quotation(title)}, the best is {bests}."


def _table_of_bests(searches: Parts) -> Grid:
    rows = [
        [title, settings(best.given | best.params), margin(best.margin)]
        for title, result in searches
        for best in result.best_by
    ]
    again = second_deals(*(result for _, result in searches))
    reading = f"The margin is in points a deal, measured again on {again}. {INTERVALS}"
    return Grid("The best values", reading, ["", "Best", "Margin"], rows, labels=2)
