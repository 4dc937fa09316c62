"""`belote-sim review`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import CARD_PLAY, COUNT, RECORDS, ReadsRecords, StudyRequest
from belote_sim.commands.request import argument, function_of, option

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.commands.study import Study
    from belote_sim.notation.reading import Records
    from belote_sim.strategy.catalogue import Catalogue
    from belote_sim.studies.review.result import ReviewResult


class Review(ReadsRecords, StudyRequest["ReviewResult"]):
    """Which cards cost points, and which were mistakes?

    A mistake is a card that was wrong on what its player knew.
    """

    topic = CARD_PLAY
    size = "worlds"

    file: Records = argument(
        "Deal records, or deals as remembered from the table; - is standard input.", RECORDS
    )
    _: KW_ONLY
    worlds: int | str = option(
        "How many ways to deal the hidden cards at each turn.", COUNT, default=100
    )

    def study(self, catalogue: Catalogue) -> Study[ReviewResult]:
        from belote_sim.studies.review.study import ReviewStudy

        return ReviewStudy(self, catalogue)


review = function_of(Review)
