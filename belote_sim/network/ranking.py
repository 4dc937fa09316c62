"""What the network makes of the legal cards of a view."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from belote_sim.game.scoring import TRICKS
from belote_sim.native.frames import ArrayKind
from belote_sim.native.intrinsics import stack_memory
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import Value, inlined, traced
from belote_sim.native.words import FULL, count_bits, lowest_bit, one_of_four, where
from belote_sim.network.ending_facts import ENDING_CARDS
from belote_sim.network.intrinsics import feature_at, value_slots, write_features
from belote_sim.network.position_features import (
    HEARD,
    LEGAL,
    TRICKS_DONE,
    WORDS,
    WORTH_PLAYING,
    address_of,
    spacing_of,
)
from belote_sim.network.weights import SIZE, SIZE_WITH_CONTREE, SIZE_WITH_ENDINGS, Weights
from belote_sim.views.cards import Card
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of

WeightsArgument = Annotated[Weights, ArrayKind("uint8", (None,), writable=False)]


@dataclass(slots=True, eq=False)
class Ranking(Value):
    """The network's opinion of each legal card."""

    _legal: int
    _trumps: int
    _best: int
    _best_value: int
    _value_0: int
    _value_1: int
    _value_2: int
    _value_3: int
    _value_4: int
    _value_5: int
    _value_6: int
    _value_7: int

    def _value_in(self, slot: int) -> int:
        first = one_of_four(slot, [self._value_0, self._value_1, self._value_2, self._value_3])
        last = one_of_four(slot, [self._value_4, self._value_5, self._value_6, self._value_7])
        return where(slot & 4, last, first)

    @property
    def best(self) -> Card:
        """The card with the highest value. If several tie, it is the weakest of them."""
        return Card(self._best, self._trumps)

    def shortfall(self, card: Card) -> int:
        """How much less a legal card is worth than the best. `PER_POINT` of it is one point."""
        slot = count_bits(self._legal & (word_of(card) - 1))
        return (self._best_value - self._value_in(slot)) & FULL


_new_slots, _new_features = stack_memory(32, 8), stack_memory(32, WORDS)


@traced
def _legal(view: PlayView) -> int:
    return word_of(view.legal)


@traced
def _trumps(view: PlayView) -> int:
    return word_of(view.trumps)


@traced
def _card(card: int, trumps: int) -> Card:
    return Card(card, trumps)


@traced
def _ranking(
    legal: int,
    trumps: int,
    best: int,
    best_value: int,
    value_0: int,
    value_1: int,
    value_2: int,
    value_3: int,
    value_4: int,
    value_5: int,
    value_6: int,
    value_7: int,
) -> Ranking:
    values = value_0, value_1, value_2, value_3, value_4, value_5, value_6, value_7
    return Ranking(legal, trumps, best, best_value, *values)


@inlined
def _ranked(address: int, spacing: int, legal: int, trumps: int, weights: Weights) -> Ranking:
    """`address` and `spacing` say where the position features are."""
    v, cards, left = _new_slots(0), _new_slots(0), legal
    for slot in range(8):
        v[slot], cards[slot] = -(2**31), lowest_bit(left)
        left &= left - 1
    in_hand = TRICKS - feature_at(address, spacing, TRICKS_DONE)
    is_ending = len(weights) > SIZE and in_hand <= ENDING_CARDS
    rungs = feature_at(address, spacing, HEARD) | feature_at(address, spacing, HEARD + 1)
    is_contree = len(weights) == SIZE_WITH_CONTREE and rungs != 0
    value_slots(address, spacing, legal, weights, is_ending, is_contree, v)
    # A key has the value above the slot, which counts down, so that the first slot wins a tie.
    top_key = 0
    for slot in range(8):
        top_key = max(top_key, (v[slot] + 2**31) << 3 | 7 - slot)
    best = 7 - (top_key & 7)
    return _ranking(
        legal, trumps, cards[best], v[best], v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
    )


@subroutine("the network for a block")
def rank_featured_cards(
    address: int, spacing: int, legal: int, trumps: int, weights: WeightsArgument
) -> Ranking:
    return _ranked(address, spacing, legal, trumps, weights)


@subroutine("the network")
def find_features_and_rank_cards(
    view: PlayView, weights: WeightsArgument, feature_with_cards: int
) -> Ranking:
    address = write_features(view, _new_features(0))
    return _ranked(address, 1, feature_at(address, 1, feature_with_cards), _trumps(view), weights)


@inlined
def _check(weights: Weights) -> None:
    size = len(weights)
    if size != SIZE and size != SIZE_WITH_ENDINGS and size != SIZE_WITH_CONTREE:
        raise ValueError("The weights given to the network have the wrong size.")


@inlined
def rank_cards(view: PlayView, weights: Weights) -> Ranking:
    """Value each legal card of a view, from plain or compiled code."""
    _check(weights)
    spacing = spacing_of(view)
    if spacing:
        return rank_featured_cards(address_of(view), spacing, _legal(view), _trumps(view), weights)
    return find_features_and_rank_cards(view, weights, LEGAL)


@inlined
def best_card(view: PlayView, weights: Weights) -> Card:
    """The card that the network values most, of those `worth_playing`. The others take no time."""
    _check(weights)
    cards, spacing = _legal(view), spacing_of(view)
    if spacing:
        cards = feature_at(address_of(view), spacing, WORTH_PLAYING)
        if cards & (cards - 1):
            return rank_featured_cards(
                address_of(view), spacing, cards, _trumps(view), weights
            ).best
    elif cards & (cards - 1):
        return find_features_and_rank_cards(view, weights, WORTH_PLAYING).best
    return _card(cards, _trumps(view))
