"""The calls that the driver makes in each phase of a deal, written out before it starts.

Seats act in turn, and teams alternate, so the four turns of a round or a trick fit five *slots*,
for teams A B A B A: an *early* lane uses the first four, and a *late* one the last four. Each
strategy then runs over whole rows. When both teams have the same strategies, four slots serve both.

A call covers only the lanes between two marks, which sorting moves (see `sorting`). That changes no
result, since a step or a strategy still tests each of its lanes.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import ASKED, IN_PLAY, SHUFFLED
from belote_sim.engine.steps import Step
from belote_sim.game.auction import Auction
from belote_sim.game.deal import Phase
from belote_sim.game.face_up import FACE_UP, TURNS

# What an order does. The first nine call a routine: a seat's bidder or player, or the steps.
BIDDER, PLAYER, STEPS = 0, 4, 8
SORT_BY_BIDDING, SORT_BY_TAKING, SORT_BY_LEAD = range(9, 12)
UNLESS_ALL_SPOKE, ONLY_AT_LAST_TRICK, NEXT_PHASE, FINISH = range(12, 16)  # these end a section

# The marks. `ACTIVE` ends the lanes that still bid, and later those that were taken. `SPLIT`
# ends those in which N-S lead.
FRONT, BACK, ACTIVE, SPLIT, MARKS = range(5)

# A plan has a section for each phase. Before those come one for the block and one for the line-up.
PREPARING, OPENING, SECTIONS = range(len(Phase), len(Phase) + 3)

# Where the contracts come from: from outside, from nowhere as the bidders are only polled, from the
# auction, or from one team's reply to a poll.
GIVEN, POLLED, AUCTIONED, REPLIED = range(4)

LAST_CARD = 2  # a `second_case`: following, where every lane that is asked ends its trick

_TEAM_BIT, _PARTNER_BIT = 1, 2  # of a seat's number


class Order(NamedTuple):
    """The marks of its lanes, and the words of `Lane` that say what is asked there."""

    action: int
    first: int = FRONT
    end: int = BACK
    step: int = 0
    asked_bits: int = 0
    asked_seat: int = 0
    second_case: int = 0


class Situation(NamedTuple):
    """All that a plan depends on. Seats that have the same strategy have the same number."""

    auction: Auction
    bidders: tuple[int, ...]
    players: tuple[int, ...]
    contracts: int
    start: int
    imposes_cards: bool
    resumes_bidding: bool
    forces_takes: bool
    sorts: bool
    reads_streams: bool
    asks_forced_cards: bool  # an author must hear of a fault in the last trick too


class _Turns:
    """The slots of one role."""

    def __init__(self, role: int, strategies: tuple[int, ...]) -> None:
        self._role, self._strategies = role, strategies
        north, east, south, west = strategies
        self.slots = 4 if (north, south) == (east, west) else 5

    def _team(self, slot: int) -> tuple[int, int]:
        """The bits and the seat that single out the team of a slot."""
        return (0, 0) if self.slots == 4 else (_TEAM_BIT, slot & 1)

    def ask(self, slot: int, case: int, first: int, end: int) -> Iterator[Order]:
        """Have the slot's team answer where it is to move. Like partners need only one call."""
        bits, seat = self._team(slot)
        if self._strategies[seat] == self._strategies[seat + 2]:
            yield Order(self._role + seat, first, end, 0, bits, seat, case)
        else:
            for partner in (seat, seat + 2):
                yield Order(self._role + partner, first, end, 0, bits | _PARTNER_BIT, partner, case)

    def take(self, slot: int, step: int, first: int, end: int, case: int = 0) -> Order:
        return Order(STEPS, first, end, step, *self._team(slot), case)


def _everywhere(step: int) -> Order:
    return Order(STEPS, step=step)


def _preparing(at: Situation) -> Iterator[Order]:
    if at.start in (IN_PLAY, ASKED):
        return
    if at.start == SHUFFLED:
        yield _everywhere(Step.SHUFFLE)
    if at.reads_streams:
        yield _everywhere(Step.GIVE_STREAMS)
    if at.imposes_cards:
        yield _everywhere(Step.IMPOSE_CARDS)
    if at.contracts == REPLIED:  # once for all, since a reply changes so little
        yield _everywhere(Step.OPEN_BIDDING)


def _one_answer(at: Situation) -> Iterator[Order]:
    """Of a strategy that sits in all four seats. The move is made only to see that it is legal."""
    for case in range(2):
        yield Order(BIDDER if at.bidders else PLAYER, second_case=case)
    if at.bidders:
        yield from (Order(STEPS, step=Step.TAKE_BIDS, second_case=case) for case in (1, 0))
    else:
        yield _everywhere(Step.ANY_CARD)
    yield Order(FINISH)


def _opening(at: Situation) -> Iterator[Order]:
    """Deals in play take their given card, and then the rest of that trick, to be in step again."""
    if at.resumes_bidding:
        yield from map(_everywhere, (Step.RESUME_BIDDING, Step.TAKE_BIDS))
        return
    if at.start != IN_PLAY:
        yield _everywhere(Step.OPEN_REPLY if at.contracts == REPLIED else Step.OPEN_BIDDING)
        return
    yield _everywhere(Step.ANY_CARD)
    turns = _Turns(PLAYER, at.players)
    for slot in range(turns.slots - 1):
        yield from turns.ask(slot, 1, FRONT, BACK)
        yield turns.take(slot, Step.ANY_CARD, FRONT, BACK)


