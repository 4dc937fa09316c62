"""The advice on several hands of one experiment, side by side."""

from collections import Counter
from collections.abc import Sequence

from belote_sim.render.page import Grid, Overview
from belote_sim.stats.estimate import margin
from belote_sim.studies.advise.result import AdviseResult, disputing
from belote_sim.studies.shared.presentation import wording

Parts = Sequence[tuple[str, AdviseResult]]


def overview(parts: Parts) -> Overview:
    rows = [
        [title, wording.capitalised(_advice(result)), _elsewhere(result), _gain(result)]
        for title, result in parts
    ]
    take, taking = ("take", "taking") if parts[0][1].calls is None else ("call", "calling")
    header = ["", "Best", "At other levels", f"Gain of {taking}"]
    columns = [at for at in range(len(header)) if any(row[at] for row in rows)]
    table = Grid(
        "Side by side",
        f"The gain is that of the best {take} over a pass, in points. {wording.INTERVALS}",
        [header[at] for at in columns],
        [[row[at] for at in columns] for row in rows],
        labels=len(columns) - 1,
    )
    return Overview(_finding([result for _, result in parts]), [table])


def _advice(result: AdviseResult) -> str:
    if result.too_close:
        return "too close"
    if result.calls is not None:
        return wording.bid_in_a_sentence(result.best)
    return "pass" if result.best == "pass" else "take"


def _gain(result: AdviseResult) -> str:
    gains = [option.gain for option in result.options if option.gain]
    return margin(max(gains, key=lambda gain: gain.value or 0))


def _elsewhere(result: AdviseResult) -> str:
    return "; ".join(
        f"{wording.bid(level.best)} among {level.name}"
        for level in disputing(result.levels, result.best)
    )


def _finding(results: list[AdviseResult]) -> str:
    counts = Counter(map(_advice, results))
    if len(counts) == 1 and "too close" not in counts:
        told = (
            f"{wording.capitalised(next(iter(counts)))} on every one of these {len(results)} hands."
        )
    else:
        order = sorted(counts, key=lambda advice: (advice == "too close", advice == "pass", advice))
        verbs = {"too close": "it is too close to call"}
        each = [f"{verbs.get(advice, advice)} on {counts[advice]}" for advice in order]
        told = f"Of these {len(results)} hands, {wording.listed(each)}."
    if disputed := sum(bool(_elsewhere(result)) for result in results):
        return f"{told} On {disputed}, another bid is better at some other level of play."
    return told
