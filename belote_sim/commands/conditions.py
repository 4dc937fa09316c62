"""What every page of chosen deals says about them, whatever its command."""

from belote_sim.commands.discovery import request_of
from belote_sim.engine.chosen.choice import Chosen
from belote_sim.fields import JsonObject
from belote_sim.language import marked, say
from belote_sim.render.page import Figure, Page
from belote_sim.stats.estimate import Estimate, percent

_OF_THE_PLACED = marked("Of the deals with the placed cards, {rate} meet what is given.")
_OF_ALL = marked("Of all deals, {rate} meet what is given.")


def name_the_conditions(summary: JsonObject, page: Page) -> None:
    """Add the conditions to the page, and to its finding and figures, which often stand alone."""
    if "chosen" not in summary:
        return
    chosen, fit_rate = Chosen.from_json(summary["chosen"]), Estimate.from_json(summary["fit_rate"])
    page.size = say("{size}, chosen so: {conditions}", size=page.size, conditions=chosen)
    page.finding += " " + say("This is for chosen deals ({conditions}).", conditions=chosen)
    for exhibit in page.exhibits:
        if isinstance(exhibit, Figure):
            exhibit.conditions = f"({chosen})"
    if chosen.given:
        share = _OF_THE_PLACED if chosen.hold or chosen.face_up else _OF_ALL
        page.notes.append(say(share, rate=percent(fit_rate)))
    if note := request_of(summary["command"]).note_on_chosen_deals:
        page.notes.append(note)
