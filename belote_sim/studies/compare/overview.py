"""Several comparisons of one experiment, side by side."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from belote_sim.render.page import Figure, Grid, Overview
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, estimate, margin, percent
from belote_sim.studies.compare import plots
from belote_sim.studies.compare.finding import habit_verdict, is_a_claim, verdict_of
from belote_sim.studies.compare.result import CompareResult
from belote_sim.studies.shared.presentation.wording import INTERVALS, how_often, listed, quotation

Parts = Sequence[tuple[str, CompareResult]]


def overview(parts: Parts) -> Overview:
    of_habits = all(result.habit_rate for _, result in parts)
    figure = Figure(
        "margins",
        "What is each worth on an average deal?",
        "With 95 % intervals. To the right of the line is a gain.",
        partial(plots.side_by_side, parts),
    )
    table = _habits(parts) if of_habits else _margins(parts)
    return Overview(_finding(parts), [table, figure])


def _finding(parts: Parts) -> str:
    def decided(result: CompareResult) -> str:
        return verdict_of(among(result.margin, len(parts)))

    verdicts = Counter(decided(result) for _, result in parts)
    words = {"a": ("gains", "gain"), "b": ("loses", "lose")}
    if all(result.habit_rate and is_a_claim(result) for _, result in parts):
        words = {"a": ("is true", "are true"), "b": ("is false", "are false")}
    words["undecided"] = ("is too close to call", "are too close to call")
    counts = [
        f"{count} {one if count == 1 else several}"
        for verdict, (one, several) in words.items()
        if (count := verdicts[verdict])
    ]
    told = f"Of these {len(parts)}, {listed(counts)}."
    ranked = sorted(parts, key=lambda part: part[1].margin.value or 0)
    for (title, result), verdict, verb in ((ranked[-1], "a", "gains"), (ranked[0], "b", "loses")):
        if decided(result) == verdict and result.margin.value:
            size = abs(result.margin.value)
            told += f" {quotation(title)} {verb} the most, {size:.1f} points a deal."
    return told


def _known(figure: Estimate | None) -> Estimate:
    return figure or estimate(None)


def _habits(parts: Parts) -> Grid:
    rows = [
        [
            title,
            habit_verdict(result, len(parts)),
            how_often(_known(result.habit_rate)),
            margin(_known(result.habit_worth)),
            margin(result.margin),
        ]
        for title, result in parts
    ]
    header = ["", "Verdict", "Comes up on", "Points each time", "Points a deal"]
    reading = (
        f"Points are your team's score less the opponents'. {INTERVALS} "
        f"The verdicts allow for the luck of {len(parts)} comparisons."
    )
    return Grid("Side by side", reading, header, rows, labels=3)


def _margins(parts: Parts) -> Grid:
    rows = [[title, margin(result.margin), percent(result.match_win)] for title, result in parts]
    reading = f"The figures are those of the first team of each part. {INTERVALS}"
    return Grid("Side by side", reading, ["", "Points a deal", "Matches won"], rows)
