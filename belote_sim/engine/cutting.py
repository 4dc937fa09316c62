"""The packs of a match's later deals under `shuffle=cut`. Compiled only when that is played."""

from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import LANES, ROW, ROWS_OF, Lane, field_rows, new_block
from belote_sim.engine.stepping import Steps
from belote_sim.game import chance, gathering
from belote_sim.game.auction import Auction
from belote_sim.native.intrinsics import call_routine
from belote_sim.native.kernel import Integers, WordRows, Words, kernel

# The fields of a finished deal that the next pack depends on.
GATHERED = ("number", "pack", "taker", "owners", "trick_numbers", "leads", "ns_cards")

_PACK = ROW["pack"]


def _gather_and_cut(auction: Auction, lane: Lane) -> None:
    draws = chance.shuffle_draws(lane.seed, lane.series, lane.number, 0)
    lane.pack = gathering.next_pack(auction, lane, draws)


@cache
def _cut_of(auction: Auction) -> Steps:
    return Steps("the rules of the cut", [partial(_gather_and_cut, auction)])


@kernel("the cut")
def _cut_packs(
    block: Words, cut: Integers, rows: Integers, finished: WordRows, packs: WordRows
) -> int:
    deals = finished.shape[1]
    for first in range(0, deals, LANES):
        count = min(LANES, deals - first)
        for i in range(len(rows)):
            target, source = block[rows[i] * LANES :], finished[i, first:]
            for lane in range(count):
                target[lane] = source[lane]
        call_routine(cut[0], cut[1])
        for plane in range(len(packs)):
            target, source = packs[plane, first:], block[(_PACK + plane) * LANES :]
            for lane in range(count):
                target[lane] = source[lane]
    return 0


def next_packs(
    auction: Auction, finished: NDArray[np.uint32], seed: int, series: int
) -> NDArray[np.uint32]:
    """The packs that follow some deals, from their `GATHERED` rows.

    The draws are those that would have shuffled the same numbers in `series`.
    """
    block = new_block()
    block[ROWS_OF["seed"], 0] = chance.split(seed)
    block[ROW["series"], 0] = series
    packs = np.empty((len(ROWS_OF["pack"]), finished.shape[1]), np.uint32)
    cut, rows = np.array(_cut_of(auction).entry(block)), np.array(field_rows(*GATHERED))
    _cut_packs(block.reshape(-1), cut, rows, finished, packs)
    return packs
