"""Draws worlds for a strategy, which does not know who the others are, in proportion to how well
they explain the deal so far.

Uniform deals of the hidden cards are weighed by the chance of each card played and of the bids, and
then chosen by weight. Weighing is the costly part, so after each card a deal that has become light
goes on only by a fair lottery, and is then the heavier for it.
"""

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs import calling, playing
from belote_sim.beliefs.bidding import chance_of_auction
from belote_sim.beliefs.candidates import fraction, spread_hands
from belote_sim.game import chance
from belote_sim.native.kernel import FloatRows, Floats, Integers, WordRows
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import traced
from belote_sim.network.call_values import CallValues
from belote_sim.search.sampler import count_ways, draw_hands, new_ways
from belote_sim.views.open import OpenView, at_first_lead, seen_with
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import hidden_from, stream_of, world_of_hands

DRAWS_A_WORLD = 8

_LIGHT = 0.2  # of the weight that a deal chosen by weight has on average
_TRIES, _MOST_TRIES = 3, 24  # at the five cards that a seat bid on
_REMEMBERED, _SCATTER = 1024, 0x1E37_79B9_7F4A_7C15
_draw = traced(chance.stream_draw)
_AUCTIONS, _LOTTERIES, _CHOOSING = -1, -2, -3  # steps of a stream that no deal's number reaches


def _hold_lottery(alive: Integers, weights: Floats, offset: float) -> int:
    """Move the deals that go on to the front of `alive`, and say how many they are."""
    total = squares = 0.0
    for deal in alive:
        total += weights[deal]
        squares += weights[deal] * weights[deal]
    light, tickets, kept = _LIGHT * squares / total, offset, 0
    for deal in alive:
        tickets += min(weights[deal] / light, 1.0)
        wins = tickets >= 1
        alive[kept] = deal
        weights[deal] = max(weights[deal], light) if wins else 0.0
        tickets, kept = tickets - wins, kept + wins
    return kept


def _weigh_by_play(
    world: OpenView,
    hands: WordRows,
    weights: Floats,
    alive: Integers,
    notes: FloatRows,
    remembered: FloatRows,
    stream: int,
) -> None:
    """`world` is any that fits. What is public is the same in all, so it is replayed only once.

    Late in a deal a seat has the same hand in many worlds, so a line of `remembered` keeps the
    chances of a card, after the turn and hand that they are for.
    """
    replayed = at_first_lead(world)
    while replayed.played != world.played:
        card = (world.played_in(replayed.trick_number) & replayed.hand).lowest()
        other, turn = (replayed.seat - world.left) & 3, len(replayed.played)
        if replayed.seat != world.seat:
            for deal in alive:
                hand = int(hands[deal, other])
                line = remembered[hand * _SCATTER >> 32 & _REMEMBERED - 1]
                if line[0] != turn << 32 | hand:
                    line[0] = turn << 32 | hand
                    playing.work_out_chances(line[1:], seen_with(replayed, hand), card)
                weights[deal] *= playing.note_card(notes[deal], other, line[1:])
            alive = alive[: _hold_lottery(alive, weights, fraction(stream, turn))]
        replayed = replayed.after(card)


def _deal_hands(view: PlayView, hands: WordRows, stream: int) -> int:
    """Fill in the eight cards of the left, partner and the right. If there are fewer ways to deal
    them than lines, each way comes once. Gives the number of lines that were filled."""
    hidden, ways = hidden_from(view), new_ways(0)
    count = count_ways(ways, hidden)
    lines = len(hands) if hidden.own_eight else min(len(hands), count)
    if not hidden.own_eight:
        spread_hands(ways, count, hidden, hands[:lines], stream)
    for deal in range(lines):
        left, partner = int(hands[deal, 0]), int(hands[deal, 1])
        if hidden.own_eight:  # then only some of the ways fit the declarations
            left, partner = draw_hands(ways, count, hidden, _draw(stream, deal))
        hands[deal, 0], hands[deal, 1] = left | hidden.left_played, partner | hidden.partner_played
        hands[deal, 2] = hidden.unseen ^ left ^ partner | _played_by_right(view)
    return lines


