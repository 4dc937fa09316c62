"""The engine as the rest of the product uses it: deals and teams in, arrays out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import counts, driver
from belote_sim.engine.block import ROW, ROWS, ROWS_OF, Block, Lane, new_block, rows_of
from belote_sim.engine.compiling import routine_of
from belote_sim.engine.deals import Deals
from belote_sim.engine.faults import fault_in
from belote_sim.engine.python_seats import BotMemory, python_seat
from belote_sim.engine.seats import CompiledSeat, Seat, StopFlag
from belote_sim.game import chance
from belote_sim.native.cache import Routine
from belote_sim.native.values import words_of
from belote_sim.notation.rules import Rules
from belote_sim.strategy.definition import Definition, Setting, Strategy, setting_of
from belote_sim.strategy.teams import Partners, Team

_FINAL_STATE = (
    *("number", "dealer", "pack", "face_up", "passes", "trumps", "taker", "owners", "belote"),
    *("played", "tricks_done", "trick_numbers", "leads", "ns_cards", "ns_tricks", "outcome"),
    *("points", "score", "held", "declared", "score_key", "play_key", "take_key"),
)


class LineUp(NamedTuple):
    """Who sits N-S and E-W. Without bidders the contracts are given. Lone bidders sit on both
    sides, and are *polled*: asked at all eight turns, as if all before had passed. Without players,
    the deal ends with the auction."""

    bidders: tuple[Partners, ...] = ()
    players: tuple[Partners, ...] = ()

    @staticmethod
    def of(ns: Team, ew: Team) -> "LineUp":
        return LineUp((ns.bidders, ew.bidders), (ns.players, ew.players))

    @property
    def strategies(self) -> list[Strategy]:
        return [strategy for role in self for partners in role for strategy in partners]


def _by_seat(sides: tuple[Partners, ...]) -> list[Strategy]:
    """The strategy of each seat."""
    return [sides[0].first, sides[-1].first, sides[0].second, sides[-1].second] if sides else []


def _for_the_driver(line_up: LineUp, seats: dict[Setting, Seat]) -> NDArray[np.int64]:
    row = np.zeros(driver.LINE_UP_SIZE, np.int64)
    for start, sides in ((driver.BIDDERS, line_up.bidders), (driver.PLAYERS, line_up.players)):
        entries = [word for s in _by_seat(sides) for word in seats[setting_of(s)].entry]
        row[start : start + len(entries)] = entries
    row[driver.CONTRACTS] = (driver.GIVEN, driver.POLLED, driver.AUCTIONED)[len(line_up.bidders)]
    return row


def _given_words(deals: Deals) -> NDArray[np.uint32]:
    """The two words of each deal's number, and then those of `deals.given`."""
    rows = [*chance.split(deals.numbers), *(row for of in deals.given.values() for row in of)]
    words = np.empty((len(rows), len(deals)), np.uint32)
    for target, row in zip(words, rows, strict=True):
        target[:] = row
    return words


class Stopped(Exception):
    """Play was called off from another thread."""


class Table:
    """A seed and some strategies, compiled. Any number of threads may `play` at once."""

    def __init__(self, seed: int, teams: Iterable[Team]) -> None:
        self.seed = seed
        self._stops: dict[int, StopFlag] = {}
        self._stopped = False
        _ = driver.play_deals.routine
        counts.prepare()
        self._routines: dict[Definition, Routine] = {}
        for team in teams:
            for strategy in team.strategies:
                self.vectorises(strategy)

    def _routine(self, strategy: Strategy) -> Routine:
        if strategy.definition not in self._routines:
            self._routines[strategy.definition] = routine_of(strategy)
        return self._routines[strategy.definition]

    def stop(self) -> None:
        """Until `resume`, every `play`, running or new, soon raises `Stopped`."""
        self._stopped = True
        for flag in list(self._stops.values()):
            flag[0] = 1

    def resume(self) -> None:
        self._stopped = False

    def vectorises(self, strategy: Strategy) -> bool:
        return strategy.definition.compiled and self._routine(strategy).vectorised

    def play_out(self, rules: Rules, line_up: LineUp, deals: Deals) -> Lane:
        """All that is known of some deals once they are over, as a `Lane` of arrays."""
        words = self.play(rules, [line_up], deals, _FINAL_STATE)[0].astype(np.int64)
        flat = [np.zeros(len(deals), np.int64)] * ROWS
        for row, column in zip(rows_of(*_FINAL_STATE), words, strict=True):
            flat[row] = column
        return Lane.from_flat(flat)

    def play(
        self, rules: Rules, line_ups: Sequence[LineUp], deals: Deals, wanted: Sequence[str]
    ) -> NDArray[np.uint32]:
        """The rows of the wanted fields of `Lane`, indexed by line-up, row and deal."""
        block, stop = new_block(), np.zeros(2, np.int64)
        block[ROWS_OF["packed_rules"], 0] = words_of(rules.packed)
        block[ROWS_OF["seed"], 0] = chance.split(self.seed)
        block[ROW["series"], 0] = deals.series
        seats = self._seat(line_ups, block, stop)
        wanted_rows = rows_of(*wanted)
        results = np.empty((len(line_ups) * len(wanted_rows), len(deals)), np.uint32)

        self._stops[id(stop)] = stop
        stop[0] = self._stopped
        try:
            status = driver.play_deals(
                block.reshape(-1),
                np.array([_for_the_driver(line_up, seats) for line_up in line_ups]),
                np.array(rows_of("number", *deals.given)),
                _given_words(deals),
                deals.start,
                np.array(wanted_rows),
                results,
                stop,
            )
        finally:
            del self._stops[id(stop)]
        if status == driver.STOPPED:
            raise Stopped
        if status == driver.FAULT:
            at_fault = line_ups[stop[1]]
            bidders, players = ([seats[setting_of(s)] for s in _by_seat(r)] for r in at_fault)
            teams = [Team(*roles) for roles in zip(*at_fault, strict=False)]
            raise fault_in(block, rules, self.seed, bidders, players, teams)
        return results.reshape(len(line_ups), len(wanted_rows), len(deals))

    def _seat(
        self, line_ups: Sequence[LineUp], block: Block, stop: StopFlag
    ) -> dict[Setting, Seat]:
        """One seat for each distinct strategy, so that the driver sees when seats share one."""
        distinct = {setting_of(s): s for line_up in line_ups for s in line_up.strategies}
        memory = BotMemory()
        return {
            setting: CompiledSeat(strategy, self._routine(strategy), block)
            if strategy.definition.compiled
            else python_seat(strategy, block, stop, memory)
            for setting, strategy in distinct.items()
        }
