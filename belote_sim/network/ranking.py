"""What the network makes of the legal cards of a view.

The first lane of a block that asks has the network answer for the later ones too, which is twice as
fast. They find their answers ready if they ask the same question, and else are valued alone.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from belote_sim.game.denominations import names_no_suit
from belote_sim.native.frames import ArrayKind
from belote_sim.native.intrinsics import bit_count, stack_memory
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import Pointer, Value, inlined, traced
from belote_sim.native.words import FULL, count_bits, lowest_bit, one_of_four, where
from belote_sim.network.intrinsics import (
    address_of_array,
    is_writable,
    value_group,
    value_view,
    words_at,
    write_features,
)
from belote_sim.network.layout import MEMBERS, SLOTS
from belote_sim.network.position_features import (
    BEST,
    LEGAL,
    NETWORK,
    QUESTION,
    SPACING,
    VALUES,
    WORDS,
    WORTH_PLAYING,
    address_of,
    has_features,
    lanes_from,
)
from belote_sim.network.weights import (
    SIZE,
    SIZE_WITH_CONTREE,
    SIZE_WITH_ENDINGS,
    SIZE_WITH_NO_SUIT,
    Weights,
    nearest_network,
    start_of,
)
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


_SIGN = 1 << 31
_new_words = stack_memory(32, WORDS)
_new_heads, _new_lanes = stack_memory(64, SLOTS + 1), stack_memory(64, SPACING + MEMBERS)


@traced
def _legal(view: PlayView) -> int:
    return word_of(view.legal)


@traced
def _has_no_suit(view: PlayView) -> bool:
    return names_no_suit(word_of(view.trump_suit))


@traced
def _card(view: PlayView, card: int) -> Card:
    return Card(card, word_of(view.trump_suit))


@traced
def _ranking(
    view: PlayView,
    valued: int,
    value_0: int,
    value_1: int,
    value_2: int,
    value_3: int,
    value_4: int,
    value_5: int,
    value_6: int,
    value_7: int,
) -> Ranking:
    """A lone card is not valued, and the words of an empty slot are left from other views."""
    found = value_0, value_1, value_2, value_3, value_4, value_5, value_6, value_7
    best, top, left, values = lowest_bit(valued), 0, valued, []
    for value in found:
        # With their signs turned over, values compare as words do.
        values.append(where((left != 0) & (valued != lowest_bit(valued)), value ^ _SIGN, 0))
        best, top = (
            where(values[-1] > top, lowest_bit(left), best),
            where(values[-1] > top, values[-1], top),
        )
        left = left & (left - 1)
    return Ranking(valued, word_of(view.trump_suit), best, top, *values)


@inlined
def _answer(view: PlayView, words: Pointer, spacing: int, among: int) -> Ranking:
    first = VALUES * spacing
    return _ranking(
        view,
        words[among * spacing],
        words[first],
        words[first + spacing],
        words[first + 2 * spacing],
        words[first + 3 * spacing],
        words[first + 4 * spacing],
        words[first + 5 * spacing],
        words[first + 6 * spacing],
        words[first + 7 * spacing],
    )


@subroutine("the network")
def rank_alone(view: PlayView, weights: WeightsArgument, among: int) -> Ranking:
    """`among` is the feature that has the cards to value."""
    words = _new_words(0)
    write_features(view, words)
    if bit_count(words[among] & FULL) > 1:
        network = nearest_network(words[NETWORK], len(weights))
        value_view(words, among, network, address_of_array(weights) + start_of(network))
    return _answer(view, words, 1, among)


@inlined
def _question(weights: Weights, among: int) -> int:
    """It is never 0. A part of an array may have the address of the whole."""
    return address_of_array(weights) ^ (len(weights) + among) << 39


@subroutine("the network for a block")
def rank_in_lanes(address: int, lanes: int, weights: WeightsArgument, among: int) -> int:
    """Answer for those of these lanes that are meant for the same network as the first."""
    words, question = words_at(address), _question(weights, among)
    meant = words[NETWORK * SPACING]
    # Those with as many cards go together: a group's vectors are then full, and its loops foreseen.
    last_with, before, queue, waiting = _new_heads(0), _new_lanes(0), _new_lanes(0), 0
    for cards in range(SLOTS + 1):
        last_with[cards] = -1
    for lane in range(lanes):
        if words[NETWORK * SPACING + lane] == meant:
            words[QUESTION * SPACING + lane] = question & FULL
            words[(QUESTION + 1) * SPACING + lane] = question >> 32
            words[BEST * SPACING + lane] = words[among * SPACING + lane]  # if there is no other
            cards = bit_count(words[among * SPACING + lane])
            before[lane], last_with[cards] = last_with[cards], lane
    for cards in range(SLOTS, 1, -1):
        lane = last_with[cards]
        while lane >= 0:
            queue[waiting], lane, waiting = lane, before[lane], waiting + 1
    for index in range(MEMBERS if waiting else 0):
        queue[waiting + index] = queue[waiting - 1]  # copies fill the last group
    network = nearest_network(meant, len(weights))
    start = address_of_array(weights) + start_of(network)
    for first in range(0, waiting, MEMBERS):
        value_group(words, queue, first, among, network, start)
    return 0


@inlined
def _answered_lane(view: PlayView, weights: Weights, among: int) -> Pointer:
    address, question = address_of(view), _question(weights, among)
    words = words_at(address)
    answered = words[(QUESTION + 1) * SPACING] << 32 | words[QUESTION * SPACING]
    # Weights that a strategy can write to may be others by the next call.
    if answered != question or is_writable(weights):
        is_first = answered == 0 and not is_writable(weights)
        rank_in_lanes(address, lanes_from(view) if is_first else 1, weights, among)
    return words


@inlined
def _check(view: PlayView, weights: Weights) -> None:
    size = len(weights)
    if size != SIZE_WITH_NO_SUIT:
        if size != SIZE and size != SIZE_WITH_ENDINGS and size != SIZE_WITH_CONTREE:
            raise ValueError("The weights given to the network have the wrong size.")
        if _has_no_suit(view):
            raise ValueError(
                "These weights know only suits. For no trump and all trump, add networks with "
                "`with_no_suit`, or leave those contracts to another player, such as `learned`."
            )


@inlined
def rank_cards(view: PlayView, weights: Weights) -> Ranking:
    """Value each legal card of a view, from plain or compiled code."""
    _check(view, weights)
    if has_features(view):
        return _answer(view, _answered_lane(view, weights, LEGAL), SPACING, LEGAL)
    return rank_alone(view, weights, LEGAL)


@inlined
def best_card(view: PlayView, weights: Weights) -> Card:
    """The card that the network values most, of those `worth_playing`. The others take no time."""
    _check(view, weights)
    if has_features(view):
        return _card(view, _answered_lane(view, weights, WORTH_PLAYING)[BEST * SPACING])
    cards = _legal(view)
    if cards & (cards - 1):
        return rank_alone(view, weights, WORTH_PLAYING).best
    return _card(view, cards)