@traced
def _played_by_right(view: PlayView) -> int:
    return word_of(view.played_by(view.right))


def _choose(hands: WordRows, weights: Floats, chosen: WordRows, offset: float) -> None:
    """At even steps along the weights laid end to end, which is steadier than drawing each."""
    total = 0.0
    for weight in weights:
        total += weight
    at, reached = 0, weights[0]
    for index in range(len(chosen)):
        while reached < (index + offset) * total / len(chosen) and at < len(weights) - 1:
            at += 1
            reached += weights[at]
        chosen[index, 0], chosen[index, 1] = hands[at, 0], hands[at, 1]


@subroutine("the beliefs")
def _choose_hands(
    view: PlayView,
    salt: int,
    reads_bids: int,
    reads_play: int,
    chosen: WordRows,
    hands: WordRows,
    weights: Floats,
    alive: Integers,
    notes: FloatRows,
    remembered: FloatRows,
    values: CallValues,
) -> int:
    """Fill `chosen` with hands for the left and for partner. The later arrays are work space."""
    source, unseen = stream_of(view, salt), hidden_from(view).unseen
    lines = _deal_hands(view, hands, source)
    tries = min(_TRIES * len(hands) // lines, _MOST_TRIES)  # few ways can each be looked at better
    weights, alive = weights[:lines], alive[:lines]
    if reads_play:
        world = world_of_hands(view, hands[0, 0] & unseen, hands[0, 1] & unseen, 0)
        _weigh_by_play(world, hands, weights, alive, notes, remembered, _draw(source, _LOTTERIES))
    for deal in range(lines if reads_bids else 0):
        if weights[deal] and view.level:
            weights[deal] *= calling.weight_of_calls(view, hands[deal], values)
        elif weights[deal]:
            stream = _draw(_draw(source, _AUCTIONS), deal)
            weights[deal] *= chance_of_auction(view, hands[deal], tries, stream)
    _choose(hands, weights, chosen, fraction(source, _CHOOSING))
    for index in range(len(chosen)):
        chosen[index, 0] &= unseen
        chosen[index, 1] &= unseen
    return 0


def likely_hands(
    view: PlayView, count: int, salt: int, draws: int, bids: bool, play: bool
) -> NDArray[np.uint32]:
    """The hands of the left and of partner in each of the `likely_worlds`."""
    chosen, hands = np.empty((count, 2), np.uint32), np.empty((draws, 3), np.uint32)
    weights, alive, notes = np.ones(draws), np.arange(draws), np.ones((draws, playing.NOTES))
    remembered = np.zeros((_REMEMBERED, 1 + playing.KINDS))
    values = calling.new_values()
    _choose_hands(view, salt, bids, play, chosen, hands, weights, alive, notes, remembered, values)
    return chosen


def likely_worlds(
    view: PlayView, count: int, salt: int = 0, draws: int = 0, bids: bool = True, play: bool = True
) -> list[OpenView]:
    """Draw `count` ways in which the hidden cards may lie, each as often as it is likely.

    First `draws` candidates are dealt at random among those that fit what the seat has seen; by
    default, 8 for each world. Each is weighed by how well it explains the `bids` and the `play`,
    and the worlds are then picked by weight. So a likely one may come several times in a row.
    Another `salt` gives other worlds.
    """
    if count < 1 or draws < 0:
        raise ValueError("likely_worlds needs a count of at least 1, and draws of at least 0.")
    hands = likely_hands(view, count, salt, draws or DRAWS_A_WORLD * count, bids, play)
    source = stream_of(view, salt)
    return [
        world_of_hands(view, int(hands[index, 0]), int(hands[index, 1]), _draw(source, index))
        for index in range(count)
    ]
