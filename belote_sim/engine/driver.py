"""The one compiled loop that plays deals, whatever the strategies.

It knows nothing of the order of a deal. It finds the earliest phase that any lane is in, and does
what that phase calls for, so the lanes that are further on wait and all keep in step.

Seats act in turn, and teams alternate, so the four turns of a round or a trick fit five *slots*,
for teams A B A B A: a lane uses the first four or the last four. Each strategy then runs over whole
rows. When both teams have the same strategies, four slots serve both.
"""

import numpy as np

from belote_sim.engine import steps
from belote_sim.engine.block import FAULTY, LANES, ROW
from belote_sim.engine.deals import IN_PLAY, SHUFFLED, STACKED
from belote_sim.game.contract import TURNS
from belote_sim.game.deal import Phase
from belote_sim.native.intrinsics import call_routine
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, Words, kernel

FINISHED, STOPPED, FAULT = range(3)

# A line-up is a row of integers. From `BIDDERS` and from `PLAYERS` it has an address and a frame
# for each of the four seats; without players, they are 0. At `CONTRACTS` it says where those come
# from: from the auction, from nowhere since the bidders are only polled, or from outside.
BIDDERS, PLAYERS, CONTRACTS, LINE_UP_SIZE = 0, 8, 16, 17
AUCTIONED, POLLED, GIVEN = range(3)

_BOTH_TEAMS = 2
_TEAM_BIT, _PARTNER_BIT = 1, 2  # of a seat's number
_BIDDING, _PLAYING, _OVER = int(Phase.BIDDING), int(Phase.PLAYING), int(Phase.OVER)

_PHASE = ROW["phase"] * LANES
_ASKED_BITS = ROW["asked_bits"] * LANES
_ASKED_SEAT = ROW["asked_seat"] * LANES
_CASE = ROW["second_case"] * LANES
_AUCTIONS = ROW["auctions"] * LANES
_KNOWN_HAND = (ROW["known"] + 1) * LANES


def _earliest_phase(block: Words) -> int:
    earliest = np.uint32(_OVER)
    for lane in range(LANES):
        earliest = min(earliest, block[_PHASE + lane])
    return int(earliest)


def _has_fault(block: Words) -> bool:
    latest = np.uint32(0)
    for lane in range(LANES):
        latest = max(latest, block[_PHASE + lane])
    return bool(latest == FAULTY)


def _alike(line_up: Integers, role: int, seat: int, other: int) -> bool:
    """Whether two seats have the same strategy, which then has one frame."""
    return bool(line_up[role + 2 * seat + 1] == line_up[role + 2 * other + 1])


def _slots(line_up: Integers, role: int) -> int:
    return 4 if _alike(line_up, role, 0, 1) and _alike(line_up, role, 2, 3) else 5


def _team_of(slot: int, slots: int) -> int:
    return _BOTH_TEAMS if slots == 4 else slot & 1


def _ask(block: Words, line_up: Integers, role: int, team: int, second_case: int) -> None:
    """Have a team answer in the lanes where it is to move. Like partners need only one call."""
    team_bits, first = (0, 0) if team == _BOTH_TEAMS else (_TEAM_BIT, team)
    like_partners = _alike(line_up, role, first, first + 2)
    block[_CASE] = second_case
    block[_ASKED_BITS] = team_bits if like_partners else team_bits | _PARTNER_BIT
    for partner in range(1 if like_partners else 2):
        seat = first + 2 * partner
        block[_ASKED_SEAT] = seat
        call_routine(line_up[role + 2 * seat], line_up[role + 2 * seat + 1])
    block[_ASKED_BITS], block[_ASKED_SEAT] = team_bits, first  # the next step takes all answers


def _auction(block: Words, line_up: Integers, stop: Integers) -> None:
    slots = _slots(line_up, BIDDERS)
    for second_round in range(2):
        for slot in range(slots):
            if stop[0] or _earliest_phase(block) != _BIDDING:
                return
            _ask(block, line_up, BIDDERS, _team_of(slot, slots), second_round)
            steps.take_bids(block)


def _poll(block: Words, line_up: Integers, stop: Integers) -> None:
    for turn in range(TURNS):
        if not stop[0]:
            _ask(block, line_up, BIDDERS, _BOTH_TEAMS, turn // 4)
            steps.poll_bids(block)


def _settle_contracts(block: Words, line_up: Integers, stop: Integers) -> None:
    if line_up[CONTRACTS] == AUCTIONED:
        _auction(block, line_up, stop)
        steps.note_contract(block)
    elif line_up[CONTRACTS] == POLLED:
        _poll(block, line_up, stop)
    else:
        steps.impose_contract(block)


def _trick(block: Words, line_up: Integers, stop: Integers) -> None:
    slots = _slots(line_up, PLAYERS)
    for slot in range(slots):
        if stop[0]:
            return
        team = _team_of(slot, slots)
        if slot <= slots - 4:
            _ask(block, line_up, PLAYERS, team, 0)
        if slot > 0:
            _ask(block, line_up, PLAYERS, team, 1)
        steps.take_cards(block)


def _take_given_cards(block: Words, line_up: Integers, stop: Integers) -> None:
    """Play each lane's `answer`, and then the rest of that trick, so that all are in step again."""
    block[_ASKED_BITS] = block[_ASKED_SEAT] = 0
    steps.take_cards(block)
    slots = _slots(line_up, PLAYERS)
    for slot in range(slots - 1):
        if not stop[0]:
            _ask(block, line_up, PLAYERS, _team_of(slot, slots), 1)
            steps.take_cards(block)


def _play_on(block: Words, line_up: Integers, stop: Integers) -> None:
    """To the end of the deals, or without players, to the end of the auction."""
    while not stop[0]:
        phase = _earliest_phase(block)
        if phase == _BIDDING:
            _settle_contracts(block, line_up, stop)
        elif not line_up[PLAYERS]:
            return
        elif phase == _PLAYING:
            _trick(block, line_up, stop)
        elif phase == _OVER:
            steps.note_keys(block)
            return
        else:
            steps.automatic_step(block, phase)


def _copy(target: Words, to: int, source: Words, start: int, count: int) -> None:
    for lane in range(count):  # unsigned, or Numba checks each index for wrapping around
        target[np.uint64(to + lane)] = source[np.uint64(start + lane)]


@kernel("the engine")
def play_deals(
    block: Words,
    line_ups: IntegerRows,
    given_rows: Integers,
    given: WordRows,
    start: int,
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
        if start == SHUFFLED:
            steps.shuffle(block)
        elif start == STACKED:
            steps.give_streams(block)
        if block[_KNOWN_HAND]:
            steps.impose_cards(block)
        for index in range(len(line_ups)):
            if start != IN_PLAY:
                steps.open_bidding(block)
            block[_AUCTIONS] += 1
            for lane in range(count, LANES):
                block[_PHASE + lane] = _OVER
            if start == IN_PLAY:
                _take_given_cards(block, line_ups[index], stop)
            _play_on(block, line_ups[index], stop)
            if stop[0]:
                return STOPPED
            if _has_fault(block):
                stop[1] = index
                return FAULT
            for i in range(len(wanted_rows)):
                target = wanted[index * len(wanted_rows) + i]
                _copy(target, first, block, wanted_rows[i] * LANES, count)
    return FINISHED
