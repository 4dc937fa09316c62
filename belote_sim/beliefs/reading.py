"""Worlds as often as they are likely at a table whose strategies are named.

Uniform candidates are weighed by whether those strategies would have made each call and played
each card. In Contrée, too few uniform ones would fit: see `pairing`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from belote_sim.beliefs import pairing, questioning
from belote_sim.beliefs.candidates import Words, candidates, fraction
from belote_sim.beliefs.history import History, Move
from belote_sim.beliefs.pool import CHOOSING, Pool, at_even_steps, shared_out, total
from belote_sim.beliefs.questioning import Ask, Likelihood
from belote_sim.errors import InputError
from belote_sim.game import chance
from belote_sim.plugins.definition import Strategy
from belote_sim.views.open import OpenView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import world_of_hands

_LEAST_FIT = 0.2  # the strategies' own share of the weight, for a deal that is said to fit them

_DRAWS_A_WORLD, _FEWEST_DRAWS = 6, 2000  # candidates at first
# And at most, if the deal is hard to explain. Few worlds get more each, or they would be biased.
_MOST_A_WORLD, _MOST_FOR_EACH_OF_FEW, _FEW = 50, 250, 200
_MOST_FOR_ANY = 1_000_000  # if none has the declarations that were shown
_EFFECTIVE_A_WORLD, _LEAST_EFFECTIVE = 0.3, 50
_ALL_TRIES = 56  # the ways to choose five cards of eight
_HANDS_A_DRAW = 2  # that are listed for each seat in Contrée
_ALL = range(3)  # the left, partner and the right
_PAIRING, _LISTING, _THINNING, _CARDS, _CALLS = -6, -5, -3, -2, -1  # steps, as `CHOOSING` is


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
        chosen = at_even_steps(pool.weights, count, fraction(stream, CHOOSING))
        hands, view = pool.hands[:, chosen], self.history.view_in(pool.versions[chosen])
        fits = bool(total(pool.cards.exact * pool.calls.exact) >= _LEAST_FIT * total(pool.weights))
        worlds = world_of_hands(view, hands[0], hands[1], 0)
        return LikelyWorlds(worlds, hands, pool.effective, fits, [] if fits else pool.never)

    def _large_enough_pool(self, ask: Ask, count: int, stream: int) -> Pool:
        draws = usual = max(_DRAWS_A_WORLD * count, _FEWEST_DRAWS)
        most = max(_MOST_A_WORLD * count, _MOST_FOR_EACH_OF_FEW * min(count, _FEW))
        while True:
            own_stream = chance.stream_draw(stream, draws)
            pool = self._pool(ask, draws, usual, own_stream)
            shortfall = pool.shortfall(max(_EFFECTIVE_A_WORLD * count, _LEAST_EFFECTIVE))
            if len(pool.versions) and (shortfall <= 1 or draws >= most):
                return pool
            if pool.is_complete or draws > _MOST_FOR_ANY:
                raise InputError("Hardly any deal fits that play and those declarations.")
            draws = max(min(math.ceil(1.5 * shortfall) * draws, most), draws * 3 // 2)

    def _pool(self, ask: Ask, draws: int, usual: int, stream: int) -> Pool:
        history = self.history
        counts, is_complete = shared_out(np.array(history.ways), draws, stream)
        if self.bidders and history.views[0].rules.is_contree and not is_complete:
            lists = [self._listed(ask, other, draws, stream) for other in _ALL]
            pool = pairing.paired(history, lists, draws, chance.stream_draw(stream, _PAIRING))
            return self._with_calls_read(ask, self._with_cards_read(ask, pool, stream), stream)
        drawn = [
            candidates(hidden, counts[version], chance.stream_draw(stream, version))
            for version, hidden in enumerate(history.hidden)
        ]
        pool = self._with_cards_read(ask, Pool.unread(drawn, is_complete), stream)
        if len(pool.versions) > 2 * usual and self.bidders and not is_complete:
            pool = pool.thinned(2 * usual, fraction(stream, _THINNING))
        return self._with_calls_read(ask, pool, stream)

    def _listed(self, ask: Ask, other: int, draws: int, stream: int) -> Pool:
        """Hands for one seat, with its own moves read."""
        stream = chance.stream_draw(chance.stream_draw(stream, _LISTING), other)
        hands = pairing.hands_of(self.history, other, _HANDS_A_DRAW * draws, stream)
        if self.players and not self.players[other].definition.sees_all_cards:
            hands = self._with_cards_read(ask, hands, stream, [other])
        return self._with_calls_read(ask, hands, stream, [other])

    def _with_cards_read(
        self, ask: Ask, pool: Pool, stream: int, others: Sequence[int] = _ALL
    ) -> Pool:
        for other in others if self.players else ():
            if (moves := self.history.cards[other]).all and len(pool.versions):
                player = self.players[other]
                versions, dealt, at = self._distinct(pool, other, player.definition.sees_all_cards)
                own = chance.stream_draw(chance.stream_draw(stream, _CARDS), other)
                found = questioning.of_cards(ask, player, moves, versions, dealt, own)
                pool = pool._replace(cards=_times(pool.cards, found, at))
        return pool

    def _with_calls_read(
        self, ask: Ask, pool: Pool, stream: int, others: Sequence[int] = _ALL
    ) -> Pool:
        for other in others if self.bidders else ():
            if (moves := self.history.calls[other]).all and len(pool.versions):
                versions, dealt, at = self._distinct(pool, other, sees_all_cards=False)
                face_up = word_of(self.history.view_in(versions).face_up)
                bidder, held = self.bidders[other], dealt[self.history.others[other]] & ~face_up
                tries = _ALL_TRIES if pool.is_complete else 2 * len(at) // len(held)
                own = chance.stream_draw(chance.stream_draw(stream, _CALLS), other)
                found = questioning.of_calls(ask, bidder, moves, versions, held, tries, own)
                pool = pool._replace(calls=_times(pool.calls, found, at))
        return pool

    def _distinct(self, pool: Pool, other: int, sees_all_cards: bool) -> tuple[Words, Words, Words]:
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
