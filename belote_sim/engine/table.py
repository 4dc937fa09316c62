"""The engine as the rest of the product uses it: deal numbers and teams in, arrays out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import counts, driver
from belote_sim.engine.block import ROW, ROWS, Lane, new_block, rows_of
from belote_sim.engine.compiling import routine_of
from belote_sim.engine.faults import fault_in
from belote_sim.engine.python_seats import python_seat
from belote_sim.engine.seats import CompiledSeat, Seat
from belote_sim.game import chance
from belote_sim.native.cache import Routine
from belote_sim.native.linking import Reach
from belote_sim.native.values import words_of
from belote_sim.notation.rules import Rules
from belote_sim.strategy.catalogue import Team
from belote_sim.strategy.definition import Strategy

_FINAL_STATE = (
    *("number", "dealer", "pack", "face_up", "passes", "trumps", "taker", "owners", "belote"),
    *("played", "tricks_done", "trick_numbers", "leads", "ns_tricks", "outcome", "points"),
    *("score", "held", "declared", "contract", "score_key", "play_key", "take_key"),
)


class LineUp(NamedTuple):
    """Who sits N-S and E-W. Without bidders the contracts are given. A lone bidder is asked at
    all eight turns, for `first_takes`. Without players, the deal ends with the auction."""

    bidders: tuple[Strategy, ...] = ()
    players: tuple[Strategy, ...] = ()

    @staticmethod
    def of(ns: Team, ew: Team) -> "LineUp":
        return LineUp((ns.bidder, ew.bidder), (ns.player, ew.player))


@dataclass
class Deals:
    """Which deals to play, and what is set from outside: arrays with an item a deal, or one
    item for all."""

    series: int
    numbers: NDArray[np.int64]
    given: dict[str, Any]

    @staticmethod
    def numbered(series: int, numbers: NDArray[np.int64], **given: Any) -> "Deals":
        """Independent deals, whose dealer goes round."""
        return Deals(series, numbers, {"dealer": numbers & 3, **given})

    def only(self, chosen: Any, **more: Any) -> "Deals":
        """Those at these indices, which may repeat."""
        given = {name: np.asarray(value) for name, value in self.given.items()}
        kept = {name: v if v.shape[-1] == 1 else v[..., chosen] for name, v in given.items()}
        return Deals(self.series, self.numbers[chosen], kept | more)


class Stopped(Exception):
    """Play was called off from another thread."""


class Table:
    """A seed and some strategies, compiled. Any number of threads may `play` at once."""

    def __init__(self, seed: int, teams: Iterable[Team]) -> None:
        self.seed = seed
        self._stops: dict[int, NDArray[np.int64]] = {}
        self._stopped = False
        _ = driver.play_deals.routine
        counts.prepare()
        self._routines: dict[Any, tuple[Strategy, Routine]] = {}
        for strategy in (s for team in teams for s in (team.bidder, team.player)):
            self.vectorises(strategy)

    def _routine(self, strategy: Strategy) -> Routine:
        if strategy._definition not in self._routines:  # keeping the strategy keeps its key alive
            self._routines[strategy._definition] = (
                strategy,
                routine_of(strategy, Reach(strategy._function)),
            )
        return self._routines[strategy._definition][1]

    def stop(self) -> None:
        """Until `resume`, every `play`, running or new, soon raises `Stopped`."""
        self._stopped = True
        for flag in list(self._stops.values()):
            flag[0] = 1

    def resume(self) -> None:
        self._stopped = False

    def vectorises(self, strategy: Strategy) -> bool:
        return strategy._compiled and self._routine(strategy).vectorised

    def play_out(self, rules: Rules, line_up: LineUp, deals: Deals) -> Lane:
        """All that is known of some deals once they are over, as a `Lane` of arrays."""
        words = self.play(rules, [line_up], deals, _FINAL_STATE)[0].astype(np.int64)
        flat = [np.zeros(len(deals.numbers), np.int64)] * ROWS
        for row, column in zip(rows_of(*_FINAL_STATE), words, strict=True):
            flat[row] = column
        return Lane.from_flat(flat)

    def play(
        self, rules: Rules, line_ups: Sequence[LineUp], deals: Deals, wanted: Sequence[str]
    ) -> NDArray[np.uint32]:
        """The rows of the wanted fields of `Lane`, indexed by line-up, row and deal."""
        block, stop = new_block(), np.zeros(2, np.int64)
        block[ROW["packed_rules"], 0] = words_of(rules.packed)
        block[ROW["seed"], 0] = chance.split(self.seed)
        block[ROW["series"], 0] = deals.series

        seats = self._seat(line_ups, block, stop)
        entries = np.zeros((len(line_ups), 2, 2, 2), np.int64)
        for entry, line_up in zip(entries, line_ups, strict=True):
            for role, strategies in enumerate(line_up):
                for team, strategy in enumerate(strategies):
                    entry[role, team] = seats[strategy._setting].entry

        given_rows, wanted_rows = rows_of("number", *deals.given), rows_of(*wanted)
        count = len(deals.numbers)
        given = np.empty((len(given_rows), count), np.uint32)
        given[0], given[1] = deals.numbers, deals.numbers >> 32
        rows = (row for value in deals.given.values() for row in np.atleast_2d(value))
        for target, row in zip(given[2:], rows, strict=True):
            target[:] = row
        results = np.empty((len(line_ups) * len(wanted_rows), count), np.uint32)

        self._stops[id(stop)] = stop
        stop[0] = self._stopped
        try:
            status = driver.play_deals(
                block.reshape(-1),
                entries.reshape(-1, 8),
                np.array(given_rows),
                given,
                np.array(wanted_rows),
                results,
                stop,
            )
        finally:
            del self._stops[id(stop)]
        if status == driver.STOPPED:
            raise Stopped
        if status == driver.FAULT:
            seated = [[seats[s._setting] for s in role] for role in line_ups[stop[1]]]
            raise fault_in(block, rules, self.seed, *seated)
        return results.reshape(len(line_ups), len(wanted_rows), count)

    def _seat(
        self, line_ups: Sequence[LineUp], block: NDArray[np.uint32], stop: NDArray[np.int64]
    ) -> dict[Any, Seat]:
        """One seat for each distinct strategy, so that the driver sees when teams share one."""
        settings = {s._setting: s for line_up in line_ups for role in line_up for s in role}
        memory: dict[Any, Any] = {}
        return {
            key: CompiledSeat(strategy, self._routine(strategy), block)
            if strategy._compiled
            else python_seat(strategy, block, stop, memory)
            for key, strategy in settings.items()
        }
