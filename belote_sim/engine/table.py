"""The engine as the rest of the product uses it: deals and teams in, arrays out."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine import counts, driver, plans, sorting
from belote_sim.engine.block import (
    LANES,
    NEGLIGIBLE,
    ROW,
    ROWS,
    ROWS_OF,
    Block,
    Lane,
    field_rows,
    new_block,
)
from belote_sim.engine.block_group import BlockGroup
from belote_sim.engine.chosen.choice import ANY_DEAL, Choice
from belote_sim.engine.compiling import fields_read, routine_of
from belote_sim.engine.deals import ASKED, IN_PLAY, Deals, Numbers
from belote_sim.engine.faults import fault_in
from belote_sim.engine.group_driver import GroupDriver, groups_of
from belote_sim.engine.line_ups import LineUp as LineUp
from belote_sim.engine.line_ups import seats_of, situation_of
from belote_sim.engine.plans import Situation
from belote_sim.engine.seats import CompiledSeat, Seat, StopFlag, Stopped
from belote_sim.engine.sorting import Read
from belote_sim.engine.source import DealSource
from belote_sim.engine.steps import steps_for, usual_steps
from belote_sim.engine.stuck import Asked, Watch
from belote_sim.errors import StrategyError
from belote_sim.game import chance
from belote_sim.game.auctions import AUCTIONS
from belote_sim.native.cache import Routine
from belote_sim.native.values import words_of
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import check_contracts, is_the_users
from belote_sim.plugins.definition import Definition, Setting, Strategy, setting_of
from belote_sim.plugins.teams import Team

_FINAL_STATE = (
    *("level", "doubling", "spoken", "ladder", "double_key", "kind_key"),
    *("number", "dealer", "pack", "face_up", "passes", "trumps", "taker", "owners", "belotes"),
    *("played", "tricks_done", "trick_numbers", "leads", "ns_cards", "ns_tricks", "outcome"),
    *("points", "score", "held", "declared", "score_key", "play_key", "take_key"),
)
_MOST_SEATS_KEPT = 4096
_NOBODY = [0] * 8  # the entries of a role that no strategy plays


def _for_the_driver(
    seated: list[list[list[CompiledSeat]]], situations: list[Situation], steps: tuple[int, int]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The row of each line-up, and the orders of all their plans."""
    orders, starts, count = [], {}, 0
    for situation in dict.fromkeys(situations):
        own, sections = plans.plan_for(situation)
        orders.append(own)
        starts[situation] = (sections + count).tolist()
        count += len(own)
    rows = []
    for roles, situation in zip(seated, situations, strict=True):
        entries = [[word for seat in role for word in seat.entry] or _NOBODY for role in roles]
        rows.append([*entries[0], *entries[1], *steps, *starts[situation]])
    return np.array(rows, np.int64), np.concatenate(orders)


def _given_words(deals: Deals) -> NDArray[np.uint32]:
    """The two words of each deal's number, and then those of `deals.given`."""
    halves = np.ascontiguousarray(deals.numbers, "<i8").view("<u4")
    rows = [halves[::2], halves[1::2], *(row for field in deals.given.values() for row in field)]
    words = np.empty((len(rows), len(deals)), np.uint32)
    for target, row in zip(words, rows, strict=True):
        target[:] = row
    return words


def _make_glibc_keep_freed_memory() -> None:
    """glibc gives a chunk's arrays back to the system, and faults their pages in again for the
    next, which costs a tenth of the speed. It stops once it has seen a larger block freed."""
    np.empty(24 << 20, np.uint8)


def _needs_watching(seat: CompiledSeat) -> bool:
    """A user's loop may never end. And a slow strategy must not keep Ctrl-C from its thread."""
    is_the_main_thread = threading.current_thread() is threading.main_thread()
    return seat.has_loops and (is_the_main_thread or is_the_users(seat.strategy))


def _asked(seated: Sequence[Sequence[Sequence[Seat]]], stop: StopFlag) -> Asked:
    """The strategy that the driver is asking, if it is the user's."""
    bidders, players = seated[stop[driver.LINE_UP]]
    seats = dict(enumerate(bidders, plans.BIDDER)) | dict(enumerate(players, plans.PLAYER))
    seat = seats.get(stop[driver.ACTION])
    return seat.strategy if seat and is_the_users(seat.strategy) else None, stop[driver.CALLS]


