"""Trains the `learned` player: `python -m training.learned`. It takes one core and one seed.

At each turn of a deal, every legal card is played out on the true cards. The network learns how
much better than the average of them each card did. At first `heuristic` plays the deals and the
play-outs; then the network itself does, so that it improves on its own play.
"""

import sys
import time
from dataclasses import make_dataclass

import numba
import numpy as np

import belote_sim.native.lowering  # noqa: F401
from belote_sim import BidView, Card, PlayView, Suit
from belote_sim.engine.block import ROWS, Lane
from belote_sim.game import chance
from belote_sim.game.deal import BIDDING, PLAYING
from belote_sim.native.linking import Linker
from belote_sim.native.values import Value, traced, words_of
from belote_sim.native.words import where
from belote_sim.notation.rules import parse_rules
from belote_sim.strategy.catalogue import Catalogue
from belote_sim.strategy.plugins import bundled
from belote_sim.views.seats import bid_view, play_view

SEED = 2026
UNITS = 96
DEALS_A_STAGE = 100_000
HEURISTIC_STAGES, STAGES = 10, 34
LEARNING_RATE = 0.06

_STRATEGIES = Catalogue().strategies
_NETWORK = _STRATEGIES["player"]["learned"].py_func.__globals__
position_facts, card_facts = _NETWORK["position_facts"], _NETWORK["card_facts"]
STARTS, SHARED = np.array(_NETWORK["STARTS"]), len(_NETWORK["POSITION_SIZES"])
add = _NETWORK["_add"]
heuristic = _STRATEGIES["player"]["heuristic"]
folk, points = _STRATEGIES["bidder"]["folk"], _STRATEGIES["bidder"]["points"]
RULES = words_of(parse_rules("classic").packed)

# A whole deal as one value, so that compiled code can copy it and play on.
Game = make_dataclass("Game", [(f"_{row}", int) for row in range(ROWS)], bases=(Value,), slots=True)


def _lane(game):
    return Lane.from_flat(words_of(game))


@traced
def new_game(number: int) -> Game:
    lane = Lane(RULES, number & 3)
    lane.shuffle([SEED, 0], chance.MAIN, [number, 0])
    lane.open_bidding()
    return Game(*lane.flat())


@traced
def after_bid(game: Game, suit: Suit) -> Game:
    lane = _lane(game)
    lane.bid(suit._cards)
    lane.deal_the_stock()
    lane.only_if(lane.phase == PLAYING, Lane.open_play)
    return Game(*lane.flat())


@traced
def after_card(game: Game, card: Card) -> Game:
    lane = _lane(game)
    lane.play(card._cards)
    lane.only_if(lane.trick_size == 4, Lane.finish_trick)
    return Game(*lane.flat())


@traced
def phase(game: Game) -> int:
    return _lane(game).phase


@traced
def speaker(game: Game) -> BidView:
    return bid_view(_lane(game), _lane(game).passes >= 4)


@traced
def mover(game: Game) -> PlayView:
    return play_view(_lane(game), _lane(game).trick_size != 0)


@traced
def score(game: Game, seat: int) -> int:
    lane = _lane(game)
    lane.settle()
    return where(seat & 1, lane.score[1], lane.score[0])


def evaluate(view, weights, rows, sums, values):
    """Value each legal card, leaving its rows and sums for the update. Gives the best."""
    sums[:] = 0
    for index, fact in enumerate(position_facts(view)):
        rows[8, index] = STARTS[index] + fact
        add(sums[8], weights[STARTS[index] + fact])
    best, most = view.legal.lowest(), np.float32(-1e9)
    for slot, card in enumerate(view.legal):
        own, output, value = sums[slot], weights[-1], np.float32(0)
        add(own, sums[8])
        for index, fact in enumerate(card_facts(view, card)):
            rows[slot, index] = STARTS[SHARED + index] + fact
            add(own, weights[STARTS[SHARED + index] + fact])
        for unit in range(len(own)):
            value += max(own[unit], np.float32(0)) * output[unit]
        values[slot] = value
        if value > most:
            best, most = card, value
    return best


