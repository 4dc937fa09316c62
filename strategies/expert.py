"""The bidder of the reference team. `training/` in the project's repository makes its parts: a
model of the gain of taking a suit, one for `contracts=all`, and how much bolder or warier to be at
each match score."""

from pathlib import Path

import _expert_model
import numpy as np
from numpy.typing import NDArray

from belote_sim import ALL_TRUMP, NO_TRUMP, PASS, BidView, Suit, bidder
from belote_sim.network import CALL_UNIT, value_take

BY_SCORE = np.load(Path(__file__).with_name("expert.npz"))["boldness"]
NO_SUIT_ITEMS = np.load(Path(__file__).with_name("expert_no_suit.npz"))["items"]
STEP = 10  # the table goes by the points that each team still needs, in these steps


def _boldness_at_score(view: BidView, by_score: NDArray[np.int8]) -> int:
    we_need = view.rules.target - view.our_score
    they_need = view.rules.target - view.their_score
    # Early in a long match only the lead counts, so it is taken for one that fits the table.
    beyond = max(max(we_need, they_need) - STEP * len(by_score), 0)
    ours, theirs = max(we_need - beyond - 1, 0), max(they_need - beyond - 1, 0)
    return int(by_score[ours // STEP, theirs // STEP])


def _among_all_contracts(view: BidView, items: NDArray[np.int32], boldness: int) -> Suit:
    cards, turn, face_up = view.hand | view.face_up, view.passes, view.face_up
    named, gain = PASS, -CALL_UNIT * boldness
    if view.round == 2:
        no_trump = value_take(items, turn, cards, face_up, NO_TRUMP)
        all_trump = value_take(items, turn, cards, face_up, ALL_TRUMP)
        if max(no_trump, all_trump) > gain:
            named, gain = NO_TRUMP if no_trump > all_trump else ALL_TRUMP, max(no_trump, all_trump)
    lead = value_take(items, turn, cards, face_up, face_up.suit) - gain  # a suit must beat that
    return _expert_model.model(view, boldness=lead // CALL_UNIT) or named


@bidder(contracts="all", arrays={"by_score": BY_SCORE, "no_suit_items": NO_SUIT_ITEMS})
def expert(
    view: BidView,
    by_score: NDArray[np.int8],
    no_suit_items: NDArray[np.int32],
    boldness: int = 0,
    watch_score: bool = True,
    no_suit: bool = True,
) -> Suit:
    """Take where a model fitted to `learned` play expects a gain, with an eye on the match score.

    `boldness` is added to every take's gain, in points. With `watch_score` off, at 0-0, or in a
    match that no target ends, it bids for the points of this deal alone. With `no_suit` off,
    it bids as if no trump and all trump did not exist.
    """
    if watch_score and view.our_score + view.their_score > 0 and not view.rules.length:
        boldness += _boldness_at_score(view, by_score)
    if view.rules.has_all_contracts and no_suit:
        return _among_all_contracts(view, no_suit_items, boldness)
    return _expert_model.model(view, boldness=boldness)
