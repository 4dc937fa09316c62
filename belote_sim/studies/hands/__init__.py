"""`belote-sim hands`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    BIDDING,
    COUNT,
    TEAM,
    ChoosesDeals,
    KeepsDeals,
    LoadsPlugins,
    StudyRequest,
    TakesRules,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.studies.shared.advice_options import REFERENCE_TEAM, ComparesLevels

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY

    from belote_sim.commands.study import Study
    from belote_sim.strategy.catalogue import Catalogue, TeamLike
    from belote_sim.studies.hands.result import HandsResult


class Hands(
    ChoosesDeals, ComparesLevels, KeepsDeals, TakesRules, LoadsPlugins, StudyRequest["HandsResult"]
):
    """How strong a hand do you need?

    Plays out both take and pass at every turn that the auction reaches. The charts are in the
    report, and kept deals have a row for each decision. A role that a team leaves out is that of
    expert+learned.
    """

    topic = BIDDING

    team: TeamLike = argument("The team whose hands are judged.", TEAM, default=REFERENCE_TEAM)
    _: KW_ONLY
    against: TeamLike | None = option("The opponents; the same team if absent.", TEAM, default=None)
    repeat_with: str | Sequence[str] = option(
        "Other rules or another team, to see how far the break-even points move.",
        Kind("RULES|TEAM", list[str] | str, 'a list such as ["ffb", "folk"]', repeats=True),
        default=(),
    )
    score: str | tuple[int, int] | None = option(
        "The match score, ours first. Gains are then in the chance of winning the match.",
        "OURS-THEIRS",
        default=None,
    )
    deals: int | str = option("How many deals.", COUNT, default="2M")

    def study(self, catalogue: Catalogue) -> Study[HandsResult]:
        from belote_sim.studies.hands.study import HandStudy

        return HandStudy(self, catalogue)


hands = function_of(Hands)
