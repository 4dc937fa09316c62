"""The engine as the rest of the product uses it: deals and teams in, arrays out."""

import threading
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.chosen.choice import ANY_DEAL, Choice
from belote_sim.engine import counts, driver, plans, sorting
from belote_sim.engine.block import LANES, ROW, ROWS, ROWS_OF, Block, Lane, new_block, rows_of
from belote_sim.engine.compiling import fields_read, routine_of
from belote_sim.engine.deals import IN_PLAY, Deals, Numbers
from belote_sim.engine.faults import fault_in
from belote_sim.engine.plans import Situation
from belote_sim.engine.python_seats import BotMemory, python_seat
from belote_sim.engine.seats import CompiledSeat, Seat, StopFlag
from belote_sim.engine.source import DealSource
from belote_sim.engine.steps import USUAL_STEPS, steps_for
from belote_sim.errors import StrategyError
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
_MOST_SEATS_KEPT = 4096
_NOBODY = [0] * 8  # the entries of a role that no strategy plays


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
    def is_a_poll(self) -> bool:
        return len(self.bidders) == 1

    @property
    def strategies(self) -> list[Strategy]:
        return [strategy for role in self for partners in role for strategy in partners]


def _seats_of(sides: tuple[Partners, ...], seats: dict[Setting, Seat]) -> list[Seat]:
    """Who sits N, E, S and W."""
    if not sides:
        return []
    strategies = sides[0].first, sides[-1].first, sides[0].second, sides[-1].second
    return [seats[setting_of(strategy)] for strategy in strategies]


def _likeness(seats: list[Seat]) -> tuple[int, ...]:
    """For each seat, the first that has the same strategy."""
    return tuple(map(seats.index, seats))


