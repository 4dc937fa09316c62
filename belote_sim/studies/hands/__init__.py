"""`belote-sim hands`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    BIDDING,
    COUNT,
    OUTPUT,
    TEAM,
    ChoosesDeals,
    KeepsDeals,
    LoadsPlugins,
    Speaks,
    TakesRules,
)
from belote_sim.commands.request import Kind, argument, function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.language import ENGLISH, marked, say, speaking
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM, ComparesLevels

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY
    from pathlib import Path

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.hands.result import HandsResult


class Hands(
    ChoosesDeals,
    ComparesLevels,
    KeepsDeals,
    TakesRules,
    LoadsPlugins,
    Speaks,
    StudyCommand["HandsResult"],
):
    """How strong a hand do you need?

    It plays out both take and pass at every turn that the auction reaches, and fits an index card
    to the gains. The charts are in the report and the handout. Kept deals have a row for each
    decision. If you name only a bidder or only a player, the other comes from expert+learned.

    In Contrée it plays each opening and each first raise on, and gives the opening chart.
    """

    topic = BIDDING
    note_on_method = marked(
        "At each turn that the auction reaches, the choices are played out on the same cards. The "
        "gains are then averaged by what the hand holds."
    )

    team: TeamLike = argument("The team whose hands are judged.", TEAM, default=REFERENCE_TEAM)
    _: KW_ONLY
    against: TeamLike | None = option("The opponents; the same team if absent.", TEAM, default=None)
    repeat_with: str | Sequence[str] = option(
        "Other rules or another team, to see how far the break-even points move.",
        Kind(
            "RULES|TEAM",
            list[str] | str,
            'a list such as ["ffb", "folk"]',
            repeats=True,
            names_rules=True,
        ),
        default=(),
    )
    score: str | tuple[int, int] | None = option(
        "The match score, ours first. Gains are then in the chance of winning the match.",
        "OURS-THEIRS",
        default=None,
    )
    scale: str = option(
        "What the page counts a hand on: the index card that is fitted to this run, or the values "
        "of the points bidder, which are the same in every run.",
        "fitted|points",
        default="fitted",
    )
    deals: int | str = option("How many deals.", COUNT, default="2M")
    handout: str | Path | None = option(
        "Write a page for a club to this HTML file. It bids any hand on a phone, and prints the "
        "index card and the charts on one sheet.",
        OUTPUT,
        default=None,
        in_experiments=False,
    )

    def answer(self) -> HandsResult:
        from belote_sim.studies.hands.handout.running import run_with_handout

        return run_with_handout(self, self.handout, self.lang)

    def print_answer(self, as_json: bool) -> None:
        from belote_sim.commands.console import tell

        super().print_answer(as_json)
        if self.handout not in (None, "-"):
            with speaking(self.lang or ENGLISH):
                tell(say("Handout: {file}", file=self.handout))


hands = function_of(Hands)