def _two_rounds(at: Situation) -> Iterator[Order]:
    turns = _Turns(BIDDER, at.bidders)
    if at.forces_takes:
        yield _everywhere(Step.FORCE_TAKE)
    for second_round in range(2):
        for slot in range(turns.slots):
            if at.sorts and second_round and slot == 0:
                yield Order(SORT_BY_BIDDING)
            yield from turns.ask(slot, second_round, FRONT, ACTIVE)
            yield turns.take(slot, Step.TAKE_BIDS, FRONT, ACTIVE, second_round)
            yield Order(UNLESS_ALL_SPOKE)


def _another_round(at: Situation) -> Iterator[Order]:
    """Contrée's. The driver comes back to it for as long as a lane is bidding."""
    turns = _Turns(BIDDER, at.bidders)
    for slot in range(4):
        yield from turns.ask(slot, 0, FRONT, ACTIVE)
        yield turns.take(slot, Step.TAKE_BIDS, FRONT, ACTIVE)
        # Auctions end at every turn, and a call costs more than moving a lane out of its way.
        yield Order(SORT_BY_BIDDING, end=ACTIVE) if at.sorts else Order(UNLESS_ALL_SPOKE)


def _alone(at: Situation, count: int, step: Step) -> Iterator[Order]:
    """So many turns of lone bidders, half in each round. Counterclockwise, unlike partners sit the
    other way round in the two teams."""
    turns = _Turns(BIDDER, at.bidders)
    for turn in range(count):
        second_round = 2 * turn // count
        for team in (0,) if turns.slots == 4 else (0, 1):
            yield from turns.ask(team, second_round, FRONT, BACK)
        yield Order(STEPS, step=step, second_case=second_round)
        if step == Step.TAKE_REPLY:
            yield Order(UNLESS_ALL_SPOKE)


def _trick_in_slots(at: Situation) -> Iterator[Order]:
    turns = _Turns(PLAYER, at.players)
    for slot in range(turns.slots):
        sizes = [size for size in (slot, slot - 1)[: turns.slots - 3] if 0 <= size < 4]
        for following in sorted({size > 0 for size in sizes}):
            yield from turns.ask(slot, following, FRONT, BACK)
        yield from (turns.take(slot, Step.LEAD + size, FRONT, BACK) for size in sizes)


def _sorted_trick(at: Situation) -> Iterator[Order]:
    """Once the lanes are sorted by the team that leads, none need wait for a slot."""
    turns, spans = _Turns(PLAYER, at.players), [(FRONT, ACTIVE)]
    if turns.slots == 5:
        yield Order(SORT_BY_LEAD)
        spans = [(FRONT, SPLIT), (SPLIT, ACTIVE)]
    for size, case in enumerate((0, 1, 1, LAST_CARD)):
        for leaders, span in enumerate(spans):
            yield from turns.ask(leaders + size, case, *span)
        yield Order(STEPS, FRONT, ACTIVE, Step.LEAD + size)
    if not at.asks_forced_cards:
        yield from (Order(ONLY_AT_LAST_TRICK), Order(STEPS, FRONT, ACTIVE, Step.LAST_TRICK))


def _section(at: Situation, section: int) -> Iterator[Order]:
    if section == PREPARING:
        yield from _preparing(at)
    elif section == OPENING:
        yield from _one_answer(at) if at.start == ASKED else _opening(at)
    elif section == Phase.BIDDING:
        if at.contracts == GIVEN:
            yield _everywhere(Step.IMPOSE_CONTRACT)
        elif at.contracts == POLLED:
            yield _everywhere(Step.OPEN_POLL)
            if at.forces_takes:
                yield _everywhere(Step.FORCE_TAKE)
            yield from _alone(at, TURNS, Step.POLL_BIDS)
        elif at.contracts == REPLIED:
            yield from _alone(at, TURNS // 2, Step.TAKE_REPLY)
        else:
            yield from _two_rounds(at) if at.auction is FACE_UP else _another_round(at)
    elif not at.players:
        if at.contracts == AUCTIONED and at.auction is FACE_UP:
            yield _everywhere(Step.NOTE_CONTRACT)
        yield Order(FINISH)
    elif section == Phase.PLAYING:
        yield from _sorted_trick(at) if at.sorts else _trick_in_slots(at)
    elif section == Phase.OVER:
        yield from (_everywhere(Step.NOTE_KEYS), Order(FINISH))
    else:
        if section == Phase.PICKING_UP and at.sorts:
            yield Order(SORT_BY_TAKING)
        yield _everywhere(Step.AUTOMATIC + section)


@lru_cache(maxsize=256 * SECTIONS)
def orders_of(situation: Situation, section: int) -> tuple[Order, ...]:
    return tuple(_section(situation, section))


@lru_cache(maxsize=256)
def plan_for(situation: Situation) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The orders, a row each, and the row at which each section starts."""
    orders: list[Order] = []
    starts = []
    for section in range(SECTIONS):
        starts.append(len(orders))
        orders += [*_section(situation, section), Order(NEXT_PHASE)]
    return np.array(orders, np.int64), np.array(starts, np.int64)
