"""Draws worlds in proportion to how well they explain the deal so far.

Uniform worlds are weighed by the chance of the bids and of each card, and then drawn by weight.
Replaying a world is the costly part, so after the auction and each trick, one that is lighter than
the average so far goes on only by a fair lottery, and then with that average as its weight.
"""

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs import playing
from belote_sim.beliefs.bidding import chance_of_auction
from belote_sim.game import chance
from belote_sim.game.scoring import TRICKS
from belote_sim.native.kernel import FloatRows, Floats, WordRows
from belote_sim.native.subroutine import subroutine
from belote_sim.native.values import traced
from belote_sim.search.sampler import count_ways, draw_hands, new_ways
from belote_sim.views.open import OpenView, at_first_lead
from belote_sim.views.playing import PlayView
from belote_sim.views.worlds import hidden_from, stream_of, world_of_hands

DRAWS_A_WORLD = 16

_draw = traced(chance.stream_draw)
_AUCTION, _LOTTERIES, _CHOOSING = -1, -2, -3  # steps of a stream that the sampler does not reach


def _fraction(stream: int, step: int) -> float:
    return (_draw(stream, step) + 0.5) / 2**32


def _weight(
    world: OpenView, stream: int, weight: float, by_seat: FloatRows, totals: Floats, drawn: int
) -> float:
    """The weight of the auction times the chance of the cards; 0 if it loses a lottery.

    `totals` has the sum of the weights of the `drawn` worlds so far at the start of each trick.
    """
    playing.forget_cards(by_seat)
    replayed, lotteries = at_first_lead(world), _draw(stream, _LOTTERIES)
    while replayed.played != world.played:
        trick = replayed.trick_number
        if replayed.is_leading:
            so_far = weight * playing.chance_of_cards(by_seat, world.seat)
            totals[trick] += so_far
            average = totals[trick] / drawn
            if so_far < average:
                if _fraction(lotteries, trick) * average > so_far:
                    return 0.0
                weight *= average / so_far
        card = (world.played_in(trick) & replayed.hand).lowest()
        if replayed.seat != world.seat and len(replayed.legal) > 1:
            playing.note_card(by_seat, replayed, card)
        replayed = replayed.after(card)
    return weight * playing.chance_of_cards(by_seat, world.seat)


def _choose(drawn: WordRows, weights: Floats, chosen: WordRows, offset: float) -> None:
    """At even steps along the weights laid end to end, which is steadier than drawing each."""
    total = 0.0
    for weight in weights:
        total += weight
    at, reached = 0, weights[0]
    for index in range(len(chosen)):
        while reached < (index + offset) * total / len(chosen) and at < len(weights) - 1:
            at += 1
            reached += weights[at]
        chosen[index, 0], chosen[index, 1] = drawn[at, 0], drawn[at, 1]


@subroutine("the beliefs")
def _choose_hands(
    view: PlayView,
    salt: int,
    reads_bids: int,
    reads_play: int,
    chosen: WordRows,
    drawn: WordRows,
    weights: Floats,
    by_seat: FloatRows,
    totals: Floats,
) -> int:
    """Fill `chosen` with hands for the left and for partner. The later arrays are work space."""
    hidden, ways, source = hidden_from(view), new_ways(0), stream_of(view, salt)
    count = count_ways(ways, hidden)
    for number in range(len(drawn)):
        stream = _draw(source, number)
        left, partner = draw_hands(ways, count, hidden, stream)
        world = world_of_hands(view, left, partner, stream)
        weight = chance_of_auction(world, _draw(stream, _AUCTION)) if reads_bids else 1.0
        if reads_play:
            weight = _weight(world, stream, weight, by_seat, totals, number + 1)
        drawn[number, 0], drawn[number, 1], weights[number] = left, partner, weight
    _choose(drawn, weights, chosen, _fraction(source, _CHOOSING))
    return 0


def likely_hands(
    view: PlayView, count: int, salt: int, draws: int, bids: bool, play: bool
) -> NDArray[np.uint32]:
    """The hands of the left and of partner in each of the `likely_worlds`."""
    chosen = np.empty((count, 2), np.uint32)
    drawn, weights = np.empty((draws, 2), np.uint32), np.empty(draws)
    by_seat, totals = np.empty((5, playing.KINDS)), np.zeros(TRICKS + 1)
    _choose_hands(view, salt, bids, play, chosen, drawn, weights, by_seat, totals)
    return chosen


def likely_worlds(
    view: PlayView, count: int, salt: int = 0, draws: int = 0, bids: bool = True, play: bool = True
) -> list[OpenView]:
    """`count` worlds that fit what the seat has seen, each as often as it is likely to be true.

    They are chosen among `draws` uniform ones, or 16 for each; a likely one may come several times
    in a row. `bids` and `play` say what to weigh them by. Each salt gives other worlds.
    """
    if count < 1 or draws < 0:
        raise ValueError("likely_worlds needs a count of at least 1, and draws of at least 0.")
    hands = likely_hands(view, count, salt, draws or DRAWS_A_WORLD * count, bids, play)
    source = stream_of(view, salt)
    return [
        world_of_hands(view, int(hands[index, 0]), int(hands[index, 1]), _draw(source, index))
        for index in range(count)
    ]