def _for_the_driver(
    seated: list[tuple[list[Seat], list[Seat]]], situations: list[Situation], steps: tuple[int, int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row of each line-up, and the orders of all their plans."""
    orders, starts, count = [], {}, 0
    for situation in dict.fromkeys(situations):
        own, sections = plans.plan_for(situation)
        orders.append(own)
        starts[situation], count = (sections + count).tolist(), count + len(own)
    rows = []
    for roles, situation in zip(seated, situations, strict=True):
        entries = [[word for seat in role for word in seat.entry] or _NOBODY for role in roles]
        rows.append([*entries[0], *entries[1], *steps, *starts[situation]])
    return np.array(rows, np.int64), np.concatenate(orders)


def _given_words(deals: Deals) -> NDArray[np.uint32]:
    """The two words of each deal's number, and then those of `deals.given`."""
    halves = np.ascontiguousarray(deals.numbers, "<i8").view("<u4")
    rows = [halves[::2], halves[1::2], *(row for of in deals.given.values() for row in of)]
    words = np.empty((len(rows), len(deals)), np.uint32)
    for target, row in zip(words, rows, strict=True):
        target[:] = row
    return words


def _have_freed_memory_kept() -> None:
    """glibc gives a chunk's arrays back to the system, and faults their pages in again for the
    next, which costs a tenth of the speed. It stops once it has seen a larger block freed."""
    np.empty(24 << 20, np.uint8)


class Stopped(Exception):
    """Play was called off from another thread."""


class _Unexplained(Exception):
    """A strategy failed, and too little was kept of its deal to say how."""


class _Workplace(threading.local):
    """A thread's block, and the compiled seats that are bound to it, kept from call to call."""

    def __init__(self) -> None:
        self.block = new_block()
        self.seats: dict[Setting, Seat] = {}


class Table:
    """A seed and some strategies, compiled. Any number of threads may `play` at once."""

    def __init__(self, seed: int, teams: Iterable[Team], choice: Choice = ANY_DEAL) -> None:
        self.seed = seed
        self.source = DealSource(seed, choice, self._heed_stop)
        self._stops: dict[int, StopFlag] = {}
        self._stopped = False
        self._workplace = _Workplace()
        _ = driver.play_deals.routine, USUAL_STEPS.routine
        counts.prepare()
        _have_freed_memory_kept()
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

    def _heed_stop(self) -> None:
        if self._stopped:
            raise Stopped

    def deals(self, series: int, numbers: Numbers) -> Deals:
        """The run's deals of these numbers: the chosen ones, if its study chooses."""
        return self.source.deals(series, numbers)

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
        used = {each.definition: each for line_up in line_ups for each in line_up.strategies}
        strategies = used.values()
        if deals.start == IN_PLAY or not all(definition.compiled for definition in used):
            return self.play_plainly(rules, line_ups, deals, wanted)
        read = set(wanted).union(*(fields_read(self._routine(each)) for each in strategies))
        with suppress(_Unexplained):
            return self._play(rules, line_ups, deals, wanted, read)
        self.play_plainly(rules, line_ups, deals, wanted)  # it keeps what the error must tell
        names = ", ".join(dict.fromkeys(strategy.name for strategy in strategies))
        raise StrategyError(
            f"One of {names} failed, but not when the same deals were played again. "
            "A strategy must take its chance from `view.random`."
        )

    def play_plainly(
        self, rules: Rules, line_ups: Sequence[LineUp], deals: Deals, wanted: Sequence[str]
    ) -> NDArray[np.uint32]:
        """As `play`, but each deal stays in its lane and has all its fields kept up."""
        return self._play(rules, line_ups, deals, wanted, read=None)

    def _play(
        self,
        rules: Rules,
        line_ups: Sequence[LineUp],
        deals: Deals,
        wanted: Sequence[str],
        read: Set[str] | None,
    ) -> NDArray[np.uint32]:
        """If `read` has all the fields that matter, the others are neglected."""
        moves, packed = sorting.NO_MOVES, rules.packed
        if read is not None and not any(line_up.is_a_poll for line_up in line_ups):
            moves = sorting.rows_to_move(frozenset(read), packed.declarations)
        block, stop = self._workplace.block, np.zeros(2, np.int64)
        block[:] = 0
        block[ROWS_OF["packed_rules"], 0] = words_of(packed)
        block[ROWS_OF["seed"], 0] = chance.split(self.seed)
        block[ROW["series"], 0] = deals.series
        seats = self._seat(line_ups, block, stop)
        seated = [
            (_seats_of(bidders, seats), _seats_of(players, seats)) for bidders, players in line_ups
        ]
        situations = [
            Situation(
                _likeness(bidders),
                _likeness(players),
                contracts=(plans.GIVEN, plans.POLLED, plans.AUCTIONED)[len(line_up.bidders)],
                start=deals.start,
                imposes_cards="known" in deals.given,
                sorts=moves is not sorting.NO_MOVES,
                reads_streams=read is None or "streams" in read,
                reads_ruled_out=read is None or "ruled_out" in read,
            )
            for line_up, (bidders, players) in zip(line_ups, seated, strict=True)
        ]
        wanted_rows = rows_of(*wanted)
        results = np.empty((len(line_ups) * len(wanted_rows), len(deals)), np.uint32)

        self._stops[id(stop)] = stop
        stop[0] = self._stopped
        try:
            status = driver.play_deals(
                block.reshape(-1),
                *_for_the_driver(seated, situations, steps_for(packed).entry(block)),
                np.array(rows_of("number", *deals.given)),
                _given_words(deals),
                moves.moved,
                moves.restored,
                np.empty(len(moves.restored) * LANES, np.uint32),
                np.array(wanted_rows),
                results,
                stop,
            )
        finally:
            del self._stops[id(stop)]
        if status == driver.STOPPED:
            raise Stopped
        if status == driver.FAULT and read is not None:
            raise _Unexplained
        if status == driver.FAULT:
            at_fault, (bidders, players) = line_ups[stop[1]], seated[stop[1]]
            teams = [Team(*roles) for roles in zip(*at_fault, strict=False)]
            raise fault_in(block, rules, self.seed, bidders, players, teams, self.source.choice)
        return results.reshape(len(line_ups), len(wanted_rows), len(deals))

    def _seat(
        self, line_ups: Sequence[LineUp], block: Block, stop: StopFlag
    ) -> dict[Setting, Seat]:
        """One seat for each distinct strategy, so that the driver sees when seats share one."""
        distinct = {setting_of(s): s for line_up in line_ups for s in line_up.strategies}
        memory, kept, seats = BotMemory(), self._workplace.seats, {}
        if len(kept) > _MOST_SEATS_KEPT:
            kept.clear()
        for setting, strategy in distinct.items():
            if setting in kept:
                seats[setting] = kept[setting]
            elif not strategy.definition.compiled:
                seats[setting] = python_seat(strategy, block, stop, memory)
            else:
                seats[setting] = seat = CompiledSeat(strategy, self._routine(strategy), block)
                if seat.can_be_reused:
                    kept[setting] = seat
        return seats
