"""`belote-sim best-reply`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    BIDDING,
    COUNT,
    DEFAULT_TEAM,
    OUTPUT,
    TEAM,
    LoadsPlugins,
    TakesRules,
)
from belote_sim.commands.request import FLAG, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand

if TYPE_CHECKING:
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.best_reply.result import BestReplyResult


class BestReply(TakesRules, LoadsPlugins, StudyCommand["BestReplyResult"]):
    """Which bidder does best against this team?"""

    topic = BIDDING
    note_on_method = (
        "Where the choice is close, both take and pass are played out, and the gain of taking is "
        "fitted by least squares. The last bidder is measured on fresh deals."
    )
    attachments = ("bidder.py",)

    against: TeamLike = argument("The team to reply to.", TEAM, default=DEFAULT_TEAM)
    _: KW_ONLY
    save: str | Path | None = option(
        "Write the bidder to this file, as a plug-in.", OUTPUT, default=None, in_experiments=False
    )
    name: str = option("What to call it.", "NAME", default="reply")
    form: str = option(
        "What kind of bidder to fit. model is a linear model of the hand. card has whole-number "
        "values and thresholds, which fit on an index card. face-up is that card with a bonus "
        "for a face-up jack or nine.",
        "model|card|face-up",
        default="model",
    )
    equilibrium: bool = option(
        "Let each step reply to the bidder of the step before, to find one that is hard to beat.",
        FLAG,
        default=False,
    )
    player: str | None = option(
        "The player that the new bidder is paired with; that of the other team if absent.",
        "PLAYER",
        default=None,
    )
    steps: int = option("How many times to play and fit again.", COUNT, default=6)
    deals: int | str = option(
        "How many deals each step plays, and the last measurement too.", COUNT, default="1M"
    )

    def answer(self) -> BestReplyResult:
        from belote_sim.commands.running import checked_study, run_study
        from belote_sim.runs.storage.files import optional_file

        study = checked_study(self)
        with optional_file(self.save) as file:
            result = run_study(study, self)
            if file:
                file.write(result.source)
        return result


best_reply = function_of(BestReply)
