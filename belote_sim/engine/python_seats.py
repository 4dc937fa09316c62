"""Strategies that run as ordinary Python: functions, classes and batches.

The driver calls back through the same pointer as for compiled code. A step first writes out the
views, so that Python does no work for the lanes that are not asked.
"""

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from belote_sim.engine import steps
from belote_sim.engine.block import ROW, Block, Lane
from belote_sim.engine.compiling import protocol_of
from belote_sim.engine.deals import Indices
from belote_sim.engine.seats import Seat, StopFlag, raised
from belote_sim.engine.stepping import Steps
from belote_sim.errors import quoted
from belote_sim.game import bits
from belote_sim.native.cache import ENTRY
from belote_sim.native.values import words_of
from belote_sim.native.words import where
from belote_sim.strategy.definition import METHODS, Strategy, arguments_of
from belote_sim.views.batch import Batch, options_of
from belote_sim.views.bidding import bid_view
from belote_sim.views.open import open_view
from belote_sim.views.seats import View
from belote_sim.views.words import word_of

_ANSWERS = {
    "bidder": np.array([*bits.SUIT_CARDS, 0], np.uint32),
    "player": np.array(bits.CARDS, np.uint32),
}


def _write_out(lane: Lane, asked: bool, view: View) -> None:
    words = words_of(view)
    lane.asked, lane.options = where(asked, 1, 0), options_of(view)
    lane.view = [*words, *lane.view[len(words) :]]


def _show_bidders(lane: Lane) -> None:
    case = lane.second_case != 0
    _write_out(lane, steps.is_asked_to_bid(lane, case), bid_view(lane, case))


def _show_players(lane: Lane) -> None:
    case = lane.second_case != 0  # a `PlayView` is the first words of an `OpenView`
    _write_out(lane, steps.is_asked_to_play(lane, case), open_view(lane, case))


_SHOW_VIEWS = Steps("the views for Python", [_show_bidders, _show_players])


@dataclass
class BotMemory:
    """The instances of classes in one auction's deals, for their bidding and their play alike.

    They are found by class and parameters, and then by lane and seat.
    """

    auction: int = -1
    instances: dict[tuple[object, ...], dict[tuple[int, int], object]] = field(default_factory=dict)


class _PythonSeat(Seat):
    def __init__(self, strategy: Strategy, block: Block, stop: StopFlag, memory: BotMemory) -> None:
        super().__init__(strategy)
        self._protocol, self._function = protocol_of(strategy), strategy.definition.function
        self._block, self._stop, self._memory = block, stop, memory
        self._answers, self._asked = block[ROW["answer"]], block[ROW["asked"]]
        self._views = block[ROW["view"] :][: len(self._protocol.view.__match_args__)]
        self._show = partial(_SHOW_VIEWS.routine.call, block.ctypes.data)
        self._step, self._own_step = block[ROW["step"]], 0 if strategy.role == "bidder" else 1
        self._failures: dict[int, str] = {}
        self._arguments = arguments_of(strategy)
        self._callback = ENTRY(self._called)
        self.entry = (ctypes.cast(self._callback, ctypes.c_void_p).value or 0, id(self))

    def _called(self, frame: int) -> int:
        self._step[0] = self._own_step
        self._show()
        (asked,) = self._asked.nonzero()
        if asked.size:
            try:
                self._answer(asked)
            except BaseException as error:  # nothing can be raised through the driver
                self._fail(asked.tolist(), raised(error))
        return 0

    def _answer(self, asked: Indices) -> None:
        raise NotImplementedError

    def _fail(self, lanes: Iterable[int], why: str) -> None:
        for lane in lanes:
            self._answers[lane], self._failures[lane] = steps.NO_ANSWER, why

    def _fresh_arguments(self) -> dict[str, object]:
        return arguments_of(self.strategy) if self.strategy.definition.scratch else self._arguments

    def failure(self, lane: int, view: View) -> str:
        return self._failures[lane]


class _FunctionSeat(_PythonSeat):
    def _decide(self, lane: int, view: View) -> object:
        return self._function(view, **self._fresh_arguments())

    def _answer(self, asked: Indices) -> None:
        view, wanted, answers = self._protocol.view, self._protocol.answer, []
        for lane, words in zip(asked.tolist(), self._views.T[asked].tolist(), strict=True):
            if self._stop[0]:
                return
            try:
                answer = self._decide(lane, view(*words))
                if not isinstance(answer, wanted):
                    self._fail([lane], self._wrong(answer))
            except BaseException as error:
                self._fail([lane], raised(error))
                answer = None
            answers.append(word_of(answer) if isinstance(answer, wanted) else steps.NO_ANSWER)
        self._answers[asked] = answers


class _ClassSeat(_FunctionSeat):
    def _answer(self, asked: Indices) -> None:
        auction = int(self._block[ROW["auctions"], 0])
        if self._memory.auction != auction:
            self._memory.auction, self._memory.instances = auction, {}
        kind = self._function, *self.strategy.params.values()
        self._instances = self._memory.instances.setdefault(kind, {})
        super()._answer(asked)

    def _decide(self, lane: int, view: View) -> object:
        if (bot := self._instances.get((lane, view.seat))) is None:
            bot = self._instances[lane, view.seat] = self._function(**self._fresh_arguments())
        return getattr(bot, METHODS[self.strategy.role])(view)


class _BatchSeat(_PythonSeat):
    def _answer(self, asked: Indices) -> None:
        options = self._block[ROW["options"]].take(asked)
        batch = Batch(self._protocol.view, self._views.take(asked, axis=1), options)
        given = self._function(batch, **self._fresh_arguments())
        indices, answers = np.asarray(given), _ANSWERS[self.strategy.role]
        if indices.shape != asked.shape or indices.dtype.kind not in "iu":
            found = f"{indices.dtype} of shape {indices.shape}"
            found = quoted(given) if indices.dtype.hasobject else found
            why = f"returned {found}, not integers of shape {asked.shape}."
            return self._fail(asked.tolist(), why)
        self._answers[asked] = answers.take(indices, mode="clip")
        for at in (indices.astype(np.uint64) >= len(answers)).nonzero()[0]:
            why = f"returned {indices[at]}, not an index from 0 to {len(answers) - 1}."
            self._fail([int(asked[at])], why)


def python_seat(strategy: Strategy, block: Block, stop: StopFlag, memory: BotMemory) -> Seat:
    if strategy.definition.batch:
        return _BatchSeat(strategy, block, stop, memory)
    if strategy.definition.has_memory:
        return _ClassSeat(strategy, block, stop, memory)
    return _FunctionSeat(strategy, block, stop, memory)
