"""Deals in a block group that each go at their own pace, and wait whenever N is to move."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import plans
from belote_sim.engine.block import FAULTY, LANES, ROW, ROWS_OF, Lane, read_lane
from belote_sim.engine.block_group import BlockGroup
from belote_sim.engine.deals import Indices
from belote_sim.engine.faults import fault_in
from belote_sim.engine.group_driver import GroupDriver
from belote_sim.engine.line_ups import LineUp, seats_of
from belote_sim.engine.plans import Order
from belote_sim.engine.protocols import BIDDERS
from belote_sim.engine.stepping import Steps
from belote_sim.engine.steps import Step, steps_for
from belote_sim.environments.actions import mask_words, moves_of
from belote_sim.environments.observations import (
    Bits,
    as_bits,
    observation_words,
    size_of,
    words_for,
)
from belote_sim.environments.variants import VARIANTS, Variant
from belote_sim.game import chance, starts
from belote_sim.game.auction import Auction
from belote_sim.game.deal import Phase
from belote_sim.native.cache import Routine
from belote_sim.notation.rules import Rules
from belote_sim.plugins.definition import Strategy

NORTH = 0

_WHOLE_SEAT = 0b11  # an order that asks for both bits of a seat's number singles that seat out


def _stage_bit(phase: Phase, seat: int) -> int:
    """A lane's stage is 4 × its phase + its turn. A set of stages has a bit for each."""
    return 1 << (4 * phase + seat)


_NORTH_TO_MOVE = _stage_bit(Phase.BIDDING, NORTH) | _stage_bit(Phase.PLAYING, NORTH)
_AT_REST = _NORTH_TO_MOVE | sum(_stage_bit(Phase.OVER, seat) for seat in range(4))


def _deal_again(auction: Auction, lane: Lane) -> None:
    def deal(lane: Lane) -> None:
        lane.dealer = starts.dealer_of(lane.number[0])
        auction.shuffle(lane, lane.seed, lane.series, lane.number)
        auction.open(lane)

    lane.only_if(lane.phase == Phase.OVER.value, deal)


def _show(variant: Variant, lane: Lane) -> None:
    words = [*observation_words(variant, lane, NORTH), *mask_words(variant, lane, NORTH)]
    lane.view = [*words, *lane.view[len(words) :]]


_OWN_STEPS = {
    each: Steps("the environment", [partial(_deal_again, each.auction), partial(_show, each)])
    for each in VARIANTS
}
_DEAL_AGAIN, _SHOW = (Order(plans.STEPS, step=index) for index in range(2))


def _for_seat(seat: int, step: int = 0, case: int = 0) -> Order:
    return Order(plans.STEPS, step=step, asked_bits=_WHOLE_SEAT, asked_seat=seat, second_case=case)


class Lanes:
    """Lane i has the seed's deal `numbers[i]`, and next the one whose number is `size` higher.

    They all start as over. The line-up's strategies for N are never asked.
    """

    def __init__(
        self,
        numbers: NDArray[np.int64],
        seed: int,
        rules: Rules,
        line_up: LineUp,
        routine_of: Callable[[Strategy], Routine],
    ) -> None:
        self.numbers, self.seed, self._rules = numbers.copy(), seed, rules
        self._variant = Variant.of(rules.packed)
        self._group = group = BlockGroup(len(numbers), rules.packed, seed, chance.MAIN)
        self._driver = GroupDriver(
            group, steps_for(rules.packed), line_up.strategies, routine_of, np.zeros(1, np.int64)
        )
        self._bidders, self._players = seats_of(line_up, rules.seating, self._driver.seats)
        self._take_own_step = group.call_of(_OWN_STEPS[self._variant])
        self._moves = np.array(moves_of(self._variant), np.uint32)
        self._bidding_cases = BIDDERS[rules.auction.name].cases
        group.write([ROW["phase"]], Phase.OVER)
        group.set_spare_lanes("phase", FAULTY)  # which no step applies to

    def are_over(self) -> NDArray[np.bool_]:
        return self._group.row("phase") == Phase.OVER.value

    def margins(self) -> NDArray[np.int64]:
        """The margin of N-S in each deal that is over, and 0 in the others."""
        ns, ew = self._group.read(ROWS_OF["score"]).astype(np.int64)
        return np.where(self.are_over(), ns - ew, 0)

    def state_of(self, lane: int) -> Lane:
        return read_lane(self._group.block_of(lane), lane % LANES)

    def observed(self) -> tuple[Bits, Bits]:
        """N's observation in each lane, and its legal actions."""
        self._take_own_step(_SHOW)
        size, actions = size_of(self._variant), len(self._moves)
        first_of_mask = words_for(size)
        words = self._group.read(ROWS_OF["view"][: first_of_mask + words_for(actions)]).T
        return as_bits(words[:, :first_of_mask], size), as_bits(words[:, first_of_mask:], actions)

    def move(self, actions: Indices) -> None:
        """Make N's moves, which must be legal, in the deals that are not over."""
        self._group.write([ROW["answer"]], self._moves[actions])
        for case in self._bidding_cases:
            self._driver.take_step(_for_seat(NORTH, Step.TAKE_BIDS, case))
        self._driver.take_step(_for_seat(NORTH, Step.ANY_CARD))

    def deal_again(self) -> None:
        """Start the next deal in each lane whose deal is over."""
        (over,) = self.are_over().nonzero()
        if not over.size:
            return
        self.numbers[over] += self._group.size
        self._group.write(ROWS_OF["number"], chance.split(self.numbers[over]), over)
        self._take_own_step(_DEAL_AGAIN)
        if memory := self._driver.memory:
            for lane in over.tolist():
                memory.pop(lane, None)

    def play_on(self) -> None:
        """Play the other seats, until in every lane N is to move or the deal is over."""
        while due := self._stages() & ~_AT_REST:
            earliest = (due & -due).bit_length() - 1  # the lowest bit that is set
            phase, seat = divmod(earliest, 4)
            if phase == Phase.BIDDING:
                if self._rules.forces_takes:
                    self._driver.take_step(_for_seat(seat, Step.FORCE_TAKE))
                for case in self._bidding_cases:
                    self._bidders[seat].answer(_for_seat(seat, case=case))
                    self._driver.take_step(_for_seat(seat, Step.TAKE_BIDS, case))
            elif phase == Phase.PLAYING:
                for following in range(2):
                    self._players[seat].answer(_for_seat(seat, case=following))
                self._driver.take_step(_for_seat(seat, Step.ANY_CARD))
            elif phase != FAULTY:
                self._driver.take_step(Order(plans.STEPS, step=Step.AUTOMATIC + phase))
            elif (block := self._driver.faulty_block()) is not None:
                raise fault_in(block, self._rules, self.seed, self._bidders, self._players, [])

    def _stages(self) -> int:
        """The set of the stages that some lane is at."""
        stages = 4 * self._group.row("phase") + self._group.row("turn")
        return int(np.bitwise_or.reduce(np.int64(1) << stages))
