"""Strategies that run as ordinary Python: functions, classes and batches.

The driver calls back through the same pointer as for compiled code. A kernel first writes out the
views, so that Python does no work for the lanes that are not asked.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import steps
from belote_sim.engine.block import ROW, Lane, every_lane
from belote_sim.engine.compiling import protocol_of
from belote_sim.engine.seats import Seat, raised
from belote_sim.errors import quoted
from belote_sim.game import bits
from belote_sim.native.cache import ENTRY
from belote_sim.native.kernel import Words, kernel
from belote_sim.native.values import words_of
from belote_sim.native.words import where
from belote_sim.strategy.definition import Strategy
from belote_sim.views.batch import Batch, options_of
from belote_sim.views.seats import bid_view, open_view

Block = NDArray[np.uint32]
_ANSWERS = {
    "bidder": np.array([*bits.SUIT_CARDS, 0], np.uint32),
    "player": np.array(bits.CARDS, np.uint32),
}


def _write_out(lane: Lane, asked: bool, view: Any) -> None:
    words = words_of(view)
    lane.asked, lane.options = where(asked, 1, 0), options_of(view)
    lane.view = [*words, *lane.view[len(words) :]]


@every_lane
def _show_bidders(lane: Lane) -> None:
    case = lane.second_case != 0
    _write_out(lane, steps.is_asked_to_bid(lane, case), bid_view(lane, case))


@every_lane
def _show_players(lane: Lane) -> None:
    case = lane.second_case != 0  # a `PlayView` is the first words of an `OpenView`
    _write_out(lane, steps.is_asked_to_play(lane, case), open_view(lane, case))


@kernel("the views for Python")
def _show_views(block: Words, bidding: bool) -> int:
    if bidding:
        _show_bidders(block)
    else:
        _show_players(block)
    return 0


class _PythonSeat(Seat):
    def __init__(self, strategy: Strategy, block: Block, stop: Any, memory: dict[Any, Any]) -> None:
        super().__init__(strategy)
        self._protocol = protocol_of(strategy)
        self._block, self._stop, self._memory = block, stop, memory
        self._answers, self._asked = block[ROW["answer"]], block[ROW["asked"]]
        self._views = block[ROW["view"]][: len(self._protocol.view.__match_args__)]  # type: ignore[attr-defined]
        self._show = _show_views.bound(block.reshape(-1), strategy.role == "bidder")
        self._failures: dict[int, str] = {}
        self._arguments = strategy._arguments
        self._callback = ENTRY(self._called)
        self.entry = (ctypes.cast(self._callback, ctypes.c_void_p).value or 0, id(self))

    def _called(self, frame: int) -> int:
        self._show()
        (asked,) = self._asked.nonzero()
        if asked.size:
            try:
                self._answer(asked)
            except BaseException as error:  # nothing can be raised through the driver
                self._fail(asked, raised(error))
        return 0

    def _answer(self, asked: NDArray[np.intp]) -> None:
        raise NotImplementedError

    def _fail(self, lanes: Any, why: str) -> None:
        self._answers[lanes] = steps.NO_ANSWER
        self._failures |= dict.fromkeys(np.atleast_1d(lanes).tolist(), why)

    def _fresh_arguments(self) -> dict[str, Any]:
        return self.strategy._arguments if self.strategy._scratch else self._arguments

    def failure(self, lane: int, view: Any) -> str:
        return self._failures[lane]


class _FunctionSeat(_PythonSeat):
    def _decide(self, lane: int, view: Any) -> Any:
        return self.strategy._function(view, **self._fresh_arguments())

    def _answer(self, asked: NDArray[np.intp]) -> None:
        view, wanted, answers = self._protocol.view, self._protocol.answer, []
        for lane, words in zip(asked.tolist(), self._views.T[asked].tolist(), strict=True):
            if self._stop[0]:
                return
            try:
                answer = self._decide(lane, view(*words))
                if not isinstance(answer, wanted):
                    self._fail(lane, self._wrong(answer))
            except BaseException as error:
                self._fail(lane, raised(error))
                answer = None
            answers.append(answer._cards if isinstance(answer, wanted) else steps.NO_ANSWER)  # type: ignore[attr-defined]
        self._answers[asked] = answers


class _ClassSeat(_FunctionSeat):
    """`memory` holds the instances of this auction's deals, for the bidder and the player alike."""

    def _answer(self, asked: NDArray[np.intp]) -> None:
        auction = int(self._block[ROW["auctions"], 0])
        if self._memory.get("auction") != auction:
            self._memory.clear()
            self._memory["auction"] = auction
        kind = self.strategy._function, *self.strategy.params.values()
        self._instances: dict[Any, Any] = self._memory.setdefault(kind, {})
        super()._answer(asked)

    def _decide(self, lane: int, view: Any) -> Any:
        if (bot := self._instances.get((lane, view._seat))) is None:
            bot = self.strategy._function(**self._fresh_arguments())
            self._instances[lane, view._seat] = bot
        return bot.bid(view) if self.strategy.role == "bidder" else bot.play(view)


class _BatchSeat(_PythonSeat):
    def _answer(self, asked: NDArray[np.intp]) -> None:
        options = self._block[ROW["options"]].take(asked)
        batch = Batch(self._protocol.view, self._views.take(asked, axis=1), options)
        given = self.strategy._function(batch, **self._fresh_arguments())
        indices, answers = np.asarray(given), _ANSWERS[self.strategy.role]
        if indices.shape != asked.shape or indices.dtype.kind not in "iu":
            found = f"{indices.dtype} of shape {indices.shape}"
            found = quoted(given) if indices.dtype.hasobject else found
            return self._fail(asked, f"returned {found}, not integers of shape {asked.shape}.")
        self._answers[asked] = answers.take(indices, mode="clip")
        for at in (indices.astype(np.uint64) >= len(answers)).nonzero()[0]:
            self._fail(
                asked[at], f"returned {indices[at]}, not an index from 0 to {len(answers) - 1}."
            )


def python_seat(strategy: Strategy, block: Block, stop: Any, memory: dict[Any, Any]) -> Seat:
    kind: Callable[..., Seat] = _ClassSeat if strategy._has_memory else _FunctionSeat
    return (_BatchSeat if strategy._batch else kind)(strategy, block, stop, memory)
