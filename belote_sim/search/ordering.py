"""Which card the solver tries first. This changes how long it takes, never what it finds.

A card's priority is a sum of weights, one for each of its `features`. When a card refutes a line
after another failed to, its weights rise and the other's fall. That is how `training/ordering.py`
learned `ordering.npy`. While solving, only the weights of the history go on adapting.

A *move* in memory is a card's priority above its place, so that the best move is the largest.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from belote_sim.native.intrinsics import bit_count, highest_place, lowest_place
from belote_sim.native.values import Pointer, inlined
from belote_sim.search import features
from belote_sim.search.features import Features
from belote_sim.search.layout import PLACE_BITS, PLACE_MASK, PLACES
from belote_sim.search.memory import FEATURES, FEATURES_A_CARD, TRAINING, WEIGHTS
from belote_sim.search.trick import Trick

WEIGHTS_FILE = Path(__file__).with_name("ordering.npy")
LEARNED = np.load(WEIGHTS_FILE).astype(np.int32)  # a row for each of `denominations.KINDS`

# Writes the moves of the seat to play from a place in memory on, and says how many there are.
ListMoves = Callable[[Pointer, int, Trick], int]

_COST_OF_AN_ANSWER = 100
_HISTORY_FEATURE = FEATURES_A_CARD - 1
_HISTORY_STEP = 4


@inlined
def _move(memory: Pointer, tricks_left: int, place: int, of_card: Features) -> int:
    """The card as a move. Its features are kept, for `learn`."""
    kept = FEATURES + FEATURES_A_CARD * (PLACES * tricks_left + place)
    memory[kept], memory[kept + 1] = of_card.card, of_card.shape
    memory[kept + 2], memory[kept + _HISTORY_FEATURE] = of_card.stakes, of_card.history
    priority = (
        memory[WEIGHTS + of_card.card]
        + memory[WEIGHTS + of_card.shape]
        + memory[WEIGHTS + of_card.stakes]
        + memory[WEIGHTS + of_card.history]
    )
    return priority << PLACE_BITS | place


@inlined
def list_leads(memory: Pointer, first: int, trick: Trick) -> int:
    cards, at = trick.leads, first
    while cards:
        place = lowest_place(cards)
        # A lead that leaves the opponents few answers is cheap to prove.
        cost = _COST_OF_AN_ANSWER * features.answers_to(trick, place) << PLACE_BITS
        memory[at] = (
            _move(memory, trick.tricks_left, place, features.of_a_lead(trick, place)) - cost
        )
        cards, at = cards & cards - 1, at + 1
    return at - first


@inlined
def list_follows(memory: Pointer, first: int, trick: Trick) -> int:
    cards = trick.legal
    if cards & cards - 1:
        cards = trick.follows(cards, highest_place(trick.their_reach | 1))
    count = bit_count(cards)
    if count == 1:
        memory[first] = lowest_place(cards)
        return 1
    while cards:
        place = lowest_place(cards)
        memory[first] = _move(
            memory, trick.tricks_left, place, features.of_a_follower(trick, place)
        )
        cards, first = cards & cards - 1, first + 1
    return count


@inlined
def next_card(memory: Pointer, first: int, tried: int, count: int) -> int:
    """Bring the most promising untried move to `first + tried`, and give its place."""
    best, other = memory[first + tried], first + tried + 1
    while other < first + count:
        move = memory[other]
        memory[other], best = min(move, best), max(move, best)
        other += 1
    memory[first + tried] = best
    return best & PLACE_MASK


def learn(memory: Pointer, tricks_left: int, good_move: int, bad_move: int) -> None:
    """One move refuted a line, after the other was tried first and failed to."""
    step = 1 << tricks_left >> 2
    good = FEATURES + FEATURES_A_CARD * (PLACES * tricks_left + (good_move & PLACE_MASK))
    bad = FEATURES + FEATURES_A_CARD * (PLACES * tricks_left + (bad_move & PLACE_MASK))
    for feature in range(FEATURES_A_CARD):
        scale = _HISTORY_STEP if feature == _HISTORY_FEATURE else memory[TRAINING]
        memory[WEIGHTS + memory[good + feature]] += step * scale
        memory[WEIGHTS + memory[bad + feature]] -= step * scale
