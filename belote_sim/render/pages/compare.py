"""The page of `compare`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables

SOURCES = {
    "card_play": "Card play",
    "as_taker": "Card play as taker",
    "in_defence": "Card play in defence",
    "bid_differently": "Deals bid differently",
}
METHODS = {
    "computed": "computed from the distribution of the deals' scores",
    "played": "from matches that were played out",
    "none": "not known from these deals",
}


def page(summary: Summary, tables: Tables) -> Page:
    a, b, saved = summary["a"], summary["b"], summary["variance_saved"]
    figures = [
        ["A's margin, points a deal", text.margin(summary["margin"])],
        ["A's chance in a match", text.percent(summary["match_win"])],
        ["Deals, each played twice", f"{summary['deals']:,}"],
        ["Deals on which the teams differed", f"{summary['differing_deals']:,}"],
        ["Variance saved by the mirror", text.NONE if saved is None else f"{100 * saved:.0f} %"],
    ]
    third = summary["against"]
    if third:
        sides = {"A": a, "B": b}.items()
        figures[:2] = [
            ["A's margin less B's, points a deal", text.margin(summary["margin"])],
            *([f"{s}'s margin against C", text.margin(t["margin"])] for s, t in sides),
            *([f"{s}'s chance in a match with C", text.percent(t["match_win"])] for s, t in sides),
        ]
    reading = f"± is a 95 % interval. The match chance is {METHODS[summary['match_win_method']]}."
    blocks: list[Any] = [
        Table("A against B", reading, ["", ""], figures),
        Figure(
            "convergence",
            "How sure is the margin?",
            "A's margin as deals were added. Once the 95 % band leaves zero, a team is better.",
        ),
    ]
    if summary["differing_deals"] and summary["sources"]:
        blocks += [
            Figure(
                "sources",
                "Where does A's margin come from?",
                "The parts add up to the margin. Card play is judged on the deals that both teams "
                "bid alike, against what B's player makes of the same contract.",
            ),
            Table(
                "Where the margin comes from",
                "Points a deal that A gains over B. They add up to the margin.",
                ["", "A's gain"],
                [[SOURCES[key], text.margin(part)] for key, part in summary["sources"].items()],
            ),
        ]
    if tables["differences"]:
        rows = [
            [
                f"{row['deal']}" + f", {row['side'].upper()}" * bool(third),
                f"{row['margin_as_ns']:+}",
                f"{row['margin_as_ew']:+}",
            ]
            for row in tables["differences"]
        ]
        reading = "The margin on each side of the table. --differences FILE saves them for replay."
        blocks.append(
            Table("Deals that differed most", reading, ["Deal", "As N-S", "As E-W"], rows)
        )
    title = f"{a['team']} compared with {b['team']}"
    return Page(
        title,
        _finding(summary),
        [("A", a), ("B", b), *([("C", third)] if third else [])],
        blocks,
        _notes(summary),
    )


def _finding(summary: Summary) -> str:
    margin, deals = summary["margin"], text.counted(summary["deals"], "deal")
    if margin["low"] is None:
        return f"Undecided: {deals} cannot tell two teams apart. Play some thousands."
    if not summary["differing_deals"]:
        return f"The two teams never differed: on {deals}, each scored just what the other did."
    if summary["verdict"] == "undecided":
        more = summary["more_deals_needed"]
        return (
            f"Undecided, which is not the same as equal: A's margin may be anywhere from "
            f"{text.bounds(margin, signed=True)} points a deal. "
            + (
                f"If it is as large as it seems, about {more:,} more deals would tell."
                if more
                else "Four times the deals would halve that range."
            )
        )
    side, chance = summary["verdict"], summary["match_win"]
    if side == "b":
        margin = text.negated(margin)
        chance = {key: None if v is None else 1 + v for key, v in text.negated(chance).items()}
    wins = "" if chance["value"] is None else f", and wins {text.percent(chance)} of matches"
    if summary["against"]:
        wins = f" against {summary['against']['team']}"
    return (
        f"{side.upper()} ({summary[side]['team']}) is better, "
        f"by {text.amount(margin)} points a deal{wins}."
    )


def _notes(summary: Summary) -> list[str]:
    notes = []
    if summary["interval"] == "any_time":
        notes.append("The intervals are the wider kind that holds whenever a run chooses to stop.")
    margin, precision = summary["margin"], summary["precision"]
    short = precision and (margin["low"] is None or margin["high"] - margin["value"] > precision)
    if short and not summary["stopped_early"]:
        notes.append(f"The run reached its cap before ± {precision:g}. Raise --deals.")
    return notes
