"""The Contrée bidder of the reference team: a small network, trained by playing auctions on.

`belote_sim.network` describes it, and `training/` in the project's repository makes the weights.
"""

from pathlib import Path

import numpy as np
from _no_suit import NO_SUIT
from numpy.typing import NDArray

from belote_sim import DOUBLE, REDOUBLE, SUITS, AuctionView, Bid, bidder
from belote_sim.network import CALL_UNIT, NOT_MADE, load_call_weights, value_calls

WEIGHTS = load_call_weights(Path(__file__).with_name("contree_expert.npz"))
_LEVELS = (80, 90, 100, 110, 120, 130, 140, 150, 160, 250)
_BIDS = (Bid(level, named) for named in (*SUITS, *NO_SUIT) for level in _LEVELS)
_CALLS = (Bid.parse("pass"), DOUBLE, REDOUBLE, *_BIDS)
_SUIT_CALLS = len(_CALLS) - len(NO_SUIT) * len(_LEVELS)


@bidder(
    auction="contree",
    contracts="all",
    arrays={"weights": WEIGHTS},
    scratch={"values": np.zeros(len(_CALLS), np.int32)},
    check_bounds=False,
)
def expert(
    view: AuctionView,
    weights: NDArray[np.int32],
    values: NDArray[np.int32],
    boldness: int = 0,
    noise: int = 0,
    no_suit: bool = True,
) -> Bid:
    """Make the call that a small network values most. Its first bid in a suit shows that suit.

    `boldness` is added to the worth of every bid, in points. With `noise`, it misjudges each call
    by up to so many points, at random. With `no_suit` off, it never names no trump or all trump.
    """
    values = values if view.rules.has_all_contracts and no_suit else values[:_SUIT_CALLS]
    value_calls(view, weights, values)
    best, most = 0, NOT_MADE
    for index in range(len(values)):
        worth = int(values[index])
        if worth == NOT_MADE:
            continue
        if index > REDOUBLE.index:
            worth += boldness * CALL_UNIT
        if noise > 0:
            worth += view.random(2 * noise * CALL_UNIT + 1, index) - noise * CALL_UNIT
        if worth > most:
            best, most = index, worth
    return _CALLS[best]
