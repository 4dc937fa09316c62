"""What the result of `advise` says."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, margin, percent
from belote_sim.studies.advise import plots
from belote_sim.studies.advise.result import AdviseResult, Prospect
from belote_sim.studies.shared import wording


def page(result: AdviseResult) -> Page:
    title = (
        f"{wording.cards(result.hand)} with {wording.cards(result.face_up)} face up: "
        f"{wording.POSITIONS[result.position - 1]}, round {result.round}"
    )
    header = ["Bid", "Gain over passing", "Margin", "Made"]
    if result.score is not None:
        title += f", at {result.score}"
        header.append("Match won")
    reading = "In points for your team. A pass is valued by playing the auction on."
    notes = []
    if (result.position, result.round) != (1, 1):
        notes.append(f"The earlier seats pass on {percent(result.reached_rate)} of such deals.")
    return Page(
        title=title,
        finding=_finding(result),
        size=counted(result.deals, "deal"),
        teams=[("You and partner", result.partner), ("Opponents", result.opponents)],
        exhibits=[
            Grid(title, reading, header, [_line(prospect) for prospect in result.options]),
            Figure(
                "prospects",
                "How might each bid turn out?",
                "The chance that your team's margin on the deal is at least this much.",
                partial(plots.prospects, result),
            ),
        ],
        notes=notes,
    )


def _finding(result: AdviseResult) -> str:
    best, second = wording.bid(result.best), wording.bid(result.runner_up).lower()
    lead = f"{amount(result.lead)} points"
    if result.score is not None:
        lead = f"{amount(result.lead, scale=100)} points of match chance"
    if result.too_close:
        return f"Too close to call between {best.lower()} and {second}: the gap is {lead}."
    return f"{best}: it is better than the next choice, {second}, by {lead}."


def _line(prospect: Prospect) -> list[str]:
    is_take = prospect.bid != "pass"
    line = [
        wording.bid(prospect.bid),
        margin(prospect.gain) if is_take else "",
        margin(prospect.margin),
        percent(prospect.made_rate) if is_take else "",
    ]
    if "match_win" in prospect:
        line.append(percent(prospect.match_win))
    return line
