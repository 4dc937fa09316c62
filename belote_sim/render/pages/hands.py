"""The page of `hands`."""

import math
from typing import Any

from belote_sim.analysis.bidding_models import THRESHOLDS
from belote_sim.render import text
from belote_sim.render.page import Figure, Listing, Page, Summary, Table, Tables

_CHART = (
    "The gain of taking over passing in points, with the face-up card counted in the hand and all "
    "positions together. Blue and bold is a take; blank is too rare. "
    "A figure in brackets is too close to call."
)


def values_lines(values: dict[str, int]) -> list[str]:
    return [
        "Trumps: J {jack}, 9 {nine}, A {ace}, 10 {ten}, any other {trump}".format(**values),
        "Side suits: A {side_ace}, 10 {side_ten}.  Belote: {belote}".format(**values),
    ]


def index_card(params: dict[str, int]) -> Listing:
    needed = [f"{params[name]:>4}" for name in THRESHOLDS]
    lines = [
        *values_lines(params),
        "Take at position  1   2   3   4",
        f"     round 1   {''.join(needed[:4])}",
        f"     round 2   {''.join(needed[4:])}",
    ]
    reading = "Count your five cards with the face-up card. Position 1 is the forehand."
    return Listing("The index card", reading, lines)


def page(summary: Summary, tables: Tables) -> Page:
    turns, repeats = summary["break_even"], summary["repeats"]
    known = sorted(
        (t for t in turns if t["count"]["value"] is not None), key=lambda t: t["count"]["value"]
    )
    finding = "These deals show no break-even point. Play more, or use bidders that pass more."
    if known:
        low, high = (
            f"{text.amount(t['count'])} ({text.POSITIONS[t['position'] - 1]}, round {t['round']})"
            for t in (known[0], known[-1])
        )
        finding = f"Taking starts to pay at a count of between {low} and {high}."
    rows = [
        [str(turn["round"]), text.POSITIONS[turn["position"] - 1]]
        + [
            text.amount(each[index]["count"])
            for each in (turns, *(r["break_even"] for r in repeats))
        ]
        for index, turn in enumerate(turns)
    ]
    header = ["Round", "Position", "Count", *(f"With {repeat['with']}" for repeat in repeats)]
    blocks: list[Any] = [
        Listing("The count", "That of the points bidder.", values_lines(summary["count_values"])),
        Table(
            "Where taking breaks even", "Above this count, taking beats passing.", header, rows, 2
        ),
        Figure("chart_1", "Round 1: which hands should take?", _CHART),
        Figure(
            "chart_2", "Round 2: which hands should take?", "The same, for the best other suit."
        ),
        Figure(
            "gain_by_count",
            "At what count does taking pay, at each turn?",
            "The gain over passing, with 95 % bands. Each line crosses zero at its break-even.",
        ),
        _face_up(tables),
    ]
    if summary["index_card"]:
        card = index_card(summary["index_card"])
        card.reading += " This is the shipped table bidder, which has a scale of its own."
        blocks.append(card)
    teams = [("Team", summary["team"]), ("Against", summary["against"])]
    teams += [("Repeated with", r["team"]) for r in repeats if r["team"] != summary["team"]]
    return Page(
        "How strong a hand do you need?",
        finding,
        teams,
        blocks,
        [_moved(turns, r) for r in repeats],
    )


def _moved(turns: list[Any], repeat: dict[str, Any]) -> str:
    pairs = [(a["count"], b["count"]) for a, b in zip(turns, repeat["break_even"], strict=True)]
    moves = [
        (b["value"] - a["value"], math.hypot(a["high"] - a["value"], b["high"] - b["value"]))
        for a, b in pairs
        if None not in (a["value"], b["value"])
    ]
    if not moves:
        return f"With {repeat['with']}, too few deals to say how far the advice moves."
    least, most = (
        text.margin({"value": move, "low": move - half, "high": move + half})
        for move, half in (min(moves), max(moves))
    )
    return f"With {repeat['with']}, the break-even counts move by between {least} and {most}."


def _face_up(tables: Tables) -> Table:
    cells = {
        (row["face_up"], row["position"]): row for row in tables["by_face_up"] if row["round"] == 1
    }
    rows = [
        [rank.replace("T", "10")]
        + [
            text.margin(text.estimate_in(cells[rank, p], "gain")) if (rank, p) in cells else ""
            for p in (1, 2, 3, 4)
        ]
        for rank in "J9ATKQ87"
    ]
    reading = "The gain of taking over passing in round 1, on an average hand."
    return Table(
        "By the face-up card", reading, ["Rank", *map(str.capitalize, text.POSITIONS)], rows
    )
