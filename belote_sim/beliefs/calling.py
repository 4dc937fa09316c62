"""How likely the calls of a Contrée auction were, if the cards lie as in a world.

A seat is taken to like the calls that `expert` values, give or take some points. A call's
*weight* is the root of its chance: the chance itself trusts a stranger too much, and leaves too few
of the drawn hands to choose from.
"""

import math

import numpy as np

from belote_sim.beliefs.curves import falling
from belote_sim.game.calls import CALLS, SUIT_CALLS
from belote_sim.native.kernel import Floats, Words
from belote_sim.native.subroutine import subroutine
from belote_sim.network import CALL_UNIT, NOT_MADE, load_call_weights, value_calls
from belote_sim.network.call_values import CallValues
from belote_sim.plugins.loading import bundled
from belote_sim.views import heard
from belote_sim.views.auction import AuctionView
from belote_sim.views.playing import PlayView

# Any call has the first chance on any hand, but a bid that does not show its suit has the second.
_FLOOR, _UNNATURAL = 0.001, 0.0001
# In points. A call that is worth so much less is e times less likely: half of the time by the
# one, and half by the other.
_NEAR, _FAR = 5, 50
_STEPS, _CALLS, _SUIT_CALLS = 512, len(CALLS), len(SUIT_CALLS)

_WEIGHTS = load_call_weights(bundled("strategies") / "contree_expert.npz").view(np.int32)
_NEAR_LIKING, _FAR_LIKING = falling(_NEAR, _STEPS), falling(_FAR, _STEPS)


def new_values() -> CallValues:
    """Work space."""
    return np.zeros(_CALLS, np.int32)


def _weight_of_call(then: AuctionView, index: int, values: CallValues) -> float:
    values = values if then.rules.has_all_contracts else values[:_SUIT_CALLS]
    value_calls(then, _WEIGHTS, values)
    if values[index] == NOT_MADE:
        return math.sqrt(_UNNATURAL)
    best, own, near, far = NOT_MADE, 0, 0.0, 0.0
    for value in values:
        best = max(best, value)
    for other in range(len(values)):
        if values[other] != NOT_MADE:
            step = min((best - values[other]) // CALL_UNIT, _STEPS - 1)
            own = step if other == index else own
            near, far = near + _NEAR_LIKING[step], far + _FAR_LIKING[step]
    return math.sqrt(_FLOOR + (_NEAR_LIKING[own] / near + _FAR_LIKING[own] / far) / 2)


@subroutine("the beliefs about a call")
def weigh_call(
    weights: Floats, then: AuctionView, index: int, hands: Words, values: CallValues
) -> int:
    """The weight of the call of this index, for each hand that the seat to speak may hold."""
    for at in range(len(hands)):
        weights[at] = _weight_of_call(heard.holding(then, int(hands[at])), index, values)
    return 0


def weight_of_calls(view: PlayView, dealt: Words, values: CallValues) -> float:
    """That of all the calls of the three other seats. `dealt` has the eight cards of the left,
    partner and the right."""
    weight, then = 1.0, heard.first_turn(view)
    while heard.is_a_turn(then, view):
        if then.seat != view.seat:
            turn = heard.holding(then, int(dealt[(then.seat - view.left) & 3]))
            weight *= _weight_of_call(turn, heard.index_of_call(then, view), values)
        then = heard.next_turn(then, view)
    return weight
