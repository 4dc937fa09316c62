"""`belote-sim match`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    DEFAULT_TEAM,
    TEAM,
    TEAMS,
    KeepsDeals,
    LoadsPlugins,
    StudyRequest,
    TakesRules,
    WritesRecords,
)
from belote_sim.commands.request import argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.commands.study import Study
    from belote_sim.strategy.catalogue import Catalogue, TeamLike
    from belote_sim.studies.match.result import MatchResult


class Match(KeepsDeals, WritesRecords, TakesRules, LoadsPlugins, StudyRequest["MatchResult"]):
    """Who wins whole matches?

    The rules set their length, as in classic:target=1000 or ffb:length=12. Strategies see the
    match score.
    """

    topic = TEAMS
    size = "matches"

    a: TeamLike = argument("The team that sits N-S.", TEAM, default=DEFAULT_TEAM)
    b: TeamLike = argument("The team that sits E-W.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    matches: int | str = option("How many matches.", COUNT, default="100k")

    def study(self, catalogue: Catalogue) -> Study[MatchResult]:
        from belote_sim.studies.match.study import MatchStudy

        return MatchStudy(self, catalogue)


match = function_of(Match)
