"""What the result of `hands` says."""

import math
from collections.abc import Iterator
from functools import partial

from belote_sim.commands.result import rows_of
from belote_sim.render.page import Exhibit, Figure, Grid, Listing, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, around, bounded, margin
from belote_sim.studies.hands import plots
from belote_sim.studies.hands.result import BreakEven, HandsResult, Repeat
from belote_sim.studies.shared import wording
from belote_sim.studies.shared.index_card import index_card, values_lines
from belote_sim.studies.shared.wording import POSITIONS


def page(result: HandsResult) -> Page:
    teams = [("Team", result.team), ("Against", result.against)]
    teams += [("Repeated with", each.team) for each in result.repeats if each.team != result.team]
    return Page(
        title="How strong a hand do you need?",
        finding=_finding(result.break_even),
        size=counted(result.deals, "deal"),
        teams=teams,
        exhibits=list(_exhibits(result)),
        notes=[_moved(result.break_even, repeat) for repeat in result.repeats],
    )


def _finding(turns: list[BreakEven]) -> str:
    known = [turn for turn in turns if turn.count.value is not None]
    if not known:
        return "These deals show no break-even point. Play more, or use bidders that pass more."
    known.sort(key=lambda turn: turn.count.value or 0)
    low, high = (
        f"{amount(turn.count)} ({POSITIONS[turn.position - 1]}, round {turn.round})"
        for turn in (known[0], known[-1])
    )
    if len(known) == 1:
        return f"Taking starts to pay at a count of {low}. No other turn shows a break-even point."
    if (count := amount(known[0].count)) == amount(known[-1].count):
        return f"Taking starts to pay at a count of {count}, at each turn that shows a break-even."
    return f"Taking starts to pay at a count of between {low} and {high}."


def _exhibits(result: HandsResult) -> Iterator[Exhibit]:
    yield Listing("The count", "That of the points bidder.", values_lines(result.count_values))
    yield _break_evens(result)
    yield Figure(
        "chart_1",
        "Round 1: which hands should take?",
        "The gain of taking over passing in points, with the face-up card counted in the hand and "
        "all positions together. Blue and bold is a take; blank is too rare. "
        "A figure in brackets is too close to call.",
        partial(plots.chart, result, 1),
    )
    yield Figure(
        "chart_2",
        "Round 2: which hands should take?",
        "The same, for the best other suit.",
        partial(plots.chart, result, 2),
    )
    yield Figure(
        "gain_by_count",
        "At what count does taking pay, at each turn?",
        "The gain over passing, with 95 % bands. Each line crosses zero at its break-even.",
        partial(plots.gain_by_count, result),
    )
    yield _by_face_up(result)
    if result.index_card:
        card = index_card(result.index_card)
        card.reading += " This is the shipped table bidder, which has a scale of its own."
        yield card


def _break_evens(result: HandsResult) -> Grid:
    repeats, rows = result.repeats, []
    for index, turn in enumerate(result.break_even):
        counts = [turn.count, *(repeat.break_even[index].count for repeat in repeats)]
        rows.append([str(turn.round), POSITIONS[turn.position - 1], *map(amount, counts)])
    header = ["Round", "Position", "Count", *(f"With {repeat['with']}" for repeat in repeats)]
    reading = "Above this count, taking beats passing."
    return Grid("Where taking breaks even", reading, header, rows, labels=2)


def _moved(turns: list[BreakEven], repeat: Repeat) -> str:
    moves = []
    for turn, again in zip(turns, repeat.break_even, strict=True):
        if (before := bounded(turn.count)) and (after := bounded(again.count)):
            (old, _, old_high), (new, _, new_high) = before, after
            moves.append((new - old, math.hypot(old_high - old, new_high - new)))
    if not moves:
        return f"With {repeat['with']}, too few deals to say how far the advice moves."
    least, most = margin(around(*min(moves))), margin(around(*max(moves)))
    if least == most:
        return f"With {repeat['with']}, the break-even count moves by {least}."
    return f"With {repeat['with']}, the break-even counts move by between {least} and {most}."


def _by_face_up(result: HandsResult) -> Grid:
    gains = {
        (row.text("face_up"), row.whole("position")): margin(row.estimate("gain"))
        for row in rows_of(result, "by_face_up")
        if row.whole("round") == 1
    }
    rows = [
        [wording.rank(rank), *(gains.get((rank, position), "") for position in (1, 2, 3, 4))]
        for rank in "J9ATKQ87"
    ]
    reading = "The gain of taking over passing in round 1, on an average hand."
    return Grid("By the face-up card", reading, ["Rank", *map(str.capitalize, POSITIONS)], rows)