def choose(view, by_network, weights, rows, sums, values):
    if len(view.legal) == 1:
        return view.legal.lowest()
    return evaluate(view, weights, rows, sums, values) if by_network else heuristic(view)


def descend(weights, squares, row, gradient, rate):
    """Adagrad, with one step size a row."""
    size, target = np.float32(0), weights[row]
    for unit in range(len(target)):
        size += gradient[unit] * gradient[unit]
    squares[row] += size / UNITS
    step = np.float32(rate / np.sqrt(squares[row]))
    for unit in range(len(target)):
        target[unit] -= step * gradient[unit]


def update(weights, squares, rows, sums, errors, gradients, rate):
    gradients[:] = 0
    mean = np.float32(errors.mean())
    for slot in range(len(errors)):
        error = errors[slot] - mean
        own, output, of_card, of_output = sums[slot], weights[-1], gradients[0], gradients[2]
        for unit in range(len(own)):
            of_card[unit] = error * output[unit] * np.float32(own[unit] > 0)
            of_output[unit] += error * max(own[unit], np.float32(0))
        add(gradients[1], of_card)
        for index in range(len(STARTS) - 1 - SHARED):
            descend(weights, squares, rows[slot, index], gradients[0], rate)
    for index in range(SHARED):
        descend(weights, squares, rows[8, index], gradients[1], rate)
    descend(weights, squares, len(weights) - 1, gradients[2], rate)


def train(weights, squares, rows, sums, values, errors, gradients, first, by_network, rate):
    for number in range(first, first + DEALS_A_STAGE):
        game = new_game(number)
        while phase(game) == BIDDING:  # contracts of many strengths
            view = speaker(game)
            bid = points(view, 36 + number // 4 % 13) if number % 5 else folk(view)
            game = after_bid(game, bid)
        while phase(game) == PLAYING:
            view = mover(game)
            count, card = len(view.legal), view.legal.lowest()
            if count > 1:
                for slot, tried in enumerate(view.legal):
                    end = after_card(game, tried)
                    while phase(end) == PLAYING:
                        end = after_card(
                            end, choose(mover(end), by_network, weights, rows, sums, values)
                        )
                    errors[slot] = (score(end, view.left) - score(end, view.seat)) / 100
                card = evaluate(view, weights, rows, sums, values)
                add(errors, values)
                update(weights, squares, rows, sums, errors[:count], gradients, rate)
                if view.random(25) == 0:  # so that it also meets the positions after a slip
                    card = view.pick(view.legal, 1)
            game = after_card(game, card)


def save(weights):
    """As bytes. Scaling a unit's inputs and its output apart leaves the choice of card the same."""
    inputs, output = weights[:-1], weights[-1]
    largest = np.abs(inputs).max(axis=0)
    output = output * largest
    table = np.vstack([inputs / largest, output / np.abs(output).max()])
    np.savez_compressed(
        bundled("strategies") / "learned.npz", weights=np.rint(127 * table).astype(np.int8)
    )


def main():
    draws = np.random.default_rng(SEED)
    weights = draws.normal(0, 0.03, (STARTS[-1] + 1, UNITS)).astype(np.float32)
    weights[-1] = np.where(np.arange(UNITS) % 2, 0.08, -0.08)
    squares = np.full(len(weights), 0.01, np.float32)
    compiled = Linker(
        numba.njit(fastmath=True, error_model="numpy", _nrt=False, forceinline=True)
    ).link(train)
    rows = np.zeros((9, SHARED), np.uint32)
    work = [np.zeros(shape, np.float32) for shape in ((9, UNITS), 8, 8, (3, UNITS))]
    began = time.monotonic()
    for stage in range(STAGES):
        rate = LEARNING_RATE * min(1, 0.1 + 2 * (1 - (stage + 1) / STAGES))
        compiled(
            weights, squares, rows, *work, stage * DEALS_A_STAGE, stage >= HEURISTIC_STAGES, rate
        )
        save(weights)
        print(f"stage {stage + 1} of {STAGES}, {time.monotonic() - began:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
