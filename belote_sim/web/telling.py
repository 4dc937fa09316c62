"""A command's answer for the page: the words and figures that the terminal shows."""

from dataclasses import asdict

from belote_sim.commands.result import Result, document_of
from belote_sim.fields import JsonObject
from belote_sim.language import say
from belote_sim.render.page import CardTable, Exhibit, Grid, Listing
from belote_sim.stats.estimate import margin, percent
from belote_sim.studies.advise.result import AdviseResult, Prospect
from belote_sim.web.questions import Advice


def told(result: Result) -> JsonObject:
    (section,) = document_of(result).sections
    page = section.page
    return {
        "title": page.title,
        "finding": page.finding,
        "exhibits": list(filter(None, map(_exhibit, page.exhibits))),
        "notes": page.notes,
        "command": None if "FILE" in section.command.split() else section.command,
    }


def told_advice(advice: Advice) -> JsonObject:
    """A card's reason is in the finding. A bid's is how the two best would turn out."""
    answer = told(advice) | {"best": advice.best}
    if isinstance(advice, AdviseResult):
        options = {option.bid: option for option in advice.options}
        answer["prospects"] = [
            {"bid": bid, "words": _outlook(advice, options[bid])}
            for bid in (advice.best, advice.runner_up)
        ]
    return answer


def _outlook(advice: AdviseResult, prospect: Prospect) -> str:
    """Only a take of the face-up card is sure to be the contract."""
    points = margin(prospect.margin)
    if prospect.made_rate is None or not advice.face_up:
        return say("Your side’s margin is then {points} points on average.", points=points)
    return say(
        "The contract is made on {made} of deals, for a margin of {points} points on average.",
        made=percent(prospect.made_rate),
        points=points,
    )


def _exhibit(exhibit: Exhibit) -> JsonObject | None:
    if isinstance(exhibit, Grid):
        return asdict(exhibit) | {"strong": list(exhibit.strong)}
    if isinstance(exhibit, Listing | CardTable):
        return {"title": exhibit.title, "reading": exhibit.reading, "lines": exhibit.lines}
    return None
