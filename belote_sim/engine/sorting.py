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
from belote_sim.native.intrinsics import bit_count, lowest_place, stack_memory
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
    "kind_key",
    *("known", "answer", "first_takes", "polled", "asked", "options", "view"),
}

# Where the two lists of `Moves.moved` start: each is its length, and then the rows' offsets.
IN_AUCTION, IN_PLAY = 0, ROWS

_lane_sets, _lane_list = stack_memory(64, LANES // 64), stack_memory(64, LANES)


class Read(NamedTuple):
    """The fields that the caller or any strategy reads; and the caller or a player."""

    at_all: frozenset[str]
    in_play: frozenset[str]


class Moves(NamedTuple):
    """The rows that move with their lanes, and those that the next line-up needs back in order."""

    moved: NDArray[np.int64]
    restored: NDArray[np.int64]


NO_MOVES = Moves(np.zeros(2 * ROWS, np.int64), np.zeros(0, np.int64))


@lru_cache(maxsize=256)
def rows_to_move(read: Read, declarations: bool, auction: Auction) -> Moves:
    unread = (_FOR_OTHERS | _FOR_OTHERS_IN_PLAY) - read.in_play | set(auction.unused)
    if not declarations:
        unread |= _DECLARATIONS | {"shown"}  # they stay 0
    bidding = _BIDDING - (_FOR_OTHERS - read.at_all) - set(auction.unused)
    playing = set(ROWS_OF) - set(SHARED) - _NEVER_IN_PLAY - unread
    moved = NO_MOVES.moved.copy()
    for start, fields in ((IN_AUCTION, bidding), (IN_PLAY, playing)):
        offsets = sorted(row * LANES for row in field_rows(*fields))
        moved[start : start + 1 + len(offsets)] = len(offsets), *offsets
    return Moves(moved, np.array(field_rows(*_GIVEN & bidding), np.int64))


def _first_lanes(count: int) -> int:
    """A bit for each, of the 64 in a word. The count may be negative, or more."""
    return -1 if count >= 64 else (1 << (count if count > 0 else 0)) - 1


def bring_forward(
    block: Pointer, moved: Pointer, which: int, end: int, row: int, mask: int, value: int
) -> int:
    """Put first the lanes, of those before `end`, that have `value` in these bits of their word in
    the row that starts at `row`. Gives their number."""
    marked, misplaced, chosen, count = _lane_sets(0), _lane_list(0), 0, 0
    for word in range(LANES // 64):
        lanes = 0
        for lane in range(64):
            lanes |= (block[row + 64 * word + lane] & mask == value) << lane
        marked[word] = lanes = lanes & _first_lanes(end - 64 * word)
        chosen += bit_count(lanes)
    for word in range(LANES // 64):
        lanes = marked[word] ^ _first_lanes(chosen - 64 * word)
        while lanes:
            misplaced[count], count = 64 * word + lowest_place(lanes), count + 1
            lanes &= lanes - 1
    # The first half of those change places with the second, two pairs at a time.
    for pair in range(0, count // 2, 2):
        a, b = misplaced[pair], misplaced[count - 1 - pair]
        c, d = misplaced[pair + 1], misplaced[count - 2 - pair]
        if pair + 1 == count // 2:
            d = c
        for i in range(which + 1, which + 1 + moved[which]):
            at = moved[i]
            block[at + a], block[at + b] = block[at + b], block[at + a]
            block[at + c], block[at + d] = block[at + d], block[at + c]
    return chosen
