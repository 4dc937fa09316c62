"""The sampler and the solver as strategies call them, compiled or not."""

from __future__ import annotations

from dataclasses import dataclass

from belote_sim.game import chance, pack, scoring
from belote_sim.game.contract import Contract
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import Value, traced
from belote_sim.native.words import count_bits, one_of_four, where
from belote_sim.search.sampler import deal_hidden
from belote_sim.search.solver import OUR_CAPOT, THEIR_CAPOT, solve_cards
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView, deal_in, world_with
from belote_sim.views.playing import PlayView, hidden_cards
from belote_sim.views.seats import as_word, ours_first

_OWN_DRAWS = 0x5EED  # sets the sampler's draws apart from those of `view.random`


@dataclass(slots=True, eq=False)
class Solution(Value):
    """How a world ends after each legal card, if all then play perfectly with open cards.

    "Our" team is that of the seat to play.
    """

    _cards: int
    _low: int
    _high: int
    _settings: int
    _seat: int
    _taker: int
    _trumps: int
    _level: int
    _doubling: int
    _our_belote: int
    _their_belote: int
    _our_declared: int
    _their_declared: int

    def _result(self, card: Card) -> int:
        index = count_bits(self._cards & (card._cards - 1))
        return where(index & 4, self._high, self._low) >> 8 * (index & 3) & 255

    def our_points(self, card: Card) -> int:
        """The whole deal's trick points, with the last trick and any capot."""
        return points_of(self._result(card))[0]

    def their_points(self, card: Card) -> int:
        return points_of(self._result(card))[1]

    def _scores(self, card: Card) -> tuple[int, int]:
        def taker_first(ours: int, theirs: int) -> tuple[int, int]:
            return ours_first((self._seat ^ self._taker) & 1, [ours, theirs])

        points = taker_first(*points_of(self._result(card)))
        belotes = taker_first(self._our_belote, self._their_belote)
        declared = taker_first(self._our_declared, self._their_declared)
        contract = Contract(self._taker, self._trumps, self._level, self._doubling)
        sides = map(scoring.Winnings, points, belotes, declared)
        score = scoring.score_contract(PackedRules(self._settings, 0), contract, *sides)
        return taker_first(score.taker, score.defence)

    def our_score(self, card: Card) -> int:
        """What the deal scores, once the contract is made or not."""
        return self._scores(card)[0]

    def their_score(self, card: Card) -> int:
        return self._scores(card)[1]


def points_of(result: int) -> tuple[int, int]:
    """Our trick points and theirs, from one of the solver's result bytes."""
    ours = where(
        result == THEIR_CAPOT, 0, where(result == OUR_CAPOT, scoring.DEAL_POINTS, result - 1)
    )
    return (
        ours + where(result == OUR_CAPOT, scoring.CAPOT_BONUS, 0),
        scoring.DEAL_POINTS - ours + where(result == THEIR_CAPOT, scoring.CAPOT_BONUS, 0),
    )


@traced
def stream_of(view: PlayView, salt: int) -> int:
    """The seat's draws for making up worlds."""
    return chance.stream_draw(chance.stream_draw(view._draw, _OWN_DRAWS), as_word(salt))


hidden_from = traced(hidden_cards)


@traced
def world_of_hands(view: PlayView, left: int, partner: int, stream: int) -> OpenView:
    """The world in which those two seats hold these cards, and the right the other unseen ones."""
    from_own = [view._hand, left, partner, view.unseen._cards & ~(left | partner)]
    hands = [one_of_four((seat - view.seat) & 3, from_own) for seat in range(4)]
    return world_with(view, hands, stream)


def sample_world(view: PlayView, salt: int = 0) -> OpenView:
    """Deal the hidden cards at random, in any of the ways that fit what the seat has seen.

    All those ways are equally likely. Another `salt` gives another world.
    """
    stream = stream_of(view, salt)
    hands = deal_hidden(hidden_from(view), stream)
    return world_of_hands(view, hands.left, hands.partner, stream)


def solved(world: OpenView, cards: int) -> tuple[int, int]:
    """The result bytes of `cards`, or with none, that of the position."""
    owners, leader = [world._dealt_0, world._dealt_1], world.seat - world.trick_size
    in_play = ~world._played | world._trick
    return solve_cards.from_words(
        world._settings,
        world._trumps,
        *(pack.cards_at(owners, (leader + turn) & 3) & in_play for turn in range(4)),
        world._trick,
        world.our_points,
        world.our_tricks,
        world.their_tricks,
        cards,
    )


@traced
def solve_world(world: OpenView) -> Solution:
    """Find how the deal ends after each legal card, if all play perfectly with open cards."""
    deal = deal_in(world)
    return Solution(
        world._legal,
        *solved(world, world._legal),
        world._settings,
        world._seat,
        *deal.contract,
        *ours_first(world.seat & 1, deal.belote_points),
        *ours_first(world.seat & 1, [world._declared_by_ns, world._declared_by_ew]),
    )
