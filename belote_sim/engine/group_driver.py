"""Carries out in a block group the plans of the compiled driver, without sorting."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from belote_sim.engine import plans
from belote_sim.engine.block import FAULTY, Block
from belote_sim.engine.block_group import BlockGroup
from belote_sim.engine.deals import Indices, Numbers
from belote_sim.engine.plans import Order, Situation
from belote_sim.engine.python_seats import BotMemory, python_seat
from belote_sim.engine.seats import CompiledGroupSeat, GroupSeat, StopFlag, Stopped
from belote_sim.engine.stepping import Steps
from belote_sim.engine.stuck import Watch
from belote_sim.game.deal import Phase
from belote_sim.native.cache import Routine
from belote_sim.plugins.definition import Setting, Strategy, setting_of

# Batches gain by the size of a group. The other forms do not, and classes would fill the memory.
_LANES_FOR_BATCHES, _LANES_FOR_OTHERS = 8192, 512


def groups_of(numbers: Numbers, strategies: Iterable[Strategy]) -> Iterator[Indices]:
    """The places among `numbers` of the deals that these should be given at once.

    A deal may be there several times, with other contracts or cards, and so reach two seats at
    once. A batch would then show one seat the other's hand, so it never has a deal twice.
    """
    has_batches = any(strategy.definition.batch for strategy in strategies)
    size = _LANES_FOR_BATCHES if has_batches else _LANES_FOR_OTHERS
    left = np.arange(len(numbers))
    while left.size:
        taken = np.unique(numbers[left], return_index=True)[1] if has_batches else slice(None)
        places, left = left[taken], np.delete(left, taken)
        yield from np.split(places, range(size, len(places), size))


class GroupDriver:
    """`seats` has one for each distinct strategy. `memory` is to be cleared for each new deal."""

    def __init__(
        self,
        group: BlockGroup,
        steps: Steps,
        strategies: Iterable[Strategy],
        routine_of: Callable[[Strategy], Routine],
        stop: StopFlag,
        watch: Watch | None = None,
    ) -> None:
        self._group, self._stop = group, stop
        self.take_step = group.call_of(steps)
        self.memory: BotMemory = defaultdict(dict)
        self.seats: dict[Setting, GroupSeat] = {}
        distinct = {setting_of(strategy): strategy for strategy in strategies}
        for setting, strategy in distinct.items():
            if strategy.definition.compiled:
                routine = routine_of(strategy)
                self.seats[setting] = CompiledGroupSeat(strategy, routine, group, watch or Watch())
            else:
                self.seats[setting] = python_seat(strategy, group, stop, self.memory)

    def prepare(self, situation: Situation) -> None:
        """Shuffle, once for all the line-ups."""
        self._carry_out(plans.orders_of(situation, plans.PREPARING), [], [])

    def play(
        self, situation: Situation, bidders: Sequence[GroupSeat], players: Sequence[GroupSeat]
    ) -> None:
        """Play every deal to its end, or to its fault."""
        self.memory.clear()
        section = plans.OPENING
        while self._carry_out(plans.orders_of(situation, section), bidders, players):
            self._group.set_spare_lanes("phase", Phase.OVER)
            section = min(int(self._group.row("phase").min()), Phase.OVER)

    def has_lanes_in(self, phase: Phase) -> bool:
        return bool((self._group.row("phase") == phase.value).any())

    def faulty_block(self) -> Block | None:
        """The first in which a strategy has failed."""
        (faulty,) = (self._group.row("phase") == FAULTY).nonzero()
        return self._group.block_of(faulty[0]) if faulty.size else None

    def _carry_out(
        self, orders: Sequence[Order], bidders: Sequence[GroupSeat], players: Sequence[GroupSeat]
    ) -> bool:
        """Carry out the orders of one section. Gives whether another is to follow."""
        for order in orders:
            if self._stop[0]:
                raise Stopped
            if order.action == plans.STEPS:
                self.take_step(order)
            elif order.action < plans.PLAYER:
                bidders[order.action - plans.BIDDER].answer(order)
            elif order.action < plans.STEPS:
                players[order.action - plans.PLAYER].answer(order)
            elif order.action == plans.FINISH:
                return False
            elif order.action == plans.UNLESS_ALL_SPOKE and not self.has_lanes_in(Phase.BIDDING):
                break
        return True
