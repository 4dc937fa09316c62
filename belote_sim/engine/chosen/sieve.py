"""Finds the packs of chosen deals. Each deal is tried again and again, until a try fits.

The tries are independent, and uniform over the packs that have the placed cards. So the first that
fits is uniform over those that fit, and which one it is depends on nothing but the deal's number.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from belote_sim.engine.chosen import functions, tries
from belote_sim.engine.chosen.choice import Choice, Condition, name_of
from belote_sim.engine.chosen.first_cards import Predicate
from belote_sim.engine.chosen.routines import PLACE, SHOW, SHUFFLES, TryStep
from belote_sim.engine.chosen.tries import LANES, MOST_TRIES
from belote_sim.errors import InputError
from belote_sim.game import chance, pack
from belote_sim.game.face_up import FACE_UP
from belote_sim.native.cache import Routine
from belote_sim.native.frames import RAISED
from belote_sim.native.intrinsics import call_routine, pointer_to, stack_memory
from belote_sim.native.kernel import IntegerRows, Integers, WordRows, Words, kernel
from belote_sim.notation.cards import sorted_cards

_ALL_DONE = -1
_FRAME_SIZE = 7  # that of the step with the most arguments

# How many tries one call makes, and how many may fail before any deal is played. A call must be
# short enough for Ctrl-C, and a refusal must come in a second or two.
_COMPILED_EFFORT = 1 << 22, 1 << 26
_PYTHON_EFFORT = 1 << 14, 1 << 18

_NUMBER_LOW, _NUMBER_HIGH = tries.NUMBER_LOW * LANES, tries.NUMBER_HIGH * LANES
_EARLIER, _DEALER = tries.EARLIER * LANES, tries.DEALER * LANES
_FITS, _FILLED, _PACK = tries.FITS * LANES, tries.FILLED * LANES, tries.PACK * LANES

_new_owners = stack_memory(64, LANES)


@kernel("the sieve")
def _try_deals(
    whole_block: Words,
    calls: IntegerRows,
    all_numbers: Integers,
    all_dealers: Integers,
    pending: Integers,
    first: int,
    end: int,
    all_packs: WordRows,
    all_counts: Integers,
) -> int:
    """Make the tries from `first` to before `end` at each pending deal. Note the pack of its first
    try that fits, and the count of its tries. `calls` are the address and the frame of each step.

    Gives `_ALL_DONE`, or the index of a call that failed.
    """
    block, owners, waiting = pointer_to(whole_block), _new_owners(0), pointer_to(pending)
    numbers, dealers = pointer_to(all_numbers), pointer_to(all_dealers)
    packs, counts = pointer_to(all_packs), pointer_to(all_counts)
    at, earlier = 0, first
    while at < len(pending):
        filled = 0
        while filled < LANES and at < len(pending):
            deal, run = waiting[at], min(LANES - filled, end - earlier)
            number, dealer = numbers[deal], dealers[deal]
            for lane in range(filled, filled + run):
                block[_NUMBER_LOW + lane], block[_NUMBER_HIGH + lane] = number, number >> 32
                block[_EARLIER + lane], block[_DEALER + lane] = earlier + lane - filled, dealer
                block[_FITS + lane], owners[lane] = 1, deal
            filled, earlier = filled + run, earlier + run
            if earlier == end:
                at, earlier = at + 1, first
        block[_FILLED] = filled
        for index in range(len(calls)):
            if call_routine(calls[index, 0], calls[index, 1]) == RAISED:
                return index
        for lane in range(filled):
            if block[_FITS + lane] and not counts[owners[lane]]:
                counts[owners[lane]] = block[_EARLIER + lane] + 1
                for plane in range(4):
                    word = block[_PACK + plane * LANES + lane]
                    packs[plane * len(all_numbers) + owners[lane]] = word
        if at < len(pending) and counts[waiting[at]]:
            at, earlier = at + 1, first
    return _ALL_DONE


class Sifted(NamedTuple):
    """A column for each deal: the planes of its pack, and how many tries it took."""

    packs: NDArray[np.uint32]
    tries: NDArray[np.int64]


def _test_of(condition: Condition) -> Routine | Predicate:
    """Its routine; or the function itself, if that does not compile."""
    if isinstance(condition, str):
        return TryStep(f"the condition {condition}", tries.step_that_tests(condition)).routine
    return functions.compiled(condition) or condition


class Sieve:
    """A choice, compiled. Any number of threads may `sift` at once."""

    def __init__(self, choice: Choice) -> None:
        self._choice = choice
        self._tests = list(map(_test_of, choice.given))
        is_compiled = all(isinstance(test, Routine) for test in self._tests)
        self._at_once, self._patience = _COMPILED_EFFORT if is_compiled else _PYTHON_EFFORT
        _ = _try_deals.routine, list(self._dealing(0, chance.MAIN))  # compile now, not in the run

    def _dealing(self, seed: int, series: int) -> Iterator[tuple[Routine, list[int]]]:
        """The steps before the tests, with their arguments."""
        choice, shuffle, placed = self._choice, [*chance.split(seed), series], 0
        yield SHUFFLES[choice.auction].routine, shuffle
        for seat, cards in (*enumerate(choice.held), (pack.FACE_UP, choice.face_up)):
            for card in sorted_cards(cards):
                yield PLACE.routine, [*shuffle, seat, card, placed]
                placed |= card
        if choice.given:
            yield SHOW.routine, [choice.seating.parse(name) for name in "EW"]

    def refuse_if_nothing_fits(self) -> None:
        """The answer is the same for every seed, so a run that began can always go on."""
        self.sift(0, chance.RESAMPLING, np.zeros(1, np.int64), 0, most=self._patience)

    def sift(
        self,
        seed: int,
        series: int,
        numbers: NDArray[np.int64],
        dealers: ArrayLike,
        heed: Callable[[], None] = lambda: None,
        most: int = MOST_TRIES,
    ) -> Sifted:
        """`heed` is called several times a second, and may raise to end the search."""
        block = np.zeros((tries.ROWS, LANES), np.uint32)
        tests = [
            test if isinstance(test, Routine) else functions.PythonTest(test, block)
            for test in self._tests
        ]
        steps = [*self._dealing(seed, series), *((test, []) for test in tests)]
        frames = np.zeros((len(steps), _FRAME_SIZE), np.int64)
        calls = np.zeros((len(steps), 2), np.int64)
        for frame, call, (step, arguments) in zip(frames, calls, steps, strict=True):
            frame[: 1 + len(arguments)] = block.ctypes.data, *arguments
            call[:] = step.address, frame.ctypes.data

        numbers = np.ascontiguousarray(numbers, np.int64)
        seats = np.ascontiguousarray(np.broadcast_to(dealers, len(numbers)), np.int64)
        found = Sifted(np.empty((4, len(numbers)), np.uint32), np.zeros(len(numbers), np.int64))
        pending, first = np.arange(len(numbers)), 0
        while pending.size:
            heed()
            if first == most:
                raise _nothing_fits(self._choice, most)
            # Lanes that try one deal side by side go to waste once it fits. So a deal gets few
            # until it has proved hard, unless they would stand empty.
            width = max(min(first // 2, self._at_once // len(pending)), LANES // len(pending), 1)
            end = min(first + width, most)
            failed = _try_deals(block.ravel(), calls, numbers, seats, pending, first, end, *found)
            if failed != _ALL_DONE:
                index = failed - len(steps)  # the tests are the last of the steps
                raise self._failure(index, tests[index], block)
            pending, first = pending[found.tries[pending] == 0], end
        return found

    def _failure(self, index: int, test: object, block: functions.TryBlock) -> BaseException:
        """Compiled code keeps no message, so the function is run again as Python."""
        function = self._choice.given[index]
        assert callable(function)
        if isinstance(test, functions.PythonTest) and test.raised:
            return test.raised
        functions.sift_in_python(function, block)
        return InputError(f"The condition {name_of(function)} failed, but only when compiled.")


def _nothing_fits(choice: Choice, tried: int) -> InputError:
    return InputError(
        f"No deal fits: none of {tried:,} that were tried met the conditions "
        f"({choice.described()}). If they can be met at all, place the rare cards with --hold"
        f"{' or --face-up' if choice.auction is FACE_UP else ''}, which rejects nothing."
    )
