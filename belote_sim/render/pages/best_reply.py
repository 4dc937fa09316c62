"""The page of `best-reply`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Page, Summary, Table, Tables
from belote_sim.render.pages.hands import index_card


def page(summary: Summary, tables: Tables) -> Page:
    against = summary["against"]["team"]
    finding = (
        f"The learned bidder gains {text.margin(summary['margin'])} points a deal "
        f"against {against}, on fresh deals."
    )
    rows = [
        ["Margin, points a deal", text.margin(summary["margin"])],
        ["Takes", text.percent(summary["take_rate"])],
        ["Made, of its takes", text.percent(summary["made_rate"])],
        ["Deals passed", text.percent(summary["passed_rate"])],
    ]
    blocks: list[Any] = [Table("The learned bidder", "± is a 95 % interval.", ["", ""], rows)]
    if summary["index_card"]:
        blocks.append(index_card(summary["index_card"]))
    notes = [
        "This bounds that team's weakness only from below: a better reply may exist.",
        "--save FILE writes the bidder as a plug-in; a saved run has it as bidder.py.",
    ]
    teams = [("Learned", summary["team"]), ("Against", summary["against"])]
    return Page(f"A best reply to {against}", finding, teams, blocks, notes)
