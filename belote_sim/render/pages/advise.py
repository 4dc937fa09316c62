"""The page of `advise`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables


def page(summary: Summary, tables: Tables) -> Page:
    in_match = summary["score"] is not None
    best, second = (text.bid(summary[key]) for key in ("best", "runner_up"))
    lead = (
        f"{text.amount(summary['lead'], scale=100)} points of match chance"
        if in_match
        else f"{text.amount(summary['lead'])} points"
    )
    if summary["too_close"]:
        finding = (
            f"Too close to call between {best.lower()} and {second.lower()}: the gap is {lead}."
        )
    else:
        finding = f"{best}: it is better than the next choice, {second.lower()}, by {lead}."
    rows = [
        [
            text.bid(option["bid"]),
            text.margin(option["gain"]) if "gain" in option else "",
            text.margin(option["margin"]),
            text.percent(option["made_rate"]) if "made_rate" in option else "",
            *([text.percent(option["match_win"])] if in_match else []),
        ]
        for option in summary["options"]
    ]
    header = ["Bid", "Gain over passing", "Margin", "Made", *["Match won"] * in_match]
    reading = "In points for your team. A pass is valued by playing the auction on."
    at = f", at {summary['score']}" if in_match else ""
    title = (
        f"{text.cards(summary['hand'])} with {text.cards(summary['face_up'])} face up: "
        f"{text.POSITIONS[summary['position'] - 1]}, round {summary['round']}{at}"
    )
    blocks: list[Any] = [
        Table(title, reading, header, rows),
        Figure(
            "prospects",
            "How might each bid turn out?",
            "The chance that your team's margin on the deal is at least this much.",
        ),
    ]
    notes = []
    if (summary["position"], summary["round"]) != (1, 1):
        notes.append(
            f"The earlier seats pass on {text.percent(summary['reached_rate'])} of such deals."
        )
    teams = [("You and partner", summary["partner"]), ("Opponents", summary["opponents"])]
    return Page(title, finding, teams, blocks, notes)
