"""Briefs the network in all the lanes of a block, for a strategy that is about to use it."""

from belote_sim.engine.block import Lane
from belote_sim.engine.stepping import LoneStep
from belote_sim.native.reach import Reach
from belote_sim.network.briefing import WORDS, briefing_of
from belote_sim.network.ranking import rank_cards
from belote_sim.views.playing import play_view


def uses_the_network(function: object) -> bool:
    return rank_cards.__code__.co_filename in Reach(function).files


def _brief(lane: Lane) -> None:
    lane.view = [*briefing_of(play_view(lane)), *lane.view[WORDS:]]


BRIEF = LoneStep("the network's briefings", _brief, f"{__name__}.BRIEF")
