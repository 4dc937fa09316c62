"""`belote-sim deal`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    DEFAULT_TEAM,
    RUNS,
    TEAM,
    LoadsPlugins,
    PlaysBooks,
    TakesRules,
)
from belote_sim.commands.request import FLAG, Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.shared.presentation.replayed import Replayed


class DealAgain(PlaysBooks, TakesRules, LoadsPlugins, Request["Replayed"]):
    """Play one deal of a run again, by its number.

    If the run chose its deals, give the same --hold, --face-up, --dealer and --given; or the same
    --deals-from.
    """

    topic = RUNS
    json_help = "Print the deal as a record."

    number: int = argument("The deal's number, counting from 0.", COUNT)
    a: TeamLike = argument("The team that sat N-S.", TEAM, default=DEFAULT_TEAM)
    b: TeamLike = argument("The team that sat E-W.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    seed: int = option("The seed of the run.", COUNT)
    match: int | None = option("Take the deal from the match of this number.", COUNT, default=None)
    fresh: bool = option(
        "Take it from the deals on which a sweep measures its best value again.",
        FLAG,
        default=False,
    )

    def answer(self) -> Replayed:
        from belote_sim.commands.choosing import choice_of
        from belote_sim.notation.rules import parse_rules
        from belote_sim.studies.deal.playing import play_again

        rules = parse_rules(self.rules, in_matches=self.match is not None)
        with self.catalogue().under(rules.auction) as catalogue:
            return play_again(
                (catalogue.team(self.a), catalogue.team(self.b)),
                rules,
                choice_of(self, rules),
                seed=self.seed,
                number=self.number,
                match=self.match,
                fresh=self.fresh,
            )

    def print_answer(self, as_json: bool) -> None:
        import json

        played = self.answer_to_print()
        print(json.dumps(played.record) if as_json else played)


deal = function_of(DealAgain)
