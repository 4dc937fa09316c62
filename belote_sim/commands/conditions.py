"""What every page of chosen deals says about them, whatever its command."""

from belote_sim.commands.discovery import request_of
from belote_sim.commands.options import MirrorsChosenDeals
from belote_sim.commands.result import Result
from belote_sim.render.page import Figure, Page
from belote_sim.stats.estimate import percent

_MIRRORED = (
    "The chosen cards stay in their seats, and each team plays them once. A chance in a match is "
    "for a match made only of such deals, in which no points are held and nobody watches the score."
)


def name_the_conditions(result: Result, page: Page) -> None:
    """Add the conditions to the page, and to its finding and figures, which often stand alone."""
    if not (chosen := result.chosen):
        return
    page.size += f", chosen so: {chosen}"
    page.finding += f" This is for chosen deals ({chosen})."
    for exhibit in page.exhibits:
        if isinstance(exhibit, Figure):
            exhibit.conditions = f"({chosen})"
    if chosen.given and result.fit_rate:
        tried = "the deals with the placed cards" if chosen.hold or chosen.face_up else "all deals"
        page.notes.append(f"Of {tried}, {percent(result.fit_rate)} meet what is given.")
    if issubclass(request_of(result.command), MirrorsChosenDeals):
        page.notes.append(_MIRRORED)
