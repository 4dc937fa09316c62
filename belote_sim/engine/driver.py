"""The one compiled loop that plays deals, whatever the strategies.

Seats act in turn, and teams alternate, so the four turns of a round or a trick fit five *slots*,
for teams A B A B A: a lane uses the first four or the last four. Each strategy then runs over whole
rows. When both teams have the same strategy, four slots serve both.
"""

import numpy as np

from belote_sim.engine import steps
from belote_sim.engine.block import BOTH_TEAMS, FAULTY, LANES, ROW
from belote_sim.game.deal import BIDDING, OVER, PLAYING, TURNS
from belote_sim.game.rules import PackedRules
from belote_sim.game.scoring import TRICKS
from belote_sim.native.intrinsics import call_routine
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, Words, kernel
from belote_sim.native.values import traced

FINISHED, STOPPED, FAULT = range(3)

# A line-up is an address and a frame for each of: two bidders, two players. Without bidders the
# contracts are given, a lone bidder is polled, and without players nothing is played.
_BIDDERS, _PLAYERS = 0, 4

_PHASE, _TEAM, _CASE = (ROW[name] * LANES for name in ("phase", "asked_team", "second_case"))
_SETTINGS = ROW["packed_rules"].start * LANES
_AUCTIONS = ROW["auctions"] * LANES
_KNOWN_HAND = (ROW["known"].start + 1) * LANES


@traced
def _has_declarations(settings: int) -> bool:
    return PackedRules(settings, 0).declarations


def _count_in(block: Words, phase: int) -> int:
    count = np.uint32(0)
    for lane in range(LANES):
        count = np.uint32(count + (block[_PHASE + lane] == phase))
    return int(count)


def _slots(line_up: Integers, role: int) -> int:
    return 4 if line_up[role + 1] == line_up[role + 3] else 5


def _ask(block: Words, line_up: Integers, role: int, slot: int, second_case: int) -> None:
    block[_TEAM] = BOTH_TEAMS if _slots(line_up, role) == 4 else slot & 1
    block[_CASE] = second_case
    at = role + 2 * (slot & 1)
    call_routine(line_up[at], line_up[at + 1])


def _bid(block: Words, line_up: Integers, stop: Integers) -> None:
    for second_round in range(2):
        for slot in range(_slots(line_up, _BIDDERS)):
            if stop[0] or not _count_in(block, BIDDING):
                return
            _ask(block, line_up, _BIDDERS, slot, second_round)
            steps.take_bids(block)


def _poll(block: Words, line_up: Integers, stop: Integers) -> None:
    block[_TEAM] = BOTH_TEAMS
    for turn in range(TURNS):
        if not stop[0]:
            block[_CASE] = turn // 4
            call_routine(line_up[_BIDDERS], line_up[_BIDDERS + 1])
            steps.poll_bids(block)


def _play(block: Words, line_up: Integers, stop: Integers) -> None:
    slots = _slots(line_up, _PLAYERS)
    declarations = _has_declarations(block[_SETTINGS])
    if declarations:
        steps.declare(block)
    for trick in range(TRICKS if _count_in(block, PLAYING) else 0):
        for slot in range(slots):
            if stop[0]:
                return
            if slot <= slots - 4:
                _ask(block, line_up, _PLAYERS, slot, 0)
            if slot > 0:
                _ask(block, line_up, _PLAYERS, slot, 1)
            steps.take_cards(block)
        steps.finish_trick(block)
        if declarations and trick == 0:
            steps.show_declarations(block)


def _copy(target: Words, to: int, source: Words, start: int, count: int) -> None:
    for lane in range(count):  # unsigned, or Numba checks each index for wrapping around
        target[np.uint64(to + lane)] = source[np.uint64(start + lane)]


@kernel("the engine")
def play_deals(
    block: Words,
    line_ups: IntegerRows,
    given_rows: Integers,
    given: WordRows,
    wanted_rows: Integers,
    wanted: WordRows,
    stop: Integers,
) -> int:
    """Play each column of `given` with every line-up, and copy out the wanted rows of each.

    After a `FAULT` the block is left as it was, and `stop[1]` is the line-up at fault.
    """
    deals = given.shape[1]
    for first in range(0, deals, LANES):
        count = min(LANES, deals - first)
        for i in range(len(given_rows)):
            _copy(block, given_rows[i] * LANES, given[i], first, count)
        steps.shuffle(block)
        if block[_KNOWN_HAND]:
            steps.impose_cards(block)
        for index in range(len(line_ups)):
            line_up = line_ups[index]
            steps.open_bidding(block)
            block[_AUCTIONS] += 1
            for lane in range(count, LANES):
                block[_PHASE + lane] = OVER
            if line_up[_BIDDERS + 2]:
                _bid(block, line_up, stop)
                steps.note_contract(block)
            elif line_up[_BIDDERS]:
                _poll(block, line_up, stop)
            else:
                steps.impose_contract(block)
            if line_up[_PLAYERS]:
                steps.open_play(block)
                _play(block, line_up, stop)
                steps.settle(block)
            if stop[0]:
                return STOPPED
            if _count_in(block, FAULTY):
                stop[1] = index
                return FAULT
            for i in range(len(wanted_rows)):
                target = wanted[index * len(wanted_rows) + i]
                _copy(target, first, block, wanted_rows[i] * LANES, count)
    return FINISHED
