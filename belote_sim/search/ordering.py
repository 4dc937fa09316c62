"""Which card the solver tries first. This changes how long it takes, never what it finds.

A card's priority is a sum of weights, one for each of its `features`. When a card refutes a line
after another failed to, its weights rise and the other's fall. That is how `training/ordering.py`
learned `ordering.npy`. While solving, only the weights of the history go on adapting.

A *move* in memory is a card's priority above its place, so that the best move is the largest.
"""

from pathlib import Path

import numpy as np

from belote_sim.game import bits
from belote_sim.native.intrinsics import bit_count, highest_place, lowest_place
from belote_sim.native.values import Pointer, inlined
from belote_sim.search import features
from belote_sim.search.features import Features
from belote_sim.search.memory import (
    BEATING,
    FEATURES,
    FEATURES_A_CARD,
    PLACE_BITS,
    PLACE_MASK,
    PLACES,
    POWER,
    SUIT,
    TRAINING,
    TRUMPS,
    WEIGHTS,
)
from belote_sim.search.state import Goal, Sides, Threats, Trick, TrickHands

WEIGHTS_FILE = Path(__file__).with_name("ordering.npy")
LEARNED = np.load(WEIGHTS_FILE).astype(np.int32)

_COST_OF_AN_ANSWER = 100
_HISTORY_FEATURE = FEATURES_A_CARD - 1
_HISTORY_STEP = 4
_BEFORE_ALL_OTHERS = 1 << 24
_BIAS = 1 << 23  # keeps priorities positive
_MAJORS = bits.NINES | bits.JACKS


@inlined
def most_power(memory: Pointer, hand: int, led: int) -> int:
    """The power of the strongest card that a hand could put on a trick."""
    trumps = memory[TRUMPS]
    cards = hand & led or hand & trumps
    strongest = cards & trumps & _MAJORS or cards
    power = memory[POWER + highest_place(strongest | 1)]  # a set with no card has no highest
    return power if cards else 0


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
    return (priority + _BIAS) << PLACE_BITS | place


@inlined
def rank_leads(
    memory: Pointer, at: int, cards: int, hands: TrickHands, goal: Goal, hint: int
) -> None:
    """Write the cards as moves, from `at` on. `hint` is the place of a lead that worked before."""
    own, second, partner, fourth = hands
    trumps = memory[TRUMPS]
    while cards:
        suit = memory[SUIT + lowest_place(cards)] & bits.PACK
        their_power = max(most_power(memory, second, suit), most_power(memory, fourth, suit))
        partners_power = most_power(memory, partner, suit)
        # A lead that leaves the opponents few answers is cheap to prove.
        seconds_answers = bit_count(second & suit or second & trumps or second)
        fourths_answers = bit_count(fourth & suit or fourth & trumps or fourth)
        answers = seconds_answers + fourths_answers - (1 if suit & trumps else 0)
        of_suit, cards = cards & suit, cards & ~suit
        while of_suit:
            place = lowest_place(of_suit)
            of_suit &= of_suit - 1
            of_card = features.of_a_lead(
                place=place,
                power=memory[POWER + place],
                suit=suit,
                higher=memory[BEATING + place] & suit,
                trumps=trumps,
                own=own,
                second=second,
                partner=partner,
                fourth=fourth,
                partners_power=partners_power,
                their_power=their_power,
                stakes=goal.stakes,
                tricks_left=goal.tricks_left,
            )
            bonus = (_BEFORE_ALL_OTHERS if place == hint else 0) - _COST_OF_AN_ANSWER * answers
            memory[at] = (bonus << PLACE_BITS) + _move(memory, goal.tricks_left, place, of_card)
            at += 1


@inlined
def rank_follows(
    memory: Pointer,
    at: int,
    cards: int,
    turn: int,
    sides: Sides,
    trick: Trick,
    threats: Threats,
    goal: Goal,
) -> None:
    """As `rank_leads`, for a seat that follows."""
    trumps, best_power = memory[TRUMPS], memory[POWER + trick.best]
    own_teams_stakes = 3 - goal.stakes if turn & 1 else goal.stakes
    while cards:
        place = lowest_place(cards)
        cards &= cards - 1
        suit = memory[SUIT + place]
        of_card = features.of_a_follower(
            place=place,
            power=memory[POWER + place],
            suit=suit,
            higher=memory[BEATING + place] & suit,
            trumps=trumps,
            own=sides.own,
            partner=sides.partner,
            opponents=sides.opponents,
            led=trick.led,
            best_power=best_power,
            partners_power=threats.partner,
            their_power=threats.opponents,
            stakes=own_teams_stakes,
            turn=turn,
        )
        memory[at] = _move(memory, goal.tricks_left, place, of_card)
        at += 1


@inlined
def next_card(memory: Pointer, first: int, tried: int, count: int) -> int:
    """Bring the most promising untried move to `first + tried`, and give its place."""
    best = memory[first + tried]
    for other in range(first + tried + 1, first + count):
        move = memory[other]
        memory[other], best = min(move, best), max(move, best)
    memory[first + tried] = best
    return best & PLACE_MASK


@inlined
def learn(memory: Pointer, tricks_left: int, first: int, tried: int) -> None:
    """The move at `first + tried` refuted the line. If the one at `first` had not, that teaches."""
    if not tried:
        return
    step = 1 << tricks_left >> 2
    good = FEATURES + FEATURES_A_CARD * (
        PLACES * tricks_left + (memory[first + tried] & PLACE_MASK)
    )
    bad = FEATURES + FEATURES_A_CARD * (PLACES * tricks_left + (memory[first] & PLACE_MASK))
    for feature in range(FEATURES_A_CARD):
        scale = _HISTORY_STEP if feature == _HISTORY_FEATURE else memory[TRAINING]
        memory[WEIGHTS + memory[good + feature]] += step * scale
        memory[WEIGHTS + memory[bad + feature]] -= step * scale
