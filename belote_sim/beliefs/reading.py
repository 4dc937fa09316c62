"""Worlds as often as they are likely at a table whose strategies are named.

Uniform candidates are weighed by whether those strategies would have made each call and played
each card. There is a small chance that the seats only resemble them. That counts for next to
nothing while the deal fits, and takes over when it does not, so every position gets an answer.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from belote_sim.beliefs import questioning
from belote_sim.beliefs.candidates import Words, candidates, fraction
from belote_sim.beliefs.history import History, Move
from belote_sim.beliefs.questioning import Ask, Chances, Likelihood
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.plugins.definition import Strategy
from belote_sim.views.open import OpenView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import world_of_hands

# The odds, before anything is seen, that the seats only resemble their strategies: in their play,
# and in their bids too.
_DOUBT_OF_CARDS, _DOUBT_OF_ALL = 0.12, 0.03
_LEAST_FIT = 0.2  # the strategies' own share of the weight, for a deal that is said to fit them

_DRAWS_A_WORLD, _FEWEST_DRAWS = 6, 2000  # candidates at first
# And at most, if the deal is hard to explain. Few worlds get more each, or they would be biased.
_MOST_A_WORLD, _MOST_FOR_EACH_OF_FEW, _FEW = 50, 250, 200
_MOST_FOR_ANY = 1_000_000  # if none has the declarations that were shown
_EFFECTIVE_A_WORLD, _LEAST_EFFECTIVE = 0.3, 50
_ENOUGH_WEIGHT = 4  # a candidate that fits weighs at most 1, so one that was missed changes little
_ALL_TRIES = 56  # the ways to choose five cards of eight
_CHOOSING, _THINNING, _CARDS, _CALLS = range(-4, 0)  # steps of a stream that no number reaches


class LikelyWorlds(NamedTuple):
    """`worlds` is a world of arrays, and `hands` has its cards of the left, partner and the right.

    The candidates that they were chosen from are as precise as `effective` independent worlds.
    Unless the deal `fits` the strategies, `never` has the moves that they made on no candidate.
    """

    worlds: OpenView
    hands: Words
    effective: float
    fits: bool
    never: list[Move]


class _Pool(NamedTuple):
    """Candidates, with the likelihoods of all the others' cards and of all their calls."""

    versions: Words
    hands: Words
    cards: Likelihood
    calls: Likelihood
    is_complete: bool

    @property
    def weights(self) -> Chances:
        cards, calls = self.cards, self.calls
        doubted = cards.loose * (_DOUBT_OF_CARDS * calls.exact + _DOUBT_OF_ALL * calls.loose)
        return cards.exact * calls.exact + doubted

    @property
    def effective(self) -> float:
        if self.is_complete:
            return math.inf
        weights = self.weights
        return _total(weights) ** 2 / _total(weights * weights) if len(weights) else 0

    @property
    def never(self) -> list[Move]:
        return [*self.calls.never, *self.cards.never]

    def shortfall(self, wanted: float) -> float:
        """How many times as large it should be."""
        if self.is_complete:
            return 0
        unsettled = 0 if self.never else _ENOUGH_WEIGHT / max(_total(self.weights), 0.1)
        return max(wanted / max(self.effective, 1), unsettled)

    def thinned(self, count: int, offset: float) -> "_Pool":
        """A light candidate stays only by a fair lottery, and is then the heavier for it."""
        weights = self.weights
        odds = np.minimum(weights * (count / _total(weights)), 1)
        kept = np.flatnonzero(np.diff((odds.cumsum() + offset).astype(np.int64), prepend=0))
        exact, loose = (chances[kept] / odds[kept] for chances in self.cards[:2])
        cards, calls = Likelihood(exact, loose, self.cards.never), _certain(len(kept))
        return _Pool(self.versions[kept], self.hands[:, kept], cards, calls, is_complete=False)


def _total(weights: Chances) -> float:
    """Added in order, since the rounding of `sum` may depend on the processor."""
    return float(weights.cumsum()[-1]) if len(weights) else 0


def _certain(count: int) -> Likelihood:
    return Likelihood(np.ones(count), np.ones(count), [])


def _times(so_far: Likelihood, by_hand: Likelihood, at: Words) -> Likelihood:
    exact, loose = so_far.exact * by_hand.exact[at], so_far.loose * by_hand.loose[at]
    return Likelihood(exact, loose, so_far.never + by_hand.never)


