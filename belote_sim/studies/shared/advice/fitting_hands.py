"""Deals of the hidden cards that fit the calls of a Contrée auction, all equally likely.

A seat's calls depend on its own hand alone. So for the two seats that said most, every hand that
they might hold is put to their bidders, once. A *try* draws a fitting hand for each, and is kept if
the two share no card and the third seat fits too. Mere rejection would find a long auction's deals
once in 100,000.
"""

from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs.candidates import Words
from belote_sim.engine.deals import Deals, Numbers
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance, pack, starts
from belote_sim.game.calls import CALLS, index_of
from belote_sim.game.contree import CONTREE
from belote_sim.game.deal import Deal
from belote_sim.native.words import as_one
from belote_sim.network import CALL_UNIT, NOT_MADE, value_calls
from belote_sim.network.call_values import CallValues
from belote_sim.notation.positions import cards_in
from belote_sim.notation.rules import Rules
from belote_sim.plugins.catalogue import shipped
from belote_sim.plugins.decorators import bidder
from belote_sim.plugins.definition import Strategy
from belote_sim.runs.job import Chunk
from belote_sim.runs.session import Session, Stage
from belote_sim.studies.shared.advice.company import asking, seated_at
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.views.auction import AuctionView
from belote_sim.views.bids import Bid, bid_of

Marks = NDArray[np.bool_]

# People make calls that the named bidders never would. Then the seats are read as `expert`, with
# the first of these margins, in points, by which it may think their calls worse than its own.
# At `ANY_HAND` the calls say nothing.
ANY_HAND = 1000
_LEEWAYS = (0, 10, 25, 60, 150, 400, ANY_HAND)
_EVERY_NTH_HAND, _TRIAL_TRIES, _ENOUGH_HANDS, _ENOUGH_DEALS = 29, 300_000, 8, 40
_LISTED_SEATS, _FLAGS_A_WORD = 2, 32
_BIDS = tuple(map(bid_of, CALLS))
_DRAWS = 1 << 17  # far past those that a shuffle uses


@bidder(
    name="expert",
    auction=CONTREE.name,
    contracts="all",
    arrays=shipped("bidder", "expert", CONTREE).definition.arrays,
    scratch={"values": np.zeros(len(CALLS), np.int32)},
)
def _near_enough(
    view: AuctionView,
    weights: NDArray[np.int32],
    values: CallValues,
    call: int = 0,
    leeway: int = 0,
) -> Bid:
    """Make the call of this index if it is within `leeway` of the best, and else the best."""
    value_calls(view, weights, values)
    best = values.argmax()
    is_near = values[call] != NOT_MADE and values[call] + leeway * CALL_UNIT >= values[best]
    return _BIDS[call if is_near else best]


@lru_cache(maxsize=2)
def every_hand(unseen: int) -> Words:
    """Each eight of these cards, made of a part of each half of them."""
    cards = cards_in(unseen)
    halves = []
    for half in (cards[::2], cards[1::2]):
        chosen = np.arange(1 << len(half))[:, None] >> np.arange(len(half)) & 1
        halves.append((chosen @ np.array(half), chosen.sum(axis=1)))
    (low, low_sizes), (high, high_sizes) = halves
    size = CONTREE.first_cards
    parts = (low[low_sizes == n, None] | high[high_sizes == size - n] for n in range(size + 1))
    return np.concatenate([part.ravel() for part in parts])


@lru_cache(maxsize=2 * _LISTED_SEATS)
def _flagged(unseen: int, flags: bytes | None) -> Words:
    """Those of `every_hand` whose bit is set, or all."""
    every = every_hand(unseen)
    if flags is None:
        return every
    marks = np.unpackbits(np.frombuffer(flags, np.uint8), count=len(every), bitorder="little")
    return every[marks > 0]


@dataclass(frozen=True)
class Listener:
    """N, with its hand, which has heard the calls of `deal`. `duel` seats the bidders."""

    deal: Deal
    duel: Duel
    leeway: int = 0

    @property
    def unseen(self) -> int:
        return bits.PACK & ~self.deal.first_cards(0)

    @cached_property
    def _turns(self) -> dict[int, list[tuple[Deal, int]]]:
        """Each call of each other seat, with the deal as it stood before."""
        then = starts.dealt(self.deal.rules, self.deal.dealer, [0] * 4, 0, [])
        then.match_score, turns = self.deal.match_score, []
        for call in CONTREE.calls(self.deal):
            turns.append((copy(then), call))
            CONTREE.take(then, call)
        return {seat: [turn for turn in turns if turn[0].turn == seat] for seat in (1, 2, 3)}

    @cached_property
    def by_how_much_they_said(self) -> list[int]:
        return sorted(
            self._turns, key=lambda seat: -sum(bool(call) for _, call in self._turns[seat])
        )

    @property
    def listed(self) -> list[int]:
        """The seats whose fitting hands are worth listing. Passes alone fit too many."""
        seats = self.by_how_much_they_said[:_LISTED_SEATS]
        return [seat for seat in seats if any(call for _, call in self._turns[seat])]

    def fit(self, table: Table, seat: int, hands: Words, numbers: Numbers) -> Marks:
        """Whether a seat would have made its calls with each hand. The numbers give its draws."""
        left = np.arange(len(hands))
        turns = [] if self.leeway == ANY_HAND else self._turns[seat]
        for then, call in sorted(turns, key=lambda turn: not turn[1]):  # a bid rules out most
            asked = seated_at(self.duel, seat, "bidder")
            if self.leeway:
                asked = _near_enough.using(call=index_of(call), leeway=self.leeway)
            if left.size:
                said = _answers(table, self.duel.rules, asked, then, hands[left], numbers[left])
                left = left[said == call]
        fits = np.zeros(len(hands), bool)
        fits[left] = True
        return fits


