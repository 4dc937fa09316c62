"""How large the next chunk should be, from how long the last ones took."""

from collections import deque

from belote_sim.engine.block import LANES

_CHUNK_SECONDS = 0.25
_SECONDS_A_WORKER = 0.02  # many workers get longer chunks, so that one scheduler keeps up
_LONGEST_SECONDS = 2.0
_GROWTH = 16
_TIMES_THE_FIXED_COST = 8
_REMEMBERED = 16


class Pace:
    """A chunk takes a fixed time, and more for each number in it.

    A smaller chunk saves only the second. So where the fixed time is long, as for a long match or
    a sweep of many points, chunks last several times that.
    """

    def __init__(self, size: int) -> None:
        self.size, self.is_growing = size, True
        self._fixed_seconds = 0.0
        self._recent: deque[tuple[int, float]] = deque()

    def note(self, size: int, seconds: float, workers: int, limit: int | None) -> None:
        self._recent.append((size, seconds))
        while len(self._recent) > max(_REMEMBERED, 4 * workers):
            self._recent.popleft()
        is_measured = self._measure_fixed_cost()
        usual = min(max(_CHUNK_SECONDS, _SECONDS_A_WORKER * workers), _LONGEST_SECONDS)
        wanted = max(usual, _TIMES_THE_FIXED_COST * self._fixed_seconds)
        fitting = int(size * min(wanted / max(seconds, 1e-6), _GROWTH))
        if not is_measured and size < LANES:  # only a larger chunk can show the fixed cost
            fitting = max(fitting, 2 * size)
        self.is_growing = min(fitting, limit or fitting) >= 2 * max(size, self.size)
        if seconds > wanted or fitting > self.size:
            self.size = max(1, min(fitting, limit or fitting))
            if self.size > LANES:
                self.size -= self.size % LANES

    def _measure_fixed_cost(self) -> bool:
        """Estimate it from the smallest and largest recent chunks. False if they are too alike."""
        quickest: dict[int, float] = {}
        for size, seconds in self._recent:
            quickest[size] = min(seconds, quickest.get(size, seconds))
        small, large = min(quickest), max(quickest)
        differ = large >= 2 * small
        if differ:
            each = (quickest[large] - quickest[small]) / (large - small)
            self._fixed_seconds = max(quickest[small] - each * small, 0)
        self._fixed_seconds = min(self._fixed_seconds, *quickest.values())
        return differ
