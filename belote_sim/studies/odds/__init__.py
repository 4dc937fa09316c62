"""`belote-sim odds`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from belote_sim.commands.options import CARD_PLAY, COUNT, LoadsPlugins, Speaks, TakesRules
from belote_sim.commands.request import function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.language import marked
from belote_sim.studies.shared.advice.options import NamesTheOthers, TakesPosition

if TYPE_CHECKING:
    from dataclasses import KW_ONLY

    from belote_sim.studies.odds.result import OddsResult


class Odds(
    TakesPosition, NamesTheOthers, TakesRules, LoadsPlugins, Speaks, StudyCommand["OddsResult"]
):
    """Who holds which card, and how are the trumps split?

    You are the seat whose turn it is after the cards played so far, as in suggest.
    """

    topic = CARD_PLAY
    note_on_method = marked(
        "The unseen cards are counted over the deals that fit what is known, or over a sample."
    )
    size = "worlds"

    _: KW_ONLY
    infer: str = option(
        "Which clues to use. none counts only what is certain, such as voids. bids also reads "
        "the auction, and all reads the cards played too.",
        "none|bids|all",
        default="all",
    )
    worlds: int | str = option(
        "How many ways to deal the hidden cards, unless all can be counted.", COUNT, default="20k"
    )


odds = function_of(Odds)
