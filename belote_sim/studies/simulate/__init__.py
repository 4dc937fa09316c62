"""`belote-sim simulate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    DEFAULT_TEAM,
    TEAM,
    TEAMS,
    KeepsDeals,
    LoadsPlugins,
    PlaysBooks,
    TakesRules,
    WritesRecords,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.simulate.result import SimulateResult

USUAL_DEALS = "1M"


class Simulate(
    PlaysBooks,
    KeepsDeals,
    WritesRecords,
    TakesRules,
    LoadsPlugins,
    StudyCommand["SimulateResult"],
):
    """What happens when these teams meet?"""

    topic = TEAMS
    note_on_method = (
        "The teams play deals that are drawn from the seed. A mean has Student's interval, and a "
        "rate has Wilson's."
    )
    shows_names = True

    a: TeamLike = argument("The team that sits N-S.", TEAM, default=DEFAULT_TEAM)
    b: TeamLike = argument("The team that sits E-W.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    deals: int | str | None = option(
        f"How many deals: {USUAL_DEALS} if absent, or all of a book.", COUNT, default=None
    )
    by: str | Sequence[str] = option(
        "Also give the figures for each value of these columns of the kept deals, such as "
        "taker_trumps, position,round or, in Contrée, level.",
        Kind("COLUMN[,COLUMN]", list[str] | str, 'columns such as "position,round"', repeats=True),
        default=(),
    )


simulate = function_of(Simulate)
