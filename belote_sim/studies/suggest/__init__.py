"""`belote-sim suggest`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import CARD_PLAY, COUNT, StudyRequest, TakesRules
from belote_sim.commands.request import Kind, function_of, option

if TYPE_CHECKING:
    from collections.abc import Sequence
    from dataclasses import KW_ONLY

    from belote_sim.commands.study import Study
    from belote_sim.strategy.catalogue import Catalogue
    from belote_sim.studies.suggest.result import SuggestResult


class Suggest(TakesRules, StudyRequest["SuggestResult"]):
    """What do I play?

    You are the seat whose turn it is after the cards played so far. Seats go N E S W, unless the
    rules say direction=counterclockwise.
    """

    topic = CARD_PLAY
    size = "worlds"

    _: KW_ONLY
    hand: str = option('Your cards, such as "JH 9H AS".', "CARDS")
    dealer: str = option("Who dealt: N, E, S or W.", "SEAT")
    taker: str = option("Who took.", "SEAT")
    trumps: str = option("S, H, D or C.", "SUIT")
    face_up: str | None = option("The card that the taker picked up.", "CARD", default=None)
    play: str = option("Every card played so far, in order.", "CARDS", default="")
    belote: str | None = option("Who has announced belote, if anybody.", "SEAT", default=None)
    declared: str | Sequence[str] = option(
        "The declarations that a seat showed, as SEAT=CARDS.",
        Kind("SEAT=CARDS", list[str] | str, 'a list such as ["E=7S,8S,9S"]', repeats=True),
        default=(),
    )
    worlds: int | str = option("How many ways to deal the hidden cards.", COUNT, default=300)

    def study(self, catalogue: Catalogue) -> Study[SuggestResult]:
        from belote_sim.studies.suggest.study import Suggestion

        return Suggestion(self, catalogue)


suggest = function_of(Suggest)
