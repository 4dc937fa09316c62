"""Makes branch-free steps into one routine that takes any of them over a block's lanes."""

from collections.abc import Callable, Sequence
from functools import cached_property

from belote_sim.engine.block import ROWS_OF, Block, Lane
from belote_sim.native import cache
from belote_sim.native.reach import Reach
from belote_sim.native.values import CompiledApart

LaneStep = Callable[[Lane], None]


class Steps:
    """Compiled when first needed. Its frame is the block itself, whose words `step`, `first_lane`
    and `end_lane` say what to do and where. `title` names it in the notice of compiling."""

    def __init__(self, title: str, steps: Sequence[LaneStep]) -> None:
        self._title, self._steps = title, tuple(steps)

    @cached_property
    def routine(self) -> cache.Routine:
        return cache.routine(Reach(self._steps).digest, self._title, self._build)

    def _build(self) -> cache.MachineCode:
        from belote_sim.engine.loops import compile_steps

        return compile_steps(self._steps)

    def entry(self, block: Block) -> tuple[int, int]:
        """The address and the frame with which to call it on this block."""
        return self.routine.address, block.ctypes.data


class LoneStep(Steps, CompiledApart):
    """One step, which a strategy's routine takes by calling it. `name` is where it is kept."""

    def __init__(self, title: str, step: LaneStep, name: str) -> None:
        super().__init__(title, [step])
        self.name = name

    @property
    def interface(self) -> object:
        return ROWS_OF
