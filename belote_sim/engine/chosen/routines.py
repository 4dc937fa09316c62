"""The steps of a try as machine code."""

from collections.abc import Callable
from functools import cached_property, partial

from belote_sim.engine.chosen.tries import place, show, shuffle
from belote_sim.game.auctions import AUCTIONS
from belote_sim.native import cache
from belote_sim.native.reach import Reach


class TryStep:
    """A step as a routine over a block, compiled when first needed. Its frame is the block's
    address, and then the step's other arguments. `title` names it in the notice of compiling."""

    def __init__(self, title: str, step: Callable[..., None]) -> None:
        self._title, self._step = title, step

    @cached_property
    def routine(self) -> cache.Routine:
        return cache.routine(Reach((self._step,)).digest, self._title, self._build)

    def _build(self) -> cache.MachineCode:
        from belote_sim.engine.chosen.compiling import compile_step

        return compile_step(self._step)


SHUFFLES = {
    auction: TryStep("the shuffle of chosen deals", partial(shuffle, auction))
    for auction in AUCTIONS.values()
}
PLACE = TryStep("the placing of cards", place)
SHOW = TryStep("the showing of first cards", show)
