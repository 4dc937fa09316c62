"""Lanes change places, so that those with the same work to do fill whole vectors.

The deals that are still being bid go to the front before the second round, those that were taken
before the play, and those where N-S lead before each trick. A call then covers only its own lanes.
Every row that moves costs time, so only those move that something will read.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import LANES, ROWS, ROWS_OF, SHARED, field_rows
from belote_sim.game.auction import Auction
from belote_sim.native.intrinsics import stack_memory
from belote_sim.native.values import Pointer

# What a deal starts from, whatever the line-up.
_GIVEN = {"number", "dealer", "pack", "streams", "match_score", "match_held", "contract_code"}
_CALLS = {"standing", "holder", "spoken", "ladder"}
# No step of the game reads these once the deal is under way, or has read them for the last time.
_FOR_OTHERS = {"number", "streams", "match_score", "match_held", "contract_code"}
_FOR_OTHERS_IN_PLAY = {"pack", "trick_numbers", "leads", "ruled_out", "shown", *_CALLS}
_DECLARATIONS = {"declared", "declared_cards"}
_CONTRACT = {"taker", "trumps", "level", "doubling"}
_BIDDING = _GIVEN | _CONTRACT | _CALLS | {"origin", "face_up", "phase", "turn", "passes"}
# Between two tricks these are the same in all deals, or are written before they are read.
_NEVER_IN_PLAY = {
    *("phase", "tricks_done", "trick", "trick_size", "led", "best", "beating", "winner"),
    *("outcome", "points", "score", "held", "score_key", "play_key", "take_key", "double_key"),
    *("known", "answer", "first_takes", "polled", "asked", "options", "view"),
}

# Where the two lists of `Moves.moved` start: each is its length, and then the rows' offsets.
IN_AUCTION, IN_PLAY = 0, ROWS

_lane_lists = stack_memory(64, 2 * LANES)


class Moves(NamedTuple):
    """The rows that move with their lanes, and those that the next line-up needs back in order."""

    moved: NDArray[np.int64]
    restored: NDArray[np.int64]


NO_MOVES = Moves(np.zeros(2 * ROWS, np.int64), np.zeros(0, np.int64))


@lru_cache(maxsize=256)
def rows_to_move(read: frozenset[str], declarations: bool, auction: Auction) -> Moves:
    """If the strategies and the caller read only these fields."""
    unread = (_FOR_OTHERS | _FOR_OTHERS_IN_PLAY) - read | set(auction.unused)
    if not declarations:
        unread |= _DECLARATIONS | {"shown"}  # they stay 0
    bidding = _BIDDING - (_FOR_OTHERS - read) - set(auction.unused)
    playing = set(ROWS_OF) - set(SHARED) - _NEVER_IN_PLAY - unread
    moved = NO_MOVES.moved.copy()
    for start, fields in ((IN_AUCTION, bidding), (IN_PLAY, playing)):
        offsets = sorted(row * LANES for row in field_rows(*fields))
        moved[start : start + 1 + len(offsets)] = len(offsets), *offsets
    return Moves(moved, np.array(field_rows(*_GIVEN & bidding), np.int64))


def bring_forward(
    block: Pointer, moved: Pointer, which: int, end: int, row: int, mask: int, value: int
) -> int:
    """Put first the lanes, of those before `end`, that have `value` in these bits of their word in
    the row that starts at `row`. Gives their number."""
    lanes, chosen, others = _lane_lists(0), 0, LANES
    for lane in range(end):
        lanes[chosen] = lanes[others] = lane
        is_chosen = block[row + lane] & mask == value
        chosen, others = chosen + is_chosen, others + 1 - is_chosen
    # The first of the others change places with the last of the chosen, until the two meet.
    swaps = 0
    while LANES + swaps < others and lanes[LANES + swaps] < chosen:
        swaps += 1
    for swap in range(swaps):
        front, back = lanes[LANES + swap], lanes[chosen - 1 - swap]
        for i in range(which + 1, which + 1 + moved[which]):
            at = moved[i]
            block[at + front], block[at + back] = block[at + back], block[at + front]
    return chosen
