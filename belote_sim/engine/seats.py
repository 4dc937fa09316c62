"""A strategy made ready to be called by the driver, compiled or as ordinary Python."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import ROW, read_lanes
from belote_sim.engine.compiling import frame_kinds, protocol_of
from belote_sim.engine.steps import NO_ANSWER
from belote_sim.errors import quoted
from belote_sim.native.cache import ENTRY, Routine
from belote_sim.native.frames import pack
from belote_sim.native.values import words_of
from belote_sim.strategy.definition import Strategy
from belote_sim.strategy.plugins import own_traceback


class Seat:
    """A strategy bound to one block: `entry` is the address and frame that the driver calls."""

    entry: tuple[int, int]

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy

    def failure(self, lane: int, view: Any) -> str:
        """Why it gave no answer to this view."""
        raise NotImplementedError

    def _wrong(self, answer: Any) -> str:
        return f"returned {quoted(answer)}, not {protocol_of(self.strategy).expected}"


def _raised(error: BaseException) -> str:
    return f"raised an exception:\n{own_traceback(error)}"


class CompiledSeat(Seat):
    def __init__(self, strategy: Strategy, routine: Routine, block: NDArray[np.uint32]) -> None:
        super().__init__(strategy)
        self._arguments = [
            block.reshape(-1),
            *strategy._arguments.values(),
            *strategy._scratch.values(),
        ]
        self._frame = pack(frame_kinds(strategy), self._arguments)
        self.entry = (routine.address, self._frame.ctypes.data)

    def failure(self, lane: int, view: Any) -> str:
        """Compiled code keeps no traceback, so the same function runs again as Python."""
        try:
            answer = self.strategy(view)
        except Exception as error:
            return _raised(error)
        if isinstance(answer, protocol_of(self.strategy).answer):
            return "raised an exception when compiled, though not as ordinary Python"
        return self._wrong(answer)


class PythonSeat(Seat):
    def __init__(
        self, strategy: Strategy, block: NDArray[np.uint32], stop: NDArray[np.int64]
    ) -> None:
        super().__init__(strategy)
        self._block, self._stop = block, stop
        self._failures: dict[int, str] = {}
        self._callback = ENTRY(self._answer)
        self.entry = (ctypes.cast(self._callback, ctypes.c_void_p).value or 0, id(self))

    def _answer(self, frame: int) -> int:
        strategy, protocol = self.strategy, protocol_of(self.strategy)
        every = read_lanes(self._block, slice(None))
        case = bool(every.second_case)
        asked = np.flatnonzero(protocol.is_asked(every, case))
        answers = self._block[ROW["answer"]]
        answers[asked] = NO_ANSWER
        if not asked.size:
            return 0
        words = words_of(protocol.view_of(every, case))
        table = np.empty((len(words), len(answers)), np.int64)
        for row, word in zip(table, words, strict=True):
            row[:] = word
        arguments = strategy._arguments
        for lane, view in zip(asked.tolist(), table.T[asked].tolist(), strict=True):
            if self._stop[0]:
                break
            if strategy._scratch:
                arguments = strategy._arguments
            try:
                answer = strategy._function(protocol.view(*view), **arguments)
            except BaseException as error:  # nothing can be raised through the driver
                self._failures[lane] = _raised(error)
                continue
            if isinstance(answer, protocol.answer):
                answers[lane] = answer._cards  # type: ignore[attr-defined]
            else:
                self._failures[lane] = self._wrong(answer)
        return 0

    def failure(self, lane: int, view: Any) -> str:
        return self._failures[lane]
