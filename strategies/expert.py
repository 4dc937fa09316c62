"""The bidder of the reference team. `training/` in the project's repository makes its two parts:
a model of the gain of taking, and how much bolder or warier to be at each match score."""

from pathlib import Path

import _expert_model
import numpy as np
from numpy.typing import NDArray

from belote_sim import BidView, Suit, bidder

BY_SCORE = np.load(Path(__file__).with_name("expert.npz"))["boldness"]
STEP = 10  # the table goes by the points that each team still needs, in these steps


def _boldness_at_score(view: BidView, by_score: NDArray[np.int8]) -> int:
    we_need = view.rules.target - view.our_score
    they_need = view.rules.target - view.their_score
    # Early in a long match only the lead counts, so it is taken for one that fits the table.
    beyond = max(max(we_need, they_need) - STEP * len(by_score), 0)
    ours, theirs = max(we_need - beyond - 1, 0), max(they_need - beyond - 1, 0)
    return int(by_score[ours // STEP, theirs // STEP])


@bidder(contracts="all", arrays={"by_score": BY_SCORE})
def expert(
    view: BidView, by_score: NDArray[np.int8], boldness: int = 0, watch_score: bool = True
) -> Suit:
    """Take where a model fitted to `learned` play expects a gain, with an eye on the match score.

    `boldness` is added to every take's gain, in points. With `watch_score` off, at 0-0, or in a
    match that no target ends, it bids for the points of this deal alone.
    """
    if watch_score and view.our_score + view.their_score > 0 and not view.rules.length:
        boldness += _boldness_at_score(view, by_score)
    return _expert_model.model(view, boldness=boldness)