@dataclass(frozen=True)
class Reader:
    """`bidders` and `players` are those of the left, partner and the right. If either is empty,
    those moves are not read."""

    history: History
    bidders: Sequence[Strategy]
    players: Sequence[Strategy]

    def likely(self, ask: Ask, count: int, stream: int) -> LikelyWorlds:
        pool = self._large_enough_pool(ask, count, stream)
        reached = pool.weights.cumsum()
        # Even steps along the weights laid end to end are steadier than a draw for each world.
        steps = (np.arange(count) + fraction(stream, _CHOOSING)) * (reached[-1] / count)
        chosen = np.minimum(np.searchsorted(reached, steps), len(reached) - 1)
        hands, view = pool.hands[:, chosen], self.history.view_in(pool.versions[chosen])
        fits = bool(_total(pool.cards.exact * pool.calls.exact) >= _LEAST_FIT * reached[-1])
        worlds = world_of_hands(view, hands[0], hands[1], 0)
        return LikelyWorlds(worlds, hands, pool.effective, fits, [] if fits else pool.never)

    def _large_enough_pool(self, ask: Ask, count: int, stream: int) -> _Pool:
        draws = usual = max(_DRAWS_A_WORLD * count, _FEWEST_DRAWS)
        most = max(_MOST_A_WORLD * count, _MOST_FOR_EACH_OF_FEW * min(count, _FEW))
        while True:
            own_stream = chance.stream_draw(stream, draws)
            pool = self._with_cards_read(ask, self._candidates(draws, own_stream), own_stream)
            if len(pool.versions) > 2 * usual and self.bidders and not pool.is_complete:
                pool = pool.thinned(2 * usual, fraction(own_stream, _THINNING))
            pool = self._with_calls_read(ask, pool, own_stream)
            shortfall = pool.shortfall(max(_EFFECTIVE_A_WORLD * count, _LEAST_EFFECTIVE))
            if len(pool.versions) and (shortfall <= 1 or draws >= most):
                return pool
            if pool.is_complete or draws > _MOST_FOR_ANY:
                raise InputError("Hardly any deal fits that play and those declarations.")
            draws = max(min(math.ceil(1.5 * shortfall) * draws, most), draws * 3 // 2)

    def _candidates(self, draws: int, stream: int) -> _Pool:
        """Each way that the cards can lie, if those are not many more than `draws`."""
        counts = ways = np.array(self.history.ways)
        is_complete = bool(ways.sum() <= 2 * draws)
        if not is_complete:
            ends = ways.cumsum() / ways.sum() * draws + fraction(stream, _CHOOSING)
            counts = np.minimum(np.diff(ends.astype(np.int64), prepend=0), ways)
        drawn = [
            candidates(hidden, counts[version], chance.stream_draw(stream, version))
            for version, hidden in enumerate(self.history.hidden)
        ]
        versions = np.repeat(np.arange(len(drawn)), [each.shape[1] for each in drawn])
        unread = _certain(len(versions))
        return _Pool(versions, np.hstack(drawn), unread, unread, is_complete)

    def _with_cards_read(self, ask: Ask, pool: _Pool, stream: int) -> _Pool:
        for other, player in enumerate(self.players):
            if (moves := self.history.cards[other]).all and len(pool.versions):
                versions, dealt, at = self._distinct(pool, other, player.definition.sees_all_cards)
                own = chance.stream_draw(chance.stream_draw(stream, _CARDS), other)
                found = questioning.of_cards(ask, player, moves, versions, dealt, own)
                pool = pool._replace(cards=_times(pool.cards, found, at))
        return pool

    def _with_calls_read(self, ask: Ask, pool: _Pool, stream: int) -> _Pool:
        for other, bidder in enumerate(self.bidders):
            if (moves := self.history.calls[other]).all and len(pool.versions):
                versions, dealt, at = self._distinct(pool, other, sees_all_cards=False)
                face_up = word_of(self.history.view_in(versions).face_up)
                held = dealt[self.history.others[other]] & ~face_up
                tries = _ALL_TRIES if pool.is_complete else 2 * len(at) // len(held)
                own = chance.stream_draw(chance.stream_draw(stream, _CALLS), other)
                found = questioning.of_calls(ask, bidder, moves, versions, held, tries, own)
                pool = pool._replace(calls=_times(pool.calls, found, at))
        return pool

    def _distinct(
        self, pool: _Pool, other: int, sees_all_cards: bool
    ) -> tuple[Words, Words, Words]:
        """One candidate for each hand of a seat, which need be asked about only once: its version,
        and the eight cards of all four seats. Also each candidate's place among those."""
        history, keys = self.history, pool.versions << 32 | pool.hands[other]
        if sees_all_cards:
            keys = np.arange(len(keys))
        _, first, at = np.unique(keys, return_index=True, return_inverse=True)
        view = history.view_in(pool.versions[first])
        held = dict(zip(history.others, pool.hands[:, first], strict=True))
        held[history.seat] = np.broadcast_to(word_of(view.hand), len(first))
        dealt = [held[seat] | word_of(view.played_by(seat)) for seat in range(4)]
        return pool.versions[first], np.array(dealt), at
