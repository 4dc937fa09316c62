"""`belote-sim strategies`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import STRATEGIES, LoadsPlugins
from belote_sim.commands.request import Request, function_of

if TYPE_CHECKING:
    from belote_sim.studies.strategies.listing import Nameable


class ListStrategies(LoadsPlugins, Request["Nameable"]):
    """Which bidders and players are there, with which parameters?"""

    topic = STRATEGIES

    def answer(self) -> Nameable:
        from belote_sim.studies.strategies.listing import nameable

        return nameable(self.catalogue())

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.studies.strategies.listing import as_text

        listing = self.answer_to_print()
        print(json.dumps(listing, indent=2) if as_json else as_text(listing))


strategies = function_of(ListStrategies)
