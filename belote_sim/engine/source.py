"""The numbered deals of a run: every shuffle, only the chosen deals, or those of a book."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from belote_sim.engine.chosen.choice import Choice
from belote_sim.engine.chosen.sieve import Sieve
from belote_sim.engine.deals import Deals, Numbers

# The item of a tally that has the number of chosen deals, and that of the tries that they took.
TRIES = "tries"


class _Chunk(threading.local):
    """The chunk that a thread is playing, and its deals once a job has asked for them."""

    numbers: Numbers | None = None
    deals: Deals | None = None
    tally: dict[str, Numbers]


class DealSource:
    """`heed` raises once play has been called off."""

    def __init__(self, seed: int, choice: Choice, heed: Callable[[], None]) -> None:
        self._seed, self.choice, self._heed = seed, choice, heed
        self._sieve = Sieve(choice) if choice.changes_the_cards else None
        self._chunk = _Chunk()

    @contextmanager
    def chunk(self, numbers: Numbers) -> Iterator[dict[str, Numbers]]:
        """While a job plays these consecutive numbers, they are sifted once, however often it asks
        for some of them. Gives what their sifting adds to the job's tally."""
        chunk = self._chunk
        chunk.numbers, chunk.tally = numbers, {}
        try:
            yield chunk.tally
        finally:
            chunk.numbers = chunk.deals = None

    def deals(self, series: int, numbers: Numbers) -> Deals:
        deals, chunk = Deals.numbered(series, numbers), self._chunk
        if book := self.choice.book:
            dealers, *pack = book.words[:, numbers]
            return deals.dealt_by(dealers).with_packs(pack)
        if self.choice.dealer is not None:
            deals = deals.dealt_by(self.choice.dealer)
        if self._sieve is None:
            return deals
        if chunk.deals is not None and chunk.deals.series == series:
            indices = numbers - chunk.deals.numbers[0]
            if ((indices >= 0) & (indices < len(chunk.deals))).all():
                return chunk.deals.only(indices)
        packs, tries = self._sieve.sift(self._seed, series, numbers, deals.dealers, self._heed)
        deals = deals.with_packs(list(packs))
        if chunk.deals is None and numbers is chunk.numbers:
            chunk.deals, chunk.tally[TRIES] = deals, np.array([len(numbers), tries.sum()])
        return deals
