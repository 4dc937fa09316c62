"""`belote-sim tournament`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    TEAMS,
    GivesVerdicts,
    LoadsPlugins,
    MirrorsChosenDeals,
    TakesRules,
)
from belote_sim.commands.request import FLAG, Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.tournament.result import TournamentResult

USUAL_DEALS = "200k"


class Tournament(
    GivesVerdicts, MirrorsChosenDeals, TakesRules, LoadsPlugins, StudyCommand["TournamentResult"]
):
    """How do these teams rank?

    Every pair plays the same mirrored deals.
    """

    topic = TEAMS
    note_on_method = (
        "Each pair that meets plays the same deals, each twice with the seats swapped. The "
        "ratings are a Bradley-Terry fit to the chances in a match, with intervals from a "
        "bootstrap of the deals."
    )
    shows_names = True

    teams: Sequence[TeamLike | list[TeamLike]] = argument(
        "Two or more teams. In Python they may also come as one list.",
        Kind("TEAM", repeats=True),
        default=(),
    )
    _: KW_ONLY
    deals: int | str | None = option(
        f"How many deals each pair plays, both ways: {USUAL_DEALS} if absent, or all of a book.",
        COUNT,
        default=None,
    )
    gauntlet: bool = option(
        "The first team meets each of the others, and they do not meet.", FLAG, default=False
    )


if TYPE_CHECKING:  # a field cannot tell a type checker that it takes any number of arguments

    def tournament(*teams: TeamLike | list[TeamLike], **options: object) -> TournamentResult: ...

else:
    tournament = function_of(Tournament)
