"""The page of `simulate`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Histogram, Page, Summary, Table, Tables
from belote_sim.render.text import amount, estimate_in, percent

_BINS = (0, 1, 41, 82, 122, 162, 163, 252)


def page(summary: Summary, tables: Tables) -> Page:
    a, b = summary["a"], summary["b"]
    finding = (
        f"Over {text.counted(summary['deals'], 'deal')}, A won {percent(a['win_rate'])} and B "
        f"{percent(b['win_rate'])}; A's margin was {text.margin(summary['margin'])} points a deal."
    )
    if a["team"] == b["team"]:  # then who won is only noise
        finding = (
            f"Between equal teams, {percent(summary['passed_rate'])} of the deals were passed, "
            f"{percent(summary['capot_rate'])} had a capot and {percent(summary['belote_rate'])} a "
            f"belote; {percent(summary['failed_rate'])} of the contracts failed."
        )
    blocks: list[Any] = [
        _teams(summary),
        _histogram(summary, tables),
        Figure(
            "scores",
            "What does a team score on a deal?",
            "The share of the deals dealt at each score. The spikes are passed deals and failed "
            "contracts (0 and 162), and capots (252).",
        ),
        Figure(
            "trick_points",
            "How many trick points does the taker win?",
            "The share of each team's takes. With no belote in play, the taker needs 82. "
            "A capot counts 252.",
        ),
        Figure(
            "turns",
            "Who takes, and how does it go?",
            "The share of the deals taken at each turn to speak, split by how the contract ended.",
        ),
        _turns(tables),
        Figure(
            "face_up",
            "How does the face-up card change the deal?",
            "Of the deals with each rank face up: the share taken, and the share of those made.",
        ),
        Figure(
            "trumps_held",
            "How many trumps does it take to make the contract?",
            "The made rate by the trumps in the taker's eight cards, with each share of the takes.",
        ),
        Figure(
            "convergence",
            "How sure is the margin?",
            "The estimate as deals were added. The 95 % band halves with four times the deals.",
        ),
    ]
    forehand = text.margin(summary["forehand_margin"])
    notes = [
        f"The forehand's team, whichever it was, had a margin of {forehand} over the dealer's."
    ]
    if summary["held_points"]["value"]:
        notes.append(
            f"Ties held {amount(summary['held_points'])} points a deal. "
            "Deals are independent here, so those go to nobody."
        )
    return Page(f"{a['team']} against {b['team']}", finding, [("A", a), ("B", b)], blocks, notes)


def _teams(summary: Summary) -> Table:
    a, b = summary["a"], summary["b"]

    def both(label: str, key: str, show: Any = percent) -> list[str]:
        return [label, show(a[key]), show(b[key])]

    rows = [
        both("Deals won", "win_rate"),
        ["Deals lost", percent(b["win_rate"]), percent(a["win_rate"])],
        ["Deals tied", *[percent(summary["tied_rate"])] * 2],
        ["Deals passed", *[percent(summary["passed_rate"])] * 2],
        both("Takes", "take_rate"),
        both("Made, of its takes", "made_rate"),
        both("Failed, of its takes", "failed_rate"),
        *([both("Held, of its takes", "held_rate")] * bool(summary["held_points"]["value"])),
        both("Capots", "capot_rate"),
        both("Belotes", "belote_rate"),
        *[
            both("Declarations that score", "declaration_rate"),
            both("Their points", "declared", amount),
        ]
        * summary["rule_options"]["declarations"],
        both("Mean score", "score", amount),
        ["Margin", text.margin(summary["margin"]), text.margin(text.negated(summary["margin"]))],
    ]
    reading = "Figures are per deal dealt unless they say otherwise; ± is a 95 % interval."
    return Table("The two teams", reading, ["", "A (N-S)", "B (E-W)"], rows)


def _histogram(summary: Summary, tables: Tables) -> Histogram:
    spans = list(zip(_BINS, (*_BINS[1:], 10**6), strict=True))
    labels = [f"{low}-{end - 1}" if end > low + 1 else str(low) for low, end in spans[:-1]]
    series = {
        side.upper(): [
            sum(row[side] for row in tables["scores"] if low <= row["score"] < end)
            / summary["deals"]
            for low, end in spans
        ]
        for side in "ab"
    }
    return Histogram("Points scored on a deal", [*labels, f"{_BINS[-1]}+"], series)


def _turns(tables: Tables) -> Table:
    rows = [
        [
            str(row["round"]),
            f"{row['position']} {text.POSITIONS[row['position'] - 1]}",
            percent(estimate_in(row, "take_rate")),
            percent(estimate_in(row, "made_rate")),
            text.margin(estimate_in(row, "taker_margin")),
        ]
        for row in tables["turns"]
    ]
    header = ["Round", "Position", "Takes", "Made", "Taker's margin"]
    reading = "The share of the deals taken at each turn, and how those takes went."
    return Table("Takes by position and round", reading, header, rows, labels=2)
