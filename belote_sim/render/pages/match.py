"""The page of `match`."""

from typing import Any

from belote_sim.render import text
from belote_sim.render.page import Figure, Page, Summary, Table, Tables
from belote_sim.render.text import amount, percent


def page(summary: Summary, tables: Tables) -> Page:
    a, b = summary["a"], summary["b"]
    finding = (
        f"A won {percent(a['win_rate'])} of {text.counted(summary['matches'], 'match')} to "
        f"{summary['rule_options']['target']:,}, "
        f"of {amount(summary['deals_per_match'])} deals each."
    )
    if (series := summary["series_to_show"])["value"]:
        length = text.counted(round(series["value"]), "match")
        span = f" ({series['low']:,.0f} to {series['high']:,.0f})" * (
            series["low"] < series["high"]
        )
        finding += f" The better team needs {length}{span} to come out ahead 19 times in 20."
    teams = [
        ["Matches won", percent(a["win_rate"]), percent(b["win_rate"])],
        ["Won, when it dealt first", *(percent(t["win_rate_dealing_first"]) for t in (a, b))],
        ["Mean final score", amount(a["final_score"]), amount(b["final_score"])],
    ]
    course = [
        ["Deals a match", amount(summary["deals_per_match"])],
        ["Of which passed", amount(summary["passed_per_match"])],
        ["Won by the first dealer's team", percent(summary["first_dealer_win_rate"])],
    ]
    blocks: list[Any] = [
        Table("The two teams", "± is a 95 % interval.", ["", "A (N-S)", "B (E-W)"], teams),
        Table("A match", "Under 50 % for the first dealer: dealing first costs.", ["", ""], course),
        Figure(
            "lengths",
            "How long does a match last?",
            "The share of the matches of each length, passed deals included.",
        ),
        Figure(
            "final_scores",
            "Where do the teams finish?",
            "The share of the matches that each team ended with at least this score.",
        ),
    ]
    return Page(f"Matches: {a['team']} against {b['team']}", finding, [("A", a), ("B", b)], blocks)
