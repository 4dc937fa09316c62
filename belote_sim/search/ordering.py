"""Which card the solver tries first. This changes how long it takes, never what it finds.

A card's priority is the weight of its feature. When a card refutes a line after another failed to,
its weight rises and the other's falls. That is how `training/ordering.py` learned `ordering.npy`,
and how the weights go on adapting to the deal that is being solved.

A *move* in memory is a card's priority above its feature, so that the best move is the largest.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from belote_sim.native.intrinsics import highest_place, lowest_place
from belote_sim.native.values import Pointer, inlined
from belote_sim.search import features
from belote_sim.search.layout import PLACE_MASK
from belote_sim.search.memory import LEARNING_RATE, WEIGHTS
from belote_sim.search.trick import Trick

WEIGHTS_FILE = Path(__file__).with_name("ordering.npy")
LEARNED = np.load(WEIGHTS_FILE).astype(np.int32)  # a row for each of `denominations.KINDS`
RATE_WITHIN_A_DEAL = 3  # against 1 in training

# Writes the moves of the seat to play from a place in memory on, and then `END`.
ListMoves = Callable[[Pointer, int, Trick], None]

_COST_OF_AN_ANSWER = 100  # a lead that leaves the opponents few answers is cheap to prove
_FEATURE_BITS = features.COUNT.bit_length()
_FEATURE_MASK = (1 << _FEATURE_BITS) - 1
END = -1  # no move has this feature


@inlined
def list_leads(memory: Pointer, at: int, trick: Trick) -> None:
    cards = trick.leads
    while cards:
        place = lowest_place(cards)
        feature = features.of_a_lead(trick, place)
        cost = _COST_OF_AN_ANSWER * features.answers_to(trick, place)
        memory[at] = memory[WEIGHTS + feature] - cost << _FEATURE_BITS | feature
        cards, at = cards & cards - 1, at + 1
    memory[at] = END


@inlined
def list_follows(memory: Pointer, at: int, trick: Trick) -> None:
    cards = trick.plainly_legal or trick.legal
    if cards & cards - 1:
        cards = trick.follows(cards, highest_place(trick.their_reach | 1))
    if not cards & cards - 1:
        memory[at], memory[at + 1] = lowest_place(cards), END
        return
    while cards:
        feature = features.of_a_follower(trick, lowest_place(cards))
        memory[at] = memory[WEIGHTS + feature] << _FEATURE_BITS | feature
        cards, at = cards & cards - 1, at + 1
    memory[at] = END


@inlined
def next_card(memory: Pointer, at: int) -> int:
    """Bring the most promising of the moves from `at` on to `at`, and give its place."""
    best, other = memory[at], at + 1
    while memory[other] != END:
        move = memory[other]
        memory[other], best = min(move, best), max(move, best)
        other += 1
    memory[at] = best
    return best & PLACE_MASK


@inlined
def learn(memory: Pointer, tricks_left: int, good_move: int, bad_move: int) -> None:
    """One move refuted a line, after the other was tried first and failed to."""
    step = memory[LEARNING_RATE] << tricks_left >> 2
    memory[WEIGHTS + (good_move & _FEATURE_MASK)] += step
    memory[WEIGHTS + (bad_move & _FEATURE_MASK)] -= step
