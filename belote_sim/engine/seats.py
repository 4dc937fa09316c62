"""A strategy made ready to be called, in a block or in a block group, and the compiled kinds."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Block
from belote_sim.engine.block_group import BlockGroup, Call
from belote_sim.engine.compiling import frame_kinds
from belote_sim.engine.plans import Order
from belote_sim.engine.protocols import protocol_of
from belote_sim.engine.stuck import Watch
from belote_sim.errors import quoted
from belote_sim.native.cache import Routine
from belote_sim.native.frames import pack
from belote_sim.plugins.catalogue import is_the_users
from belote_sim.plugins.definition import Strategy, arguments_of
from belote_sim.plugins.dialect.causes import cause_of_difference
from belote_sim.plugins.dialect.watching import Printed, stopped_at_print
from belote_sim.plugins.dialect.wording import source_line
from belote_sim.plugins.loading import own_traceback
from belote_sim.views.seats import View

StopFlag = NDArray[np.int64]  # its first item is set to call play off


class Stopped(Exception):
    """Play was called off from another thread."""


class Seat:
    """A strategy, bound to the lanes in which it answers."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy

    def failure(self, lane: int, view: View) -> str:
        """Why it gave no answer to this view."""
        raise NotImplementedError

    def _wrong(self, answer: object) -> str:
        return f"returned {quoted(answer)}, not {protocol_of(self.strategy).expected}"


class GroupSeat(Seat):
    def answer(self, order: Order) -> None:
        """In every lane of the block group that the order asks about."""
        raise NotImplementedError


def raised(error: BaseException) -> str:
    return f"raised an exception:\n{own_traceback(error)}"


class CompiledSeat(Seat):
    """In one block: `entry` is the address and frame that the driver calls."""

    def __init__(self, strategy: Strategy, routine: Routine, block: Block) -> None:
        super().__init__(strategy)
        arrays = {k: v.for_machine_code() for k, v in strategy.definition.declared.items()}
        self._arguments = [
            block.reshape(-1),
            *(arguments_of(strategy) | arrays).values(),
            *strategy.definition.scratch.values(),
        ]
        self._frame = pack(frame_kinds(strategy), self._arguments)
        self.entry = (routine.address, self._frame.ctypes.data)
        self.has_loops = not routine.vectorised  # a loop within it would have prevented that

    @property
    def can_be_reused(self) -> bool:
        """Whether it holds nothing that is large or that a call changes, but for its block."""
        return not (self.strategy.definition.scratch or self.strategy.definition.setup)

    def failure(self, lane: int, view: View) -> str:
        """Compiled code keeps no traceback, so the same function runs again as Python."""
        try:
            with stopped_at_print(), np.errstate(all="ignore"):
                answer = self.strategy(view)
        except Printed as printed:
            return (
                f"came to a `print`, which compiled code cannot do."
                f"{source_line(printed.file, printed.line)}\n"
                f"Write @{self.strategy.role}(compile=False) while you debug it."
            )
        except Exception as error:
            return raised(error)
        if isinstance(answer, protocol_of(self.strategy).answers):
            function, arguments = self.strategy.definition.function, arguments_of(self.strategy)
            cause = cause_of_difference(function, view, **arguments)
            return f"raised an exception when compiled, though not as Python. {cause}"
        return self._wrong(answer)


class CompiledGroupSeat(CompiledSeat, GroupSeat):
    """The blocks share its arguments. Their frames differ only in the first slot, the block."""

    def __init__(
        self, strategy: Strategy, routine: Routine, group: BlockGroup, watch: Watch
    ) -> None:
        super().__init__(strategy, routine, group.blocks[0])
        self._watch = watch if self.has_loops and is_the_users(strategy) else None
        self._frames = np.tile(self._frame, (len(group.blocks), 1))
        self._frames[:, 0] = [block.ctypes.data for block in group.blocks]
        self._call = Call(group.blocks, [(routine.address, at.ctypes.data) for at in self._frames])

    def answer(self, order: Order) -> None:
        if self._watch:
            self._watch.call(partial(self._call, order), lambda: (self.strategy, 0))
        else:
            self._call(order)
