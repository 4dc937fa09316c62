"""`belote_sim.decisions`, which is a function and no command."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import COUNT, DEFAULT_TEAM, TEAM, LoadsPlugins, TakesRules
from belote_sim.commands.request import FLAG, Request, argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.decisions.gathering import Decisions

MAX_DEALS = 200_000


class GatherDecisions(TakesRules, LoadsPlugins, Request["Decisions"]):
    """Training data: every decision of one role in some deals, in the order made."""

    a: TeamLike = argument("The team that sits N-S.", TEAM, default=DEFAULT_TEAM)
    b: TeamLike = argument("The team that sits E-W.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    seed: int = option("The same seed gives the same deals.", COUNT)
    role: str = option("Whose decisions: bidder or player.", "ROLE", default="player")
    deals: int | str = option(f"How many deals; at most {MAX_DEALS:,}.", COUNT, default="10k")
    first: int = option("The number of the first. Raise it to get more deals.", COUNT, default=0)
    from_trick: int = option("Leave out the cards of earlier tricks.", COUNT, default=1)
    play_out: str = option(
        "Seats, such as NS, each of whose legal cards is played out, for margins_after.",
        "SEATS",
        default="",
    )
    hidden_hands: bool = option(
        "Also give what the other three seats held, as labels for a model of beliefs.",
        FLAG,
        default=False,
    )
    observations: bool = option(
        "Also give each decision as the environments do: observation, action_mask and action.",
        FLAG,
        default=False,
    )

    def answer(self) -> Decisions:
        from belote_sim.game.scoring import TRICKS
        from belote_sim.notation.rules import parse_rules
        from belote_sim.notation.spelling import MAX_COUNT, parse_count, parse_seed, parse_whole
        from belote_sim.studies.decisions.gathering import gather

        count = parse_whole(parse_count(self.deals, "deals"), "deals", 1, MAX_DEALS)
        first = parse_whole(self.first, "first", 0, MAX_COUNT)
        rules = parse_rules(self.rules)
        with self.catalogue().under(rules.auction) as catalogue:
            return gather(
                (catalogue.team(self.a), catalogue.team(self.b)),
                rules,
                parse_seed(self.seed),
                range(first, first + count),
                role=self.role,
                play_out=self.play_out,
                hidden_hands=self.hidden_hands,
                observations=self.observations,
                from_trick=parse_whole(self.from_trick, "from_trick", 1, TRICKS),
            )


decisions = function_of(GatherDecisions)
