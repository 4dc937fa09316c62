"""The network's position features in all the lanes of a block, for a strategy that needs them."""

from dataclasses import replace
from functools import partial

from belote_sim.engine.block import LANES, Lane
from belote_sim.engine.stepping import LaneStep, LoneStep
from belote_sim.engine.steps import is_asked_to_play, keep_to_suits
from belote_sim.native.reach import Reach
from belote_sim.native.words import where
from belote_sim.network.position_features import HEARD, NETWORK, SPACING, WORTH_PLAYING, features_of
from belote_sim.network.ranking import rank_cards
from belote_sim.network.weights import NO_NETWORK
from belote_sim.views.playing import PlayView, play_view

assert SPACING == LANES


def uses_the_network(function: object) -> bool:
    return rank_cards.__code__.co_filename in Reach(function).files


def _leave_features(lane: Lane, view: PlayView, following: bool) -> None:
    features = features_of(view)
    features[NETWORK] = where(is_asked_to_play(lane, following), features[NETWORK], NO_NETWORK)
    words = [*features, 0, 0]  # no question has been answered
    lane.view = [*words, *lane.view[len(words) :]]


def _of_any_deal(lane: Lane) -> None:
    _leave_features(lane, play_view(lane), lane.second_case != 0)


def _of_a_take(following: bool, lane: Lane) -> None:
    """What is known here is constant, so that LLVM drops the code for all else."""
    size = where(lane.trick_size > 1, lane.trick_size, 1) if following else 0
    known = replace(lane, trick_size=size, level=0, doubling=0, ladder=[0] * len(lane.ladder))
    keep_to_suits(known)
    unread = lane.view[HEARD:WORTH_PLAYING]
    _leave_features(lane, play_view(known, following), following)
    lane.view[HEARD:WORTH_PLAYING] = unread  # which spares their stores


def _step(name: str, step: LaneStep) -> LoneStep:
    return LoneStep("the network's position features", step, f"{__name__}.{name}")


OF_ANY_DEAL = _step("OF_ANY_DEAL", _of_any_deal)
OF_A_LEADER = _step("OF_A_LEADER", partial(_of_a_take, False))
OF_A_FOLLOWER = _step("OF_A_FOLLOWER", partial(_of_a_take, True))
