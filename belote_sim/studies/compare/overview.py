"""Several comparisons of one experiment, side by side."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from belote_sim.commands.result import names_of
from belote_sim.render.page import Figure, Grid, Overview
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, estimate, margin, percent, roughly
from belote_sim.studies.compare import plots
from belote_sim.studies.compare.finding import HOW_RIGHT, habit_verdict, verdict_of
from belote_sim.studies.compare.result import CompareResult
from belote_sim.studies.shared.presentation.wording import (
    INTERVALS,
    capitalised,
    how_often,
    listed,
    quotation,
)

Parts = Sequence[tuple[str, CompareResult]]

# How a headline counts the parts that have each verdict: one of them, and several.
_COUNTED = {
    **{words: (f"is {words.lower()}", f"are {words.lower()}") for words in HOW_RIGHT},
    "True": ("is true", "are true"),
    "False": ("is false", "are false"),
    "Yes": ("gains", "gain"),
    "No": ("loses", "lose"),
    "No difference": ("makes no difference", "make no difference"),
    "Too close": ("is too close to call", "are too close to call"),
}


def overview(parts: Parts) -> Overview:
    of_habits = all(result.habit_rate for _, result in parts)
    free = _free_team(parts)
    figure = Figure(
        "margins",
        f"What is each worth as a rule, against {free}?"
        if free
        else "What is each worth on an average deal?",
        "With 95 % intervals. To the right of the line is a gain.",
        partial(plots.side_by_side, parts),
    )
    table = _habits(parts, free) if of_habits else _margins(parts)
    return Overview(f"{_count(parts, of_habits)} {_extremes(parts, free)}".strip(), [table, figure])


def _free_team(parts: Parts) -> str:
    """What to call B, if some part has a team with the opposite habit too."""
    names = {(names_of(result) or ["B"])[-1] for _, result in parts if result.opposite}
    return "free play" if len(names) > 1 or names == {"B"} else "".join(names)


def _decided(result: CompareResult, parts: Parts) -> str:
    return verdict_of(among(result.margin, len(parts)))


def _count(parts: Parts, of_habits: bool) -> str:
    plain = {"a": "Yes", "b": "No", "undecided": "Too close"}
    verdicts = Counter(
        habit_verdict(result, len(parts)) if of_habits else plain[_decided(result, parts)]
        for _, result in parts
    )
    counts = [
        f"{count} {one if count == 1 else several}"
        for verdict, (one, several) in _COUNTED.items()
        if (count := verdicts[verdict])
    ]
    if len(counts) == 1 and len(parts) > 2:
        return f"All {counts[0]}."
    return f"Of these {len(parts)}, {listed(counts)}."


def _extremes(parts: Parts, free: str) -> str:
    def size(result: CompareResult) -> str:
        return f"{roughly(abs(result.margin.value or 0))} points a deal"

    ranked = sorted(parts, key=lambda part: part[1].margin.value or 0)
    (worst_title, worst), (best_title, best) = ranked[0], ranked[-1]
    told = []
    if _decided(best, parts) == "a":
        told.append(f"{quotation(best_title)} gains the most, {size(best)}.")
    elif free:
        told.append(f"Followed every time, none is shown to beat {free}.")
        if _decided(best, parts) == "undecided":
            told.append(f"{quotation(best_title)} comes nearest: {margin(best.margin)} a deal.")
        elif best is not worst:
            told.append(f"{quotation(best_title)} loses the least, {size(best)}.")
    if _decided(worst, parts) == "b":
        told.append(f"{quotation(worst_title)} loses the most, {size(worst)}.")
    return " ".join(told)


def _known(figure: Estimate | None) -> Estimate:
    return figure or estimate(None)


def _verdict(result: CompareResult, parts: Parts) -> str:
    """It also gives the part's own verdict, if that does not stand among so many."""
    here, alone = habit_verdict(result, len(parts)), habit_verdict(result)
    return here if here == alone else f"{here} (taken alone: {alone.lower()})"


def _habits(parts: Parts, free: str) -> Grid:
    reading = (
        f"Points are your team's score less the opponents'. {INTERVALS} "
        f"The verdicts allow for the luck of {len(parts)} comparisons."
    )
    columns: dict[str, Callable[[CompareResult], str]] = {
        "Comes up on": lambda result: how_often(_known(result.habit_rate)),
        "Points each time": lambda result: margin(_known(result.habit_worth)),
        "Points a deal": lambda result: margin(result.margin),
    }
    if free:
        columns = {
            f"{capitalised(free)} does so": lambda result: percent(_known(result.unprompted_rate)),
            f"Always, against {free}": lambda result: margin(result.margin),
            "Always, against never": lambda result: margin(_known(result.margin_over_opposite)),
        }
        reading = (
            "The share counts the first time in a deal that the choice comes up. "
            f"The margins are for an average deal. {reading}"
        )
    rows = [
        [title, _verdict(result, parts), *(cell(result) for cell in columns.values())]
        for title, result in parts
    ]
    return Grid("Side by side", reading, ["", "Verdict", *columns], rows, labels=2 if free else 3)


def _margins(parts: Parts) -> Grid:
    rows = [[title, margin(result.margin), percent(result.match_win)] for title, result in parts]
    reading = f"The figures are those of the first team of each part. {INTERVALS}"
    return Grid("Side by side", reading, ["", "Points a deal", "Matches won"], rows)
