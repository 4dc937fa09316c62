"""`belote-sim explain`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    STRATEGIES,
    TEAM,
    LoadsPlugins,
    PlaysBooks,
    TakesRules,
)
from belote_sim.commands.request import argument, function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.explain.result import ExplainResult

USUAL_DEALS = "20k"


class Explain(PlaysBooks, TakesRules, LoadsPlugins, StudyCommand["ExplainResult"]):
    """Where does this team lose its points?

    It plays each deal from both sides against a yardstick. Wherever the yardstick would choose
    otherwise, both choices are played on. The losses add up to the margin that compare gives.
    """

    topic = STRATEGIES
    note_on_method = (
        "Each deal is played from both sides against a yardstick. Wherever that would choose "
        "otherwise, both choices are played on, with the same cards."
    )

    team: TeamLike = argument("The team. A role that is left out is the yardstick's.", TEAM)
    _: KW_ONLY
    against: TeamLike = option("The yardstick.", TEAM, default=REFERENCE_TEAM)
    deals: int | str | None = option(
        f"How many deals: {USUAL_DEALS} if absent, or all of a book.", COUNT, default=None
    )
    examples: int = option(
        "For how many of the worst situations to show a typical position.", COUNT, default=3
    )


explain = function_of(Explain)
