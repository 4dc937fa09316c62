"""`belote-sim strategies`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import STRATEGIES, LoadsPlugins, TakesRules
from belote_sim.commands.request import Request, function_of

if TYPE_CHECKING:
    from belote_sim.studies.strategies.listing import Nameable


class ListStrategies(TakesRules, LoadsPlugins, Request["Nameable"]):
    """Which bidders and players are there, with which parameters?

    The bidders are those of the auction that the rules have.
    """

    topic = STRATEGIES

    def answer(self) -> Nameable:
        from belote_sim.notation.rules import parse_rules
        from belote_sim.studies.strategies.listing import nameable

        return nameable(self.catalogue().under(parse_rules(self.rules).auction))

    def print_answer(self, as_json: bool) -> None:
        import json

        from belote_sim.notation.rules import parse_rules
        from belote_sim.studies.strategies.listing import as_text

        listing = self.answer_to_print()
        auction = parse_rules(self.rules).auction
        print(json.dumps(listing, indent=2) if as_json else as_text(listing, auction))


strategies = function_of(ListStrategies)