class _Unexplained(Exception):
    """A strategy failed, and too little was kept of its deal to say how."""


class _Workplace(threading.local):
    """A thread's block, and the compiled seats that are bound to it, kept from call to call."""

    def __init__(self) -> None:
        self.block = new_block()
        self.seats: list[dict[Setting, CompiledSeat]] = [{}, {}]  # for suits; for all contracts


class Table:
    """A seed and some strategies, compiled. Any number of threads may `play` at once."""

    def __init__(
        self,
        seed: int,
        teams: Iterable[Team],
        choice: Choice = ANY_DEAL,
        rules: Rules | None = None,
    ) -> None:
        """The teams are compiled now: for these `rules`, or else for suits."""
        self.seed = seed
        self.source = DealSource(seed, choice, self._heed_stop)
        self._stops: dict[int, StopFlag] = {}
        self._stopped = False
        self.watch = Watch()
        self._workplace = _Workplace()
        _ = driver.play_deals.routine  # compile now, not in the run
        counts.prepare()
        _make_glibc_keep_freed_memory()
        self._routines: dict[tuple[Definition, bool], Routine] = {}
        self._places: dict[Definition, int] = {}
        for team in teams:
            auction = AUCTIONS[str(team.bidders.first.definition.auction)]
            _ = (steps_for(rules.packed) if rules else usual_steps(auction)).routine
            for strategy in team.strategies:
                self._places.setdefault(strategy.definition, len(self._places))
                if strategy.definition.compiled:
                    self.routine(strategy, rules)

    def key_of(self, *teams: Team) -> str:
        """What tells these teams from others at this table that are spelled alike."""
        seats = (each for team in teams for each in (*team.bidders, *team.players))
        return ",".join(str(self._places.get(each.definition, "")) for each in seats)

    def routine(self, strategy: Strategy, rules: Rules | None = None) -> Routine:
        """For these rules, or else for suits."""
        all_contracts = rules is not None and rules.has_all_contracts
        if (key := (strategy.definition, all_contracts)) not in self._routines:
            self._routines[key] = routine_of(strategy, all_contracts)
        return self._routines[key]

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

    @contextmanager
    def _stop_flag(self) -> Iterator[StopFlag]:
        stop = np.zeros(driver.CALLS + 1, np.int64)
        self._stops[id(stop)] = stop
        stop[0] = self._stopped
        try:
            yield stop
        finally:
            stop[0] = 1  # for a driver that Ctrl-C has left behind
            del self._stops[id(stop)]

    def vectorises(self, strategy: Strategy, rules: Rules | None = None) -> bool:
        return strategy.definition.compiled and self.routine(strategy, rules).vectorised

    def play_out(self, rules: Rules, line_up: LineUp, deals: Deals) -> Lane:
        """All that is known of some deals once they are over, as a `Lane` of arrays."""
        words = self.play(rules, [line_up], deals, _FINAL_STATE)[0].astype(np.int64)
        flat = [np.zeros(len(deals), np.int64)] * ROWS
        for row, column in zip(field_rows(*_FINAL_STATE), words, strict=True):
            flat[row] = column
        return Lane.from_flat(flat)

    def play(
        self, rules: Rules, line_ups: Sequence[LineUp], deals: Deals, wanted: Sequence[str]
    ) -> NDArray[np.uint32]:
        """The rows of the wanted fields of `Lane`, indexed by line-up, row and deal."""
        used = {each.definition: each for line_up in line_ups for each in line_up.strategies}
        strategies = used.values()
        check_contracts(strategies, rules)
        if not all(definition.compiled for definition in used):
            return self._play_in_groups(rules, line_ups, deals, wanted)
        if deals.start in (IN_PLAY, ASKED):
            return self.play_plainly(rules, line_ups, deals, wanted)
        reads = {each.definition: fields_read(self.routine(each, rules)) for each in strategies}
        by_players = (reads[each.definition] for each in strategies if each.role == "player")
        read = Read(frozenset(wanted).union(*reads.values()), frozenset(wanted).union(*by_players))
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
        """As `play` for compiled strategies, but each deal keeps its lane and all its fields."""
        return self._play(rules, line_ups, deals, wanted, read=None)

    def _play(
        self,
        rules: Rules,
        line_ups: Sequence[LineUp],
        deals: Deals,
        wanted: Sequence[str],
        read: Read | None,
    ) -> NDArray[np.uint32]:
        """If `read` has all the fields that matter, the others are neglected."""
        moves, packed = sorting.NO_MOVES, rules.packed
        if read is not None and not any(line_up.is_a_poll for line_up in line_ups):
            moves = sorting.rows_to_move(read, packed.declarations, rules.auction)
        block = self._workplace.block
        block[:] = 0
        block[ROWS_OF["packed_rules"], 0] = words_of(packed)
        block[ROWS_OF["seed"], 0] = chance.split(self.seed)
        block[ROW["series"], 0] = deals.series
        if read is not None:
            unread = (bit for bit, field in enumerate(NEGLIGIBLE) if field not in read.in_play)
            block[ROW["neglected"], 0] = sum(1 << bit for bit in unread)
        seats = self._seat(rules, line_ups, block)
        seated = [seats_of(line_up, rules.seating, seats) for line_up in line_ups]
        sorts = moves is not sorting.NO_MOVES
        situations = [situation_of(each, rules, deals, sorts, read) for each in line_ups]
        wanted_rows = field_rows(*wanted)
        results = np.empty((len(line_ups) * len(wanted_rows), len(deals)), np.uint32)

        with self._stop_flag() as stop:
            play = partial(
                driver.play_deals,
                block.reshape(-1),
                *_for_the_driver(seated, situations, steps_for(packed).entry(block)),
                np.array(field_rows("number", *deals.given)),
                _given_words(deals),
                moves.moved,
                moves.restored,
                np.empty(len(moves.restored) * LANES, np.uint32),
                np.array(wanted_rows),
                results,
                stop,
            )
            is_watched = any(map(_needs_watching, seats.values()))
            status = self.watch.call(play, partial(_asked, seated, stop)) if is_watched else play()
        if status == driver.STOPPED:
            raise Stopped
        if status == driver.FAULT and read is not None:
            raise _Unexplained
        if status == driver.FAULT:
            at_fault = stop[driver.LINE_UP]
            raise self._fault(block, rules, line_ups[at_fault], *seated[at_fault])
        return results.reshape(len(line_ups), len(wanted_rows), len(deals))

    def _fault(
        self, block: Block, rules: Rules, line_up: LineUp, *seated: Sequence[Seat]
    ) -> StrategyError:
        bidders, players = seated
        choice = self.source.choice
        return fault_in(block, rules, self.seed, bidders, players, line_up.teams, choice)

    def _seat(
        self, rules: Rules, line_ups: Sequence[LineUp], block: Block
    ) -> dict[Setting, CompiledSeat]:
        """One seat for each distinct strategy."""
        distinct = {setting_of(s): s for line_up in line_ups for s in line_up.strategies}
        kept, seats = self._workplace.seats[rules.has_all_contracts], {}
        if len(kept) > _MOST_SEATS_KEPT:
            kept.clear()
        for setting, strategy in distinct.items():
            if setting in kept:
                seats[setting] = kept[setting]
            else:
                seats[setting] = seat = CompiledSeat(strategy, self.routine(strategy, rules), block)
                if seat.can_be_reused:
                    kept[setting] = seat
        return seats

    def _play_in_groups(
        self, rules: Rules, line_ups: Sequence[LineUp], deals: Deals, wanted: Sequence[str]
    ) -> NDArray[np.uint32]:
        """The way for line-ups with a strategy in Python."""
        strategies = [strategy for line_up in line_ups for strategy in line_up.strategies]
        situations = [situation_of(line_up, rules, deals) for line_up in line_ups]
        given, wanted_rows = _given_words(deals), field_rows(*wanted)
        results = np.empty((len(line_ups), len(wanted_rows), len(deals)), np.uint32)
        with self._stop_flag() as stop:
            for places in groups_of(deals.numbers, strategies):
                group = BlockGroup(len(places), rules.packed, self.seed, deals.series)
                group.write(field_rows("number", *deals.given), given[:, places])
                driving = GroupDriver(
                    group,
                    steps_for(rules.packed),
                    strategies,
                    partial(self.routine, rules=rules),
                    stop,
                    self.watch,
                )
                driving.prepare(situations[0])
                for index, line_up in enumerate(line_ups):
                    bidders, players = seats_of(line_up, rules.seating, driving.seats)
                    driving.play(situations[index], bidders, players)
                    if (block := driving.faulty_block()) is not None:
                        raise self._fault(block, rules, line_up, bidders, players)
                    results[index][:, places] = group.read(wanted_rows)
        return results
