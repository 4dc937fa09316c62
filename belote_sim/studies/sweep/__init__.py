"""`belote-sim sweep`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    TEAM,
    TEAMS,
    LoadsPlugins,
    MirrorsChosenDeals,
    TakesRules,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.shared.duels.varying import Vary
    from belote_sim.studies.sweep.result import SweepResult

USUAL_DEALS = "200k"


class Sweep(MirrorsChosenDeals, TakesRules, LoadsPlugins, StudyCommand["SweepResult"]):
    """Which value of a parameter is best?

    For example: belote-sim sweep points --vary threshold=30..60
    """

    topic = TEAMS
    note_on_method = (
        "Every value plays the same deals, each twice with the seats swapped, so values are "
        "compared deal by deal. A best value is measured again, and others are ruled out with "
        "Bonferroni's correction."
    )

    team: TeamLike = argument("The team whose parameters are varied.", TEAM)
    _: KW_ONLY
    vary: Vary = option(
        "KEY=LOW..HIGH[:STEP] or KEY=1,2,5; two of them make a grid. KEY is a parameter, "
        "bidder.KEY or player.KEY. It may also be a condition, with a best value under each: "
        "rules=classic,ffb or rules.OPTION; against=folk,tuned or against.KEY; or bidder or player "
        "for that role on both sides. "
        "In Python, also {KEY: values}.",
        Kind("KEY=VALUES", list[str] | str, 'a list such as ["threshold=30..60:5"]', repeats=True),
    )
    against: TeamLike | None = option(
        "The opponent; the team at its defaults if absent.", TEAM, default=None
    )
    deals: int | str | None = option(
        f"How many deals each value plays, both ways: {USUAL_DEALS} if absent, or all of a book.",
        COUNT,
        default=None,
    )


sweep = function_of(Sweep)
