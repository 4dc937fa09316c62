"""Candidates for the hidden cards, with the likelihoods by which they are weighed.

There is a small chance that the seats only resemble their strategies. That counts for next to
nothing while the deal fits, and takes over when it does not, so every position gets an answer.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from belote_sim.beliefs.candidates import Words, fraction
from belote_sim.beliefs.history import Move
from belote_sim.beliefs.questioning import Chances, Likelihood

# The odds, before anything is seen, that the seats only resemble their strategies: in their play,
# and in their bids too.
_DOUBT_OF_CARDS, _DOUBT_OF_ALL = 0.12, 0.03
PRIORS = np.array([1, _DOUBT_OF_CARDS, _DOUBT_OF_ALL])  # of the `explanations`
_ENOUGH_WEIGHT = 4  # a candidate that fits weighs at most 1, so one that was missed changes little
CHOOSING = -4  # a step of a stream that no number reaches


def total(weights: Chances) -> float:
    """Added in order, since the rounding of `sum` may depend on the processor."""
    return float(weights.cumsum()[-1]) if len(weights) else 0


def certain(count: int) -> Likelihood:
    return Likelihood(np.ones(count), np.ones(count), [])


def at_even_steps(weights: Chances, count: int, offset: float) -> Words:
    """Places chosen along the weights laid end to end, which is steadier than a draw for each."""
    reached = weights.cumsum()
    steps = (np.arange(count) + offset) * (reached[-1] / count)
    return np.minimum(np.searchsorted(reached, steps), len(reached) - 1)


def shared_out(ways: Words, draws: int, stream: int) -> tuple[Words, bool]:
    """How many to draw of each version's ways, and whether that is all of them. It is, if those
    are not many more than `draws`."""
    if ways.sum() <= 2 * draws:
        return ways, True
    ends = ways.cumsum() / ways.sum() * draws + fraction(stream, CHOOSING)
    return np.minimum(np.diff(ends.astype(np.int64), prepend=0), ways), False


class Pool(NamedTuple):
    """With the likelihoods of all the others' cards and of all their calls. If the candidates were
    put together from `lists` of single hands, they share the luck of those."""

    versions: Words
    hands: Words
    cards: Likelihood
    calls: Likelihood
    is_complete: bool
    lists: Sequence[Pool] = ()

    @staticmethod
    def unread(by_version: list[Words], is_complete: bool) -> Pool:
        versions = np.repeat(np.arange(len(by_version)), [each.shape[1] for each in by_version])
        ones = certain(len(versions))
        return Pool(versions, np.hstack(by_version), ones, ones, is_complete)

    @property
    def explanations(self) -> list[Chances]:
        """The likelihoods if the seats are their strategies, if they only bid as those, and if
        they only resemble them."""
        cards, calls = self.cards, self.calls
        return [cards.exact * calls.exact, cards.loose * calls.exact, cards.loose * calls.loose]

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
        own = total(weights) ** 2 / total(weights * weights) if len(weights) else 0
        if not (own and self.lists):
            return own
        return 1 / (1 / own + 1 / min(each.effective for each in self.lists))

    @property
    def never(self) -> list[Move]:
        moves = [*self.calls.never, *self.cards.never]
        if not self.lists:
            return moves
        with_any_hand = {id(move) for each in self.lists for move in each.never}
        return [move for move in moves if id(move) in with_any_hand]

    def shortfall(self, wanted: float) -> float:
        """How many times as large it should be."""
        if self.is_complete:
            return 0
        weight = min(total(each.weights) for each in (self, *self.lists) if not each.is_complete)
        unsettled = 0 if self.never else _ENOUGH_WEIGHT / max(weight, 0.1)
        return max(wanted / max(self.effective, 1), unsettled)

    def thinned(self, count: int, offset: float) -> Pool:
        """A light candidate stays only by a fair lottery, and is then the heavier for it."""
        weights = self.weights
        odds = np.minimum(weights * (count / total(weights)), 1)
        kept = np.flatnonzero(np.diff((odds.cumsum() + offset).astype(np.int64), prepend=0))
        exact, loose = (chances[kept] / odds[kept] for chances in self.cards[:2])
        cards, calls = Likelihood(exact, loose, self.cards.never), certain(len(kept))
        return Pool(self.versions[kept], self.hands[:, kept], cards, calls, is_complete=False)
