"""What every page of chosen deals says about them, whatever its command."""

from belote_sim.commands.discovery import request_of
from belote_sim.engine.chosen.choice import Chosen
from belote_sim.fields import JsonObject
from belote_sim.render.page import Figure, Page
from belote_sim.stats.estimate import Estimate, percent


def name_the_conditions(summary: JsonObject, page: Page) -> None:
    """Add the conditions to the page, and to its finding and figures, which often stand alone."""
    if "chosen" not in summary:
        return
    chosen, fit_rate = Chosen.from_json(summary["chosen"]), Estimate.from_json(summary["fit_rate"])
    page.size += f", chosen so: {chosen}"
    page.finding += f" This is for chosen deals ({chosen})."
    for exhibit in page.exhibits:
        if isinstance(exhibit, Figure):
            exhibit.conditions = f"({chosen})"
    if chosen.given:
        tried = "the deals with the placed cards" if chosen.hold or chosen.face_up else "all deals"
        page.notes.append(f"Of {tried}, {percent(fit_rate)} meet what is given.")
    if note := request_of(summary["command"]).note_on_chosen_deals:
        page.notes.append(note)
