"""`belote-sim match`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    DEFAULT_TEAM,
    TEAM,
    TEAMS,
    GivesVerdicts,
    KeepsDeals,
    LoadsPlugins,
    TakesRules,
    WritesRecords,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.match.result import MatchResult


class Match(
    GivesVerdicts, KeepsDeals, WritesRecords, TakesRules, LoadsPlugins, StudyCommand["MatchResult"]
):
    """Who wins whole matches?

    The rules set their length, as in classic:target=1000 or ffb:length=12. Strategies see the
    match score.
    """

    topic = TEAMS
    note_on_method = "Whole matches are played, deal after deal. Each match is one observation."
    size = "matches"
    shows_names = True

    a: TeamLike = argument("The team that sits N-S.", TEAM, default=DEFAULT_TEAM)
    b: TeamLike = argument("The team that sits E-W.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    matches: int | str = option("How many matches.", COUNT, default="100k")
    repeat_with: str | Path | Sequence[str | Path] = option(
        "Other rules, to see what they change in the deals and in who wins.",
        Kind(
            "RULES",
            list[str] | str,
            'a list such as ["classic:shuffle=cut"]',
            repeats=True,
            names_rules=True,
        ),
        default=(),
    )


match = function_of(Match)
