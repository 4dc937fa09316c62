"""Strategies that run as ordinary Python: functions, classes and batches.

They sit in a block group. A step first writes out the views, so that Python does no work for the
lanes that are not asked.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import steps
from belote_sim.engine.block import FAULTY, ROW, ROWS_OF, Lane
from belote_sim.engine.block_group import BlockGroup
from belote_sim.engine.deals import Indices
from belote_sim.engine.plans import Order
from belote_sim.engine.protocols import PROTOCOLS, Protocol, protocol_of
from belote_sim.engine.seats import GroupSeat, StopFlag, raised
from belote_sim.engine.stepping import Steps
from belote_sim.errors import quoted
from belote_sim.game.deal import Phase
from belote_sim.native.values import words_of
from belote_sim.native.words import where
from belote_sim.plugins.definition import METHODS, Strategy, arguments_of
from belote_sim.plugins.dialect.identity import as_python
from belote_sim.plugins.external_bots.bot import BotCrash, BotError
from belote_sim.views.batch import Batch, options_of
from belote_sim.views.seats import View
from belote_sim.views.words import word_of

# For each lane, the instances of classes in its deal, by seat, class and parameters. One instance
# serves for the bidding and the play alike.
BotMemory = defaultdict[int, dict[tuple[object, ...], object]]


def _write_out(protocol: Protocol, lane: Lane) -> None:
    case = lane.second_case != 0
    view = protocol.view_of(lane, case)
    words = words_of(view)
    lane.asked, lane.options = where(protocol.is_asked(lane, case), 1, 0), options_of(view)
    lane.view = [*words, *lane.view[len(words) :]]


_SHOWING = {
    each.view: Steps(f"the {each.view.__name__} for Python", [partial(_write_out, each)])
    for each in PROTOCOLS
}


class _PythonSeat(GroupSeat):
    def __init__(
        self, strategy: Strategy, group: BlockGroup, stop: StopFlag, memory: BotMemory
    ) -> None:
        super().__init__(strategy)
        self._protocol = protocol_of(strategy)
        self._function = as_python(strategy.definition.function)
        self._group, self._stop, self._memory = group, stop, memory
        self._view_rows = ROWS_OF["view"][: len(self._protocol.view.__match_args__)]
        self._show = group.call_of(_SHOWING[self._protocol.view])
        self._failures: dict[int, str] = {}
        self._arguments = arguments_of(strategy)

    def answer(self, order: Order) -> None:
        self._show(order)
        (asked,) = self._group.row("asked").nonzero()
        if asked.size:
            self._answer(asked)

    def _answer(self, asked: Indices) -> None:
        raise NotImplementedError

    def _note(self, lanes: Iterable[int], why: str) -> int:
        """Gives the answer that stands for a failure."""
        self._failures |= dict.fromkeys(lanes, why)
        return steps.NO_ANSWER

    def _fresh_arguments(self) -> dict[str, object]:
        return arguments_of(self.strategy) if self.strategy.definition.scratch else self._arguments

    def failure(self, lane: int, view: View) -> str:
        """`lane` counts within a block, but only the group's first faulty lane is asked about."""
        return self._failures[min(self._failures)]


class _FunctionSeat(_PythonSeat):
    def _decide(self, lane: int, view: View) -> object:
        return self._function(view, **self._fresh_arguments())

    def _answer(self, asked: Indices) -> None:
        view, wanted, answers = self._protocol.view, self._protocol.answers, []
        packed = self._group.read(self._view_rows, asked).T.tobytes()
        views = struct.iter_unpack(f"{len(self._view_rows)}I", packed)  # one at a time is quicker
        for lane, words in zip(asked.tolist(), views, strict=True):
            if self._stop[0]:
                return
            try:
                answer = self._decide(lane, view(*words))
            except (Exception, SystemExit) as error:
                answers.append(self._note([lane], raised(error)))
                continue
            if isinstance(answer, wanted):
                answers.append(word_of(answer))
            else:
                answers.append(self._note([lane], self._wrong(answer)))
        self._group.write([ROW["answer"]], answers, asked)


class _ClassSeat(_FunctionSeat):
    def _decide(self, lane: int, view: View) -> object:
        instances = self._memory[lane]
        key = view.seat, self._function, *self.strategy.params.values()
        if key not in instances:
            instances[key] = self._function(**self._fresh_arguments())
        return getattr(instances[key], METHODS[self.strategy.role])(view)


class _BatchSeat(_PythonSeat):
    def _answer(self, asked: Indices) -> None:
        most = self.strategy.definition.batch
        size = len(asked) if most is True else most
        for start in range(0, len(asked), size):
            if self._stop[0]:
                return
            lanes = asked[start : start + size]
            try:
                indices = self._indices(lanes)
            except BotCrash as crash:
                return self._fail_alone(int(lanes[crash.decision]), crash.how)
            if not isinstance(indices, str):
                self._group.write([ROW["answer"]], self._words(indices, lanes), lanes)
            else:
                self._group.write([ROW["answer"]], self._note(lanes.tolist(), indices), lanes)

    def _fail_alone(self, lane: int, why: str) -> None:
        """The other deals have no answers either, so they are called off."""
        phases = np.where(self._group.row("phase") == FAULTY, FAULTY, Phase.OVER)
        phases[lane] = FAULTY
        self._group.write([ROW["phase"]], phases)
        self._group.write([ROW["answer"]], self._note([lane], why), np.array([lane]))

    def _indices(self, lanes: Indices) -> NDArray[np.integer] | str:
        """What it chooses in these lanes, or else what it did wrong."""
        words = self._group.read([ROW["options"], *self._view_rows], lanes)
        batch = Batch(self._protocol.view, words[1:], words[0])
        try:
            given = self._function(batch, **self._fresh_arguments())
            indices = np.asarray(given)
        except (BotError, BotCrash):
            raise
        except (Exception, SystemExit) as error:
            return raised(error)
        if indices.shape == lanes.shape and indices.dtype.kind in "iu":
            return indices
        found = f"{indices.dtype} of shape {indices.shape}"
        found = quoted(given) if indices.dtype.hasobject else found
        return f"returned {found}, not integers of shape {lanes.shape}."

    def _words(self, indices: NDArray[np.integer], lanes: Indices) -> NDArray[np.uint32]:
        answers = np.array(self._protocol.by_index(self._group.rules), np.uint32)
        words = answers.take(indices.astype(np.intp), mode="clip")
        for at in (indices.astype(np.uint64) >= len(answers)).nonzero()[0]:
            why = f"returned {indices[at]}, not an index from 0 to {len(answers) - 1}."
            words[at] = self._note([int(lanes[at])], why)
        return words


def python_seat(
    strategy: Strategy, group: BlockGroup, stop: StopFlag, memory: BotMemory
) -> GroupSeat:
    if strategy.definition.batch:
        return _BatchSeat(strategy, group, stop, memory)
    if strategy.definition.has_memory:
        return _ClassSeat(strategy, group, stop, memory)
    return _FunctionSeat(strategy, group, stop, memory)
