"""What a seat knows, whether it bids or plays.

A view's fields hold nothing that is hidden from its seat, so no method can leak it. Only the
functions that make a view read the whole deal.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from belote_sim.game import chance
from belote_sim.game.auction import PASS
from belote_sim.game.auctions import auction_of
from belote_sim.game.deal import Deal
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import Value
from belote_sim.native.words import FULL, drawn_bit, one_of_four, where
from belote_sim.notation.calls import write_call
from belote_sim.views.cards import Card, Cards

# The names through which a strategy can depend on the state of the match.
MATCH_ATTRIBUTES = frozenset({"our_score", "their_score", "held"})


@dataclass(slots=True, eq=False, repr=False)
class View(Value):
    """What bidders and players both know."""

    _seat: int
    _dealer: int
    _hand: int
    _face_up: int
    _trumps: int
    _passes: int
    _rounds_before: int
    _settings: int
    _target: int
    _our_score: int
    _their_score: int
    _held: int
    _draw: int

    def _cards(self, cards: int) -> Cards:
        return Cards(cards, self._trumps)

    @property
    def hand(self) -> Cards:
        """The cards held now. While bidding face-up: the five, without that card."""
        return self._cards(self._hand)

    @property
    def face_up(self) -> Card:
        """The card that was turned up in the deal, which the taker picks up. Contrée has none."""
        return Card(self._face_up, self._trumps)

    @property
    def seat(self) -> int:
        """This seat: 0 to 3 in the order of play, which is N E S W at a clockwise table."""
        return self._seat

    @property
    def partner(self) -> int:
        """The partner's seat."""
        return self._seat ^ 2

    @property
    def left(self) -> int:
        """The opponent who speaks and plays next."""
        return (self._seat + 1) & 3

    @property
    def right(self) -> int:
        """The opponent who speaks and plays just before this seat."""
        return (self._seat + 3) & 3

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._dealer

    @property
    def position(self) -> int:
        """1 for the forehand, to 4 for the dealer."""
        # Not by a mask: knowing the range, LLVM would make a test of each position into a switch
        # with an unreachable default, which it cannot vectorise.
        return where(self._seat > self._dealer, 0, 4) + self._seat - self._dealer

    @property
    def round(self) -> int:
        """The round of bidding, from 1. In play: that of a face-up take, and else 1."""
        return self._rounds_before + 1

    @property
    def passes(self) -> int:
        """How many passes there have been; in Contrée, since the last other call."""
        return self._passes

    @property
    def calls(self) -> list[str]:
        """The auction so far, from the forehand, as a record spells it. Not for compiled code."""
        return [write_call(call, auction_of(self.rules)) for call in self._calls()]

    def _calls(self) -> list[int]:
        return [PASS] * self._passes

    @property
    def rules(self) -> PackedRules:
        """The rules of this table."""
        return PackedRules(self._settings, self._target)

    @property
    def our_score(self) -> int:
        """The team's match score before this deal; 0 outside a match."""
        return self._our_score

    @property
    def their_score(self) -> int:
        """The opponents' match score before this deal."""
        return self._their_score

    @property
    def held(self) -> int:
        """The held points that the winner of this deal collects; 0 outside a match."""
        return self._held

    def random(self, limit: int, salt: int = 0) -> int:
        """A random number from 0 to `limit - 1`. Within one turn, the same `salt` gives the same
        number, so give each draw a salt of its own."""
        return chance.below(chance.stream_draw(self._draw, as_word(salt)), as_word(limit))

    def pick(self, cards: Cards, salt: int = 0) -> Card:
        """One of `cards`, each as likely as the others, from the draw that `random` uses."""
        chosen = drawn_bit(cards._cards, chance.stream_draw(self._draw, as_word(salt)))
        return Card(chosen, cards._trumps | self._trumps)


def as_word(number: int) -> int:
    """A strategy's number as compiled code takes it. An item of a NumPy array would overflow."""
    if isinstance(number, np.ndarray):  # for a batch
        return number.astype(np.int64, casting="same_kind") & FULL
    return (int(number) if isinstance(number, np.integer | np.bool_) else number) & FULL


def ours_first(is_ew: int, pair: list[int]) -> tuple[int, int]:
    """A pair for N-S and E-W as one for a seat's team and the other, or the reverse."""
    return where(is_ew, pair[1], pair[0]), where(is_ew, pair[0], pair[1])


def common_words(deal: Deal, hand: int, rounds_before: int, step: int) -> list[int]:
    return [
        deal.turn,
        deal.dealer,
        hand,
        deal.face_up,
        deal.trumps,
        deal.passes,
        rounds_before,
        *deal.packed_rules,
        *ours_first(deal.turn & 1, deal.match_score),
        deal.match_held,
        chance.stream_draw(one_of_four(deal.turn, deal.streams), step),
    ]