def _answers(
    table: Table, rules: Rules, asked: Strategy, then: Deal, hands: Words, numbers: Numbers
) -> Words:
    deal, own = copy(then), then.position_of(then.turn)
    places = [as_one(hands) if position == own else 0 for position in range(4)]
    deal.pack = pack.planes_of([*places, 0, bits.PACK ^ as_one(hands)], 4)
    deal.streams = [chance.stream_draw(_stream(table.seed, then.turn), as_one(numbers))] * 4
    return asking(table, rules)(asked, deal, len(hands))


def _stream(seed: int, purpose: int) -> int:
    return chance.shuffle_draws(chance.split(seed), chance.MAIN, [purpose, 0], _DRAWS)[0]


class FittingDeals(NamedTuple):
    """`pools` has the fitting hands of each listed seat, as flags beside `every_hand`."""

    listener: Listener
    pools: dict[int, bytes]

    def among(self, table: Table, tries: Numbers) -> Deals:
        """The deals of those tries that fit."""
        listener = self.listener
        first, second, third = listener.by_how_much_they_said
        hands = {}
        for seat in (first, second):
            pool = _flagged(listener.unseen, self.pools.get(seat))
            draws = chance.stream_draw(_stream(table.seed, 4 + seat), as_one(tries))
            hands[seat] = pool[chance.below(draws, len(pool))]
        hands[third] = listener.unseen & ~(hands[first] | hands[second])
        kept = np.flatnonzero(hands[first] & hands[second] == 0)
        for seat in hands.keys() - self.pools.keys():
            kept = kept[listener.fit(table, seat, hands[seat][kept], tries[kept])]

        deal = listener.deal
        by_seat = [deal.first_cards(0), *(as_one(hands[seat][kept]) for seat in (1, 2, 3))]
        by_position = [by_seat[(deal.forehand + position) & 3] for position in range(4)]
        planes = pack.planes_of(by_position, 4)
        deals = Deals.numbered(chance.MAIN, tries[kept]).dealt_by(deal.dealer).with_packs(planes)
        return deals.at_score(*deal.match_score)


@dataclass
class _ListingJob:
    """Its numbers count through `every_hand`. Its tally has a flag for each that fits."""

    listener: Listener
    seat: int
    chunk_limit: int = 1 << 16

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        every = every_hand(self.listener.unseen)
        fitting = numbers[self.listener.fit(table, self.seat, every[numbers], numbers)]
        word, place = np.divmod(fitting, _FLAGS_A_WORD)
        words = np.bincount(word, 1 << place, len(every) // _FLAGS_A_WORD + 1)
        return Chunk({"flags": words.astype(np.int64)})


def _has_enough_deals(table: Table, listener: Listener) -> bool:
    """Judged on a part of the hands."""
    every, pools = every_hand(listener.unseen), {}
    numbers = np.arange(0, len(every), _EVERY_NTH_HAND)
    for seat in listener.listed:
        flags = np.zeros(len(every), bool)
        flags[numbers] = listener.fit(table, seat, every[numbers], numbers)
        if flags.sum() < _ENOUGH_HANDS:
            return False
        pools[seat] = np.packbits(flags, bitorder="little").tobytes()
    return len(FittingDeals(listener, pools).among(table, np.arange(_TRIAL_TRIES))) >= _ENOUGH_DEALS


def fitting_deals(session: Session, stage: Stage, deal: Deal, duel: Duel) -> FittingDeals:
    """For N, which is to speak in `deal`."""
    listeners = (Listener(deal, duel, leeway) for leeway in _LEEWAYS)
    listener = next(each for each in listeners if _has_enough_deals(session.table, each))
    count, pools = len(every_hand(listener.unseen)), {}
    for seat in listener.listed:
        listing = Stage(f"hands of {seat} {stage.key}", "hands put to a bidder")
        words = session.play(listing, _ListingJob(listener, seat), count)["flags"]
        pools[seat] = words.astype("<u4").tobytes()
    return FittingDeals(listener, pools)
