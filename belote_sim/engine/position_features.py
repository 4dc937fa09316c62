"""The network's position features in all the lanes of a block, for a strategy that needs them."""

from belote_sim.engine.block import Lane
from belote_sim.engine.stepping import LoneStep
from belote_sim.native.reach import Reach
from belote_sim.network.position_features import WORDS, features_of
from belote_sim.network.ranking import rank_cards
from belote_sim.views.playing import play_view


def uses_the_network(function: object) -> bool:
    return rank_cards.__code__.co_filename in Reach(function).files


def _find_features(lane: Lane) -> None:
    lane.view = [*features_of(play_view(lane)), *lane.view[WORDS:]]


FIND_FEATURES = LoneStep(
    "the network's position features", _find_features, f"{__name__}.FIND_FEATURES"
)
