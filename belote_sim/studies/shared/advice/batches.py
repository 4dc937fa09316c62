"""Worlds come in batches. Each is chosen from a pool of candidates of its own, whose luck all its
worlds share, so the intervals allow for that too."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

import numpy as np

from belote_sim.beliefs.history import History, Move
from belote_sim.beliefs.reading import LikelyWorlds
from belote_sim.engine.deals import Numbers
from belote_sim.errors import InputError
from belote_sim.game.auctions import auction_of
from belote_sim.notation.calls import write_call
from belote_sim.notation.cards import write_card
from belote_sim.notation.spelling import parse_count
from belote_sim.runs.job import Chunk, Tally, merged
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Sample, rate
from belote_sim.studies.shared.advice.results import OddMove

MAX_WORLDS = 10**6
LARGEST_BATCH = 2500


def parse_worlds(worlds: int | str) -> int:
    if (count := parse_count(worlds, "worlds")) > MAX_WORLDS:
        raise InputError(f"worlds must be at most {MAX_WORLDS:,}, not {count:,}.")
    return count


@dataclass(frozen=True)
class Batches:
    """`count` batches of `size` worlds."""

    count: int
    size: int

    @classmethod
    def covering(cls, worlds: int) -> Self:
        count = math.ceil(worlds / LARGEST_BATCH)
        return cls(count, math.ceil(worlds / count))


def tally_of_batches(tally_of: Callable[[int], Tally], numbers: Numbers) -> Chunk:
    return Chunk(reduce(merged, map(tally_of, numbers.tolist())))


def _moves_read(history: History) -> list[Move]:
    return [move for moves in (*history.calls, *history.cards) for move in moves.all]


def tally_of_pool(history: History, likely: LikelyWorlds) -> Tally:
    """What `Pools` reads."""
    size = likely.hands.shape[1]
    shared = math.ceil(size * size / likely.effective)
    never = [any(move is each for each in likely.never) for move in _moves_read(history)]
    return {
        "pools": np.array([1, size, shared, not likely.fits], np.int64),
        "never": np.array([*never, 0], np.int64),
    }


class Pools:
    """What the batches of a tally say together."""

    def __init__(self, tally: Tally) -> None:
        self._count, worlds, shared, misfits = tally["pools"].tolist()
        self._never, self._inflation = tally["never"], 1 + shared / worlds
        self.worlds: int = worlds
        self.fit: bool = 2 * misfits <= self._count

    def never_chosen(self, history: History, names: str) -> list[OddMove]:
        """The moves that their seats' strategies made on no candidate of any pool, in order."""
        counted = zip(_moves_read(history), self._never.tolist(), strict=False)
        moves = [move for move, pools in counted if pools == self._count]
        auction = auction_of(history.views[0].rules)
        return [
            OddMove(
                seat=names[move.before.turn],
                card=None if move.is_call else write_card(move.word),
                bid=write_call(move.word, auction) if move.is_call else None,
            )
            for move in sorted(moves, key=lambda move: (not move.is_call, move.number))
        ]

    def widened(self, sample: Sample) -> Sample:
        """With the variance that the pools add to that of the worlds."""
        spread = sample.squares - sample.total**2 / sample.size
        return replace(sample, squares=sample.squares + round((self._inflation - 1) * spread))

    def share(self, count: int) -> Estimate:
        """Wilson's interval, for the number of independent worlds that would be as precise."""
        return rate(count / self._inflation, self.worlds / self._inflation)
