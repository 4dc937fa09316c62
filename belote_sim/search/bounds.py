"""The table of what is known of the positions at the start of a trick.

A position is the cards left and the leader. An entry is 64 bits: the position's key, the place of a
lead that worked, and the most and the least that the leader's team wins of what is left.
"""

from belote_sim.native.intrinsics import lowest_place, stack_memory
from belote_sim.native.values import Pointer, inlined
from belote_sim.search import shortcuts
from belote_sim.search.memory import PER_TRICK, PLACE_BITS, PLACES, TABLE_MASK, TRUMPS
from belote_sim.search.state import TrickHands

NO_HINT = PLACES
MOST_SLOT_BITS = 16
new_table = stack_memory(64, 1 << MOST_SLOT_BITS)

_HIGH_SHIFT, _HINT_SHIFT, _KEY_SHIFT = 8, 16, 22
_BOUND_MASK, _HINT_MASK = 255, 63
_SCATTER, _SCATTER_SHIFT = 0x1E37_79B9_7F4A_7C15, 44  # a multiplicative hash


@inlined
def _key_and_slot(memory: Pointer, hands: TrickHands) -> tuple[int, int]:
    in_play = hands.leader | hands.second | hands.third | hands.fourth
    key = in_play << PLACE_BITS | lowest_place(hands.leader)  # one of its cards tells who leads
    return key, (key * _SCATTER) >> _SCATTER_SHIFT & memory[TABLE_MASK]


@inlined
def known(memory: Pointer, table: Pointer, hands: TrickHands, total: int) -> tuple[int, int, int]:
    """The least and the most that the leader's team wins, and the place of a lead to try first."""
    key, slot = _key_and_slot(memory, hands)
    entry = table[slot]
    if entry >> _KEY_SHIFT == key:
        low, high = entry & _BOUND_MASK, entry >> _HIGH_SHIFT & _BOUND_MASK
        return low, high, entry >> _HINT_SHIFT & _HINT_MASK
    if memory[PER_TRICK]:
        return 0, total, NO_HINT
    leader, second, third, fourth = hands
    ours = shortcuts.sure_on_lead(leader, second, third, fourth, memory[TRUMPS], total)
    theirs = shortcuts.sure_trumps(second | fourth, leader | third, memory[TRUMPS])
    return ours, total - theirs, NO_HINT


@inlined
def remember(
    memory: Pointer, table: Pointer, hands: TrickHands, low: int, high: int, hint: int
) -> None:
    key, slot = _key_and_slot(memory, hands)
    table[slot] = key << _KEY_SHIFT | hint << _HINT_SHIFT | high << _HIGH_SHIFT | low
