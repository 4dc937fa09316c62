"""`belote-sim compare`."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    COUNT,
    OUTPUT,
    TEAM,
    TEAMS,
    GivesVerdicts,
    KeepsDeals,
    LoadsPlugins,
    MirrorsChosenDeals,
    TakesRules,
)
from belote_sim.commands.request import FLAG, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.compare.result import CompareResult

USUAL_DEALS, USUAL_CAP = "1M", "100M"


class Compare(
    MirrorsChosenDeals,
    GivesVerdicts,
    KeepsDeals,
    TakesRules,
    LoadsPlugins,
    StudyCommand["CompareResult"],
):
    """Which is better, by how much, how surely?

    Each deal is played twice, with the sides swapped, so that the luck of the cards cancels.
    """

    topic = TEAMS
    note_on_method = (
        "Each deal is played twice, with the teams' seats swapped, so that the luck of the cards "
        "mostly cancels. The two plays are one observation. A margin has Student's interval, or a "
        "confidence sequence if the run could stop or go on by what it saw."
    )
    shows_names = True

    a: TeamLike = argument("The team whose margin is given.", TEAM)
    b: TeamLike = argument("The team that it is compared with.", TEAM)
    _: KW_ONLY
    against: TeamLike | None = option(
        "Each plays this third team, and the margin is the difference of theirs.",
        TEAM,
        default=None,
    )
    deals: int | str | None = option(
        f"How many deals: {USUAL_DEALS} if absent, or at most {USUAL_CAP} when stopping early.",
        COUNT,
        default=None,
    )
    until_decided: bool = option(
        "Stop as soon as the margin is shown to be above or below zero, or the required margin.",
        FLAG,
        default=False,
    )
    require_margin: float | None = option(
        "Exit with status 3 unless the margin's interval lies above this many points a deal.",
        "X",
        default=None,
    )
    habit: bool = option(
        "A is B with a habit: also tell how often that comes up, and what it is worth then.",
        FLAG,
        default=False,
    )
    opposite: TeamLike | None = option(
        "A always has a habit, this team never does, and B is free: also tell how often B has it "
        "by itself, and A's margin over this team. It implies habit.",
        TEAM,
        default=None,
    )
    precision: float | None = option(
        "Stop when the margin is known to ± this many points a deal.", "X", default=None
    )
    top: int = option("How many of the deals that differed most to show.", COUNT, default=5)
    losses: bool = option("Show and write only deals that A lost.", FLAG, default=False)
    differences: str | Path | None = option(
        "Write those deals to this file, as records.", OUTPUT, default=None, in_experiments=False
    )

    def answer(self) -> CompareResult:
        from belote_sim.commands.result import table_rows
        from belote_sim.commands.running import checked_study, run_study
        from belote_sim.runs.storage.files import optional_file
        from belote_sim.runs.storage.standard_output import even_if_unread

        study = checked_study(self)
        with ExitStack() as stack:
            file = stack.enter_context(optional_file(self.differences))
            result = run_study(study, self)
            with even_if_unread(), stack.pop_all():  # which closes the file
                for row in table_rows(result, "differences") if file else ():
                    print(row["record_as_ns"], row["record_as_ew"], sep="\n", file=file)
        return result


compare = function_of(Compare)
