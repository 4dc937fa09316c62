"""A condition that is a Python function: compiled if Numba can, and else called deal by deal."""

import ctypes
import logging

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.chosen.choice import name_of
from belote_sim.engine.chosen.first_cards import FirstCards, Predicate
from belote_sim.engine.chosen.tries import FILLED, FIRST_CARDS, FITS, LANES
from belote_sim.errors import InputError
from belote_sim.native import cache
from belote_sim.native.frames import RAISED
from belote_sim.native.intrinsics import pointer_to
from belote_sim.native.kernel import Words
from belote_sim.native.reach import Reach
from belote_sim.native.values import traced
from belote_sim.plugins.loading import own_traceback

TryBlock = NDArray[np.uint32]

_log = logging.getLogger("belote_sim")
_not_compiling: set[str] = set()  # the keys of functions that need not be tried again
_FITS, _FILLED = FITS * LANES, FILLED * LANES
_NORTH, _EAST, _SOUTH, _WEST, _FACE_UP = ((FIRST_CARDS + row) * LANES for row in range(5))


@traced
def _first_cards(north: int, east: int, south: int, west: int, face_up: int) -> FirstCards:
    return FirstCards(north, east, south, west, face_up)


def compiled(function: Predicate) -> cache.Routine | None:
    """The routine that tests a block, whose address is its frame. None if it does not compile."""

    def test(whole_block: Words) -> int:
        block = pointer_to(whole_block)
        for at in range(block[_FILLED]):
            north, east, south = block[_NORTH + at], block[_EAST + at], block[_SOUTH + at]
            dealt = _first_cards(north, east, south, block[_WEST + at], block[_FACE_UP + at])
            if block[_FITS + at]:
                block[_FITS + at] = 1 if function(dealt) else 0
        return 0

    def build() -> cache.MachineCode:
        from belote_sim.engine.chosen.compiling import compile_loop

        return compile_loop(test)

    key, title = Reach((test,)).digest, f"the condition {name_of(function)}"
    if key in _not_compiling:
        return None
    try:
        return cache.routine(key, title, build)
    except Exception:  # Numba has no one kind of error for the code that it cannot take
        _not_compiling.add(key)
        _log.warning("It does not compile, so it runs as Python, which is much slower.")
        return None


def sift_in_python(function: Predicate, block: TryBlock) -> None:
    """Test the tries of a block that still fit."""
    for lane in np.flatnonzero(block[FITS, : block[FILLED, 0]]).tolist():
        dealt = FirstCards(*block[FIRST_CARDS:, lane].tolist())
        try:
            block[FITS, lane] = bool(function(dealt))
        except Exception as error:
            raise InputError(
                f"The condition {name_of(function)} failed on {dealt}:\n{own_traceback(error)}"
            ) from error


class PythonTest:
    """Stands in for a routine. Nothing can be raised through machine code, so it is kept."""

    def __init__(self, function: Predicate, block: TryBlock) -> None:
        self._function, self._block = function, block
        self.raised: BaseException | None = None
        self._callback = cache.ENTRY(self._call)
        self.address = ctypes.cast(self._callback, ctypes.c_void_p).value or 0

    def _call(self, frame: int) -> int:
        try:
            sift_in_python(self._function, self._block)
        except BaseException as error:
            self.raised = error
            return RAISED
        return 0
