"""The one compiled loop that plays deals, whatever the compiled strategies.

It knows nothing of the order of a deal. It finds the earliest phase that any lane is in, and
carries out that phase's orders (see `plans`), so the lanes that are further on wait and all keep in
step. It works on bare pointers, which Numba compiles several times faster than arrays.
"""

from belote_sim.engine import plans
from belote_sim.engine.block import FAULTY, LANES, ROW
from belote_sim.engine.plans import ACTIVE, BACK, FRONT, SPLIT
from belote_sim.engine.sorting import IN_AUCTION, IN_PLAY, bring_forward
from belote_sim.game.deal import Phase
from belote_sim.game.scoring import TRICKS
from belote_sim.native.intrinsics import call_routine, lowest_place, pointer_to, stack_memory
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, Words, kernel
from belote_sim.native.values import Pointer, traced
from belote_sim.native.words import FULL

FINISHED, STOPPED, FAULT, _GOING_ON = range(4)
# After its flag, `stop` says how far the play is: the line-up, its last call, and how many so far.
LINE_UP, ACTION, CALLS = 1, 2, 3

# A line-up is a row of integers: an address and a frame for each routine that an order can call,
# and from `SECTIONS` on, the number of the first order of each section of its plan.
SECTIONS = 2 * (plans.STEPS + 1)

_ORDER_SIZE = len(plans.Order._fields)
_BIDDING, _TAKEN, _OVER = int(Phase.BIDDING), int(Phase.PICKING_UP), int(Phase.OVER)

_PHASE = ROW["phase"] * LANES
_TURN = ROW["turn"] * LANES
_TRICKS_DONE = ROW["tricks_done"] * LANES
_ORIGIN = ROW["origin"] * LANES
_STEP = ROW["step"] * LANES
_FIRST_LANE = ROW["first_lane"] * LANES
_END_LANE = ROW["end_lane"] * LANES
_ASKED_BITS = ROW["asked_bits"] * LANES
_ASKED_SEAT = ROW["asked_seat"] * LANES
_CASE = ROW["second_case"] * LANES

_new_marks = stack_memory(64, plans.MARKS)


@traced
def _with_phase(phases: int, phase: int) -> int:
    return phases | 1 << phase


def _phases(block: Pointer, count: int) -> int:
    """A bit for each phase that one of the first lanes is in."""
    phases = 0
    for lane in range(count):
        phases = _with_phase(phases, block[_PHASE + lane])
    return phases


def put_question(block: Pointer, orders: Pointer, at: int) -> None:
    """Write into the block what the order that starts at this place asks for."""
    block[_STEP], block[_CASE] = orders[at + 3], orders[at + 6]
    block[_ASKED_BITS], block[_ASKED_SEAT] = orders[at + 4], orders[at + 5]


def _carry_out(
    block: Pointer,
    line_up: Pointer,
    orders: Pointer,
    section: int,
    marks: Pointer,
    moved: Pointer,
    stop: Pointer,
) -> int:
    """The orders of one section."""
    at = line_up[SECTIONS + section] * _ORDER_SIZE
    while not stop[0]:
        action, first, end = orders[at], marks[orders[at + 1]], marks[orders[at + 2]]
        if action <= plans.STEPS:
            block[_FIRST_LANE], block[_END_LANE] = first, end
            put_question(block, orders, at)
            if first < end:
                stop[ACTION], stop[CALLS] = action, stop[CALLS] + 1
                call_routine(line_up[2 * action], line_up[2 * action + 1])
        elif action == plans.SORT_BY_LEAD:
            marks[SPLIT] = bring_forward(block, moved, IN_PLAY, marks[ACTIVE], _TURN, 1, 0)
        elif action < plans.SORT_BY_LEAD:
            phase = _BIDDING if action == plans.SORT_BY_BIDDING else _TAKEN
            marks[ACTIVE] = bring_forward(block, moved, IN_AUCTION, end, _PHASE, FULL, phase)
        elif action == plans.FINISH:
            return FINISHED
        elif action == plans.ONLY_AT_LAST_TRICK:
            if block[_TRICKS_DONE] != TRICKS - 1:  # sorted lanes are in step, and the first plays
                return _GOING_ON
        elif action == plans.NEXT_PHASE or not _phases(block, end) & 1 << _BIDDING:
            return _GOING_ON
        at += _ORDER_SIZE
    return STOPPED


def _copy(target: Pointer, to: int, source: Pointer, start: int, count: int) -> None:
    for lane in range(count):
        target[to + lane] = source[start + lane]


@kernel("the engine")
def play_deals(
    whole_block: Words,
    line_ups: IntegerRows,
    orders: IntegerRows,
    given_rows: Integers,
    given: WordRows,
    moved: Integers,
    restored_rows: Integers,
    spare: Words,
    wanted_rows: Integers,
    wanted: WordRows,
    stop: Integers,
) -> int:
    """Play each column of `given` with every line-up, and copy out the wanted rows of each.

    `moved` is from `sorting.rows_to_move`. `spare` has room for the `restored_rows`, which are put
    back in order for each line-up. Without sorting, the other lanes play on after a `FAULT`, the
    block is left as it then is.
    """
    block, deals, marks = pointer_to(whole_block), given.shape[1], _new_marks(0)
    all_orders, moving, flag = pointer_to(orders), pointer_to(moved), pointer_to(stop)
    results, sorts = pointer_to(wanted), moving[0] > 0
    for first in range(0, deals, LANES):
        count = LANES if deals - first > LANES else deals - first
        marks[FRONT], marks[BACK] = 0, count if sorts else LANES
        for i in range(len(given_rows)):
            _copy(block, given_rows[i] * LANES, pointer_to(given), i * deals + first, count)
        for index in range(len(line_ups)):
            line_up, flag[LINE_UP] = pointer_to(line_ups[index]), index
            marks[ACTIVE] = marks[BACK]
            for lane in range(LANES):
                block[_ORIGIN + lane] = lane
            if index == 0:
                _carry_out(block, line_up, all_orders, plans.PREPARING, marks, moving, flag)
            for i in range(len(restored_rows)):
                row = restored_rows[i] * LANES
                if index == 0:
                    _copy(pointer_to(spare), i * LANES, block, row, LANES)
                else:
                    _copy(block, row, pointer_to(spare), i * LANES, LANES)
            section, status, phases = plans.OPENING, _GOING_ON, 0
            while status == _GOING_ON and not (sorts and phases & 1 << FAULTY):
                for lane in range(count, LANES):  # these have no deal, though the opening gave one
                    block[_PHASE + lane] = _OVER
                status = _carry_out(block, line_up, all_orders, section, marks, moving, flag)
                phases = _phases(block, count)
                section = lowest_place(phases | 1 << _OVER)
            if flag[0]:
                return STOPPED
            if phases & 1 << FAULTY:
                return FAULT
            for i in range(len(wanted_rows)):
                to, row = (index * len(wanted_rows) + i) * deals + first, wanted_rows[i] * LANES
                if sorts:
                    for lane in range(count):
                        results[to + block[_ORIGIN + lane]] = block[row + lane]
                else:
                    _copy(results, to, block, row, count)
    return FINISHED
