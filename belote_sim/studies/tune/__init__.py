"""`belote-sim tune`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    TEAM,
    TEAMS,
    ChoosesDeals,
    LoadsPlugins,
    TakesRules,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.shared.duels.varying import Vary
    from belote_sim.studies.tune.result import TuneResult


class Tune(ChoosesDeals, TakesRules, LoadsPlugins, StudyCommand["TuneResult"]):
    """Which values of many parameters are best together?

    For example: belote-sim tune points --vary jack=10..40 --vary nine=10..40 --vary ace=0..30
    """

    topic = TEAMS
    note_on_method = (
        "An evolution strategy (CMA-ES) searches the ranges, on deals that are each played twice "
        "with the seats swapped. Its answer is then measured on fresh deals."
    )

    team: TeamLike = argument("The team to tune. The search starts from its values.", TEAM)
    _: KW_ONLY
    vary: Vary = option(
        "KEY=LOW..HIGH[:STEP], or KEY=false..true, for each of up to 30 parameters. KEY may also "
        "be bidder.KEY or player.KEY. In Python, also {KEY: (LOW, HIGH)}.",
        Kind("KEY=LOW..HIGH", list[str] | str, 'a list such as ["jack=10..40"]', repeats=True),
    )
    against: TeamLike | None = option(
        "The opponent; the team at its defaults if absent.", TEAM, default=None
    )
    deals: int | str = option(
        "The whole budget. A deal counts once for each candidate that plays it, both ways.",
        COUNT,
        default="20M",
    )


tune = function_of(Tune)
