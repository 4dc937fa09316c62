"""`belote-sim suggest`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from belote_sim.commands.options import CARD_PLAY, COUNT, LoadsPlugins, Speaks, TakesRules
from belote_sim.commands.request import function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.language import marked
from belote_sim.studies.shared.advice.options import (
    ComparesLevels,
    NamesTheOthers,
    TakesPosition,
    ValuesCards,
)

if TYPE_CHECKING:
    from collections.abc import Callable
    from dataclasses import KW_ONLY

    from belote_sim.plugins.definition import Strategy
    from belote_sim.studies.suggest.result import SuggestResult


class Suggest(
    TakesPosition,
    NamesTheOthers,
    ValuesCards,
    ComparesLevels,
    TakesRules,
    LoadsPlugins,
    Speaks,
    StudyCommand["SuggestResult"],
):
    """What do I play?

    You are the seat whose turn it is after the cards played so far. Seats go N E S W, unless the
    rules say direction=counterclockwise. With ffb or French seats, you may be asked which.
    """

    topic = CARD_PLAY
    note_on_method = marked(
        "The unseen cards are dealt many times, so as to fit what is known. Each choice is played "
        "out on those same deals."
    )
    size = "worlds"

    _: KW_ONLY
    player: str | Strategy | None = option(
        "Also say what this player would play.", "NAME", default=None
    )
    worlds: int | str | None = option(
        "How many ways to deal the hidden cards; 10k if absent, or 300 with open cards.",
        COUNT,
        default=None,
    )

    def _compiled_ahead(self) -> Callable[[], object]:
        from belote_sim.studies.shared.advice.first_run import for_a_card

        return partial(for_a_card, self.rules, self.method, self.no_levels)


suggest = function_of(Suggest)
