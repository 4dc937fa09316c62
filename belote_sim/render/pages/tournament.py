"""The page of `tournament`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables
from belote_sim.render.pages.compare import METHODS

_WIDEST_IN_TERMINAL = 6


def _against_next(lead: dict[str, float]) -> str:
    if lead["low"] > 0:
        return ", and beats"
    if lead["high"] < 0:
        return " over all its games, but loses to"
    return ", but is not shown to beat"


def page(summary: Summary, tables: Tables) -> Page:
    ratings = summary["ratings"]
    names = [rating["team"] for rating in ratings]
    met = {(pair["team"], pair["opponent"]): pair for pair in summary["pairs"]}
    lead = met[names[0], names[1]]["margin"]
    if lead["low"] is None:
        finding = f"Too few deals to rank the teams: {summary['deals']}. Play some thousands."
    else:
        finding = (
            f"{names[0]} ranks first of {len(names)}{_against_next(lead)} "
            f"the next, {names[1]}: its margin is {text.margin(lead)} points a deal."
        )
    unit = (
        f"Elo is per match to {summary['target']:,}: a team 100 ahead wins 64 % of matches. "
        "Ratings average 0."
    )
    standings = [[str(i), r["team"], text.margin(r["elo"])] for i, r in enumerate(ratings, 1)]

    def cross_table(title: str, reading: str, key: str, show: Any) -> Table:
        rows = [
            [str(i), *(show(met[row, column][key]) if row != column else "" for column in names)]
            for i, row in enumerate(names, 1)
        ]
        header = ["", *(str(i) for i in range(1, len(names) + 1))]
        narrow = key == "margin" and len(names) <= _WIDEST_IN_TERMINAL
        return Table(title, reading, header, rows, in_terminal=narrow)

    methods = sorted({METHODS[pair["match_win_method"]] for pair in summary["pairs"]})
    blocks: list[Any] = [
        Figure("ratings", "How do the teams rank?", f"{unit} Bars are 95 % intervals."),
        Table("Ratings", unit, ["", "Team", "Elo"], standings, labels=2),
        Figure(
            "cross_table",
            "Who beats whom, and by how much?",
            "The row's margin over the column. A figure in brackets is not decided.",
        ),
        cross_table(
            "Cross-table",
            "The row's margin over the column, in points a deal. Teams go by their rank.",
            "margin",
            text.margin,
        ),
        cross_table(
            "Chances in a match",
            f"The row's chance against the column, {' or '.join(methods)}.",
            "match_win",
            text.percent,
        ),
    ]
    upsets = [
        f"{lower} beats {higher}"
        for index, higher in enumerate(names)
        for lower in names[index + 1 :]
        if (met[lower, higher]["margin"]["low"] or 0) > 0
    ]
    notes = []
    if upsets:
        notes.append(
            f"One rating cannot tell the whole story here: head to head, {', '.join(upsets[:5])}"
            + (", and more." if upsets[5:] else ".")
        )
    if len(names) > _WIDEST_IN_TERMINAL:
        notes.append("The cross-table is too wide for a terminal: see --out or --json.")
    teams = [(str(i), rating) for i, rating in enumerate(ratings, 1)]
    return Page(f"A tournament of {len(names)} teams", finding, teams, blocks, notes)
