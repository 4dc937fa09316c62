"""`belote-sim review`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    CARD_PLAY,
    COUNT,
    RECORDS,
    LoadsPlugins,
    ReadsRecords,
    Speaks,
)
from belote_sim.commands.request import argument, function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.language import marked
from belote_sim.studies.shared.advice.options import NamesTheOthers, ValuesCards

if TYPE_CHECKING:
    from collections.abc import Callable
    from dataclasses import KW_ONLY

    from belote_sim.notation.reading import Records
    from belote_sim.studies.review.result import ReviewResult


class Review(
    NamesTheOthers, ValuesCards, ReadsRecords, LoadsPlugins, Speaks, StudyCommand["ReviewResult"]
):
    """Which bids and cards were mistakes, and what did they cost?

    A mistake is a bid or card that was wrong on what its player knew. The partner and opponents are
    those of each seat that is judged. "Ours" in the score is that seat's, or N-S's if seats of both
    sides are.
    """

    topic = CARD_PLAY
    note_on_method = marked(
        "Each decision is judged on what its seat could know. The cards that it could not see are "
        "dealt many times, and each choice is played out on those same deals."
    )
    size = "worlds"

    file: Records = argument(
        "Deal records, or deals as remembered from the table; - is standard input.", RECORDS
    )
    _: KW_ONLY
    seats: str | None = option(
        "Judge only these seats, such as NS. A is the team that sat N-S, or E-W in a record that "
        "compare marked swapped, and B is the other.",
        "SEATS",
        default=None,
    )
    worlds: int | str | None = option(
        "How many ways to deal the hidden cards at each turn; 2k if absent, or 100 with open "
        "cards. A clear card gets half as many, and a close one up to eight times. A bid gets ten "
        "times as many deals, and a call of Contrée twice as many.",
        COUNT,
        default=None,
    )

    def _compiled_ahead(self) -> Callable[[], object]:
        from belote_sim.studies.shared.advice.first_run import for_a_review

        return partial(for_a_review, self.method)


review = function_of(Review)
