"""`belote-sim advise`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from belote_sim.commands.options import (
    BIDDING,
    COUNT,
    TEAM,
    LoadsPlugins,
    SiftsDeals,
    Speaks,
    TakesRules,
)
from belote_sim.commands.request import function_of, option
from belote_sim.commands.study_command import StudyCommand
from belote_sim.language import marked
from belote_sim.studies.shared.advice.options import REFERENCE_TEAM, ComparesLevels

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from dataclasses import KW_ONLY

    from belote_sim.plugins.catalogue import TeamLike
    from belote_sim.studies.advise.result import AdviseResult


class Advise(
    SiftsDeals, ComparesLevels, TakesRules, LoadsPlugins, Speaks, StudyCommand["AdviseResult"]
):
    """Should I take? In Contrée, what should I call?

    C is clubs and H is hearts. A role that a team leaves out is that of expert+learned. For
    --given, you sit north and your partner south.
    """

    topic = BIDDING
    note_on_method = marked(
        "The unseen cards are dealt many times, so as to fit what is known. Each choice is played "
        "out on those same deals."
    )

    hand: str = option(
        'Your five cards: "JH 9H AS 7D 8C". A ? is left to chance. In Contrée, your eight.', "CARDS"
    )
    face_up: str | None = option(
        "The card that is turned up. Contrée has none.", "CARD", default=None
    )
    position: int | str = option("1 to 4, or forehand, second, third or dealer.", "1..4", default=1)
    round: int = option("The round of bidding.", "1..2", default=1)
    _: KW_ONLY
    bids: str | Sequence[str] | None = option(
        'In Contrée, the calls so far, in order: "80H pass".', "CALLS", default=None
    )
    me: TeamLike | None = option(
        "How you bid on and play; as your partner if absent.", TEAM, default=None
    )
    partner: TeamLike = option("How your partner bids and plays.", TEAM, default=REFERENCE_TEAM)
    opponents: TeamLike = option("How they bid and play.", TEAM, default=REFERENCE_TEAM)
    score: str | tuple[int, int] | None = option(
        "The match score, ours first. Bids are then ranked by the chance of winning the match.",
        "OURS-THEIRS",
        default=None,
    )
    deals: int | str | None = option(
        "How many deals must fit the auction so far; 120k if absent, and fewer in Contrée.",
        COUNT,
        default=None,
    )

    def _compiled_ahead(self) -> Callable[[], object]:
        from belote_sim.studies.shared.advice.first_run import for_a_bid

        return partial(for_a_bid, self.rules, self.no_levels)


advise = function_of(Advise)
