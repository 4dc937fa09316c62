"""Which card the solver tries first. This changes how long it takes, never what it finds.

A card's priority is a sum of weights, one for each of a few features of the position. When a card
refutes a line after another failed to, its weights rise and the other's fall. That is how
`training/ordering.py` learned `ordering.npy`. While solving, only the weights of the particular
cards (the history) go on adapting.
"""

from pathlib import Path

import numpy as np

from belote_sim.game import bits
from belote_sim.native.intrinsics import bit_count, highest_place, lowest_place
from belote_sim.native.values import inlined
from belote_sim.search.memory import (
    BEATING,
    FEATURES,
    POWER,
    SUIT,
    TRAINING,
    TRUMPS,
    WEIGHTS,
    Pointer,
)

_SIZES = (17 * 4 * 8, 8 * 4 * 27, 8 * 4 * 16, 3 * 4 * 8 * 8, 8 * 3 * 32, 8 * 8 * 4, 32 * 17)
(
    _LEAD_CARD,
    _LEAD_SHAPE,
    _LEAD_STAKES,
    _FOLLOW_CARD,
    _FOLLOW_SHAPE,
    _FOLLOW_STAKES,
    HISTORY,  # by place, so it means something only within one deal
    WEIGHT_COUNT,
) = np.cumsum([0, *_SIZES]).tolist()
WEIGHTS_FILE = Path(__file__).with_name("ordering.npy")
LEARNED = np.load(WEIGHTS_FILE).astype(np.int32)

_PER_ANSWER = 100
_HISTORY_STEP = 4
_FIRST = 1 << 24
_BIAS = 1 << 23  # keeps priorities positive
_MAJORS = bits.NINES | bits.JACKS


@inlined
def reach(memory: Pointer, hand: int, led: int) -> int:
    """The power of the strongest card that a hand could put on a trick."""
    trumps = memory[TRUMPS]
    cards = hand & led
    cards = cards if cards else hand & trumps
    majors = cards & trumps & _MAJORS
    return memory[POWER + highest_place((majors if majors else cards) | 1)] * (cards != 0)


@inlined
def _priority(memory: Pointer, left: int, place: int, a: int, b: int, c: int, d: int) -> int:
    features = FEATURES + 4 * (32 * left + place)
    memory[features], memory[features + 1] = a, b
    memory[features + 2], memory[features + 3] = c, d
    total = memory[WEIGHTS + a] + memory[WEIGHTS + b] + memory[WEIGHTS + c] + memory[WEIGHTS + d]
    return (total + _BIAS) << 5 | place


@inlined
def rank_leads(
    memory: Pointer,
    at: int,
    cards: int,
    hands: tuple[int, int, int, int],
    left: int,
    stakes: int,
    hint: int,
) -> None:
    """Write a priority and place for each card from `at` on. `stakes` is 0 to 3: how much of what
    is left the leader needs. `hint` is the place of the lead that worked before, or 32."""
    own, second, partner, fourth = hands
    trumps = memory[TRUMPS]
    balance = min(bit_count((second | fourth) & trumps), 3) * 4 + min(
        bit_count((own | partner) & trumps), 3
    )
    while cards:
        suit = memory[SUIT + lowest_place(cards)] & bits.PACK
        theirs = max(reach(memory, second, suit), reach(memory, fourth, suit))
        partners = reach(memory, partner, suit)
        shape = min(bit_count(own & suit) - 1, 3) * 3 + min(bit_count(second & suit), 2)
        shape = (shape * 3 + min(bit_count(partner & suit), 2)) * 3 + min(
            bit_count(fourth & suit), 2
        )
        setting = (max(theirs, partners) > 8) * 4 + (balance >= 4) * 2
        # A lead that leaves the opponents few answers is cheap to prove.
        answers = bit_count(second & suit or second & trumps or second) + bit_count(
            fourth & suit or fourth & trumps or fourth
        )
        breadth = _PER_ANSWER * (answers - (suit & trumps != 0))
        of_suit, cards = cards & suit, cards & ~suit
        while of_suit:
            place = lowest_place(of_suit)
            of_suit &= of_suit - 1
            power = memory[POWER + place]
            result = 2 * (power > theirs) + (partners > max(theirs, power))
            kind = 2 * result + (power > 8)
            master = memory[BEATING + place] & suit & (second | partner | fourth) == 0
            memory[at] = ((_FIRST * (place == hint) - breadth) << 5) + _priority(
                memory,
                left,
                place,
                _LEAD_CARD + (power * 4 + result) * 8 + setting + master,
                _LEAD_SHAPE + kind * 108 + shape,
                _LEAD_STAKES + (kind * 4 + stakes) * 16 + balance,
                HISTORY + 32 * left + place,
            )
            at += 1


@inlined
def rank_follows(
    memory: Pointer,
    at: int,
    cards: int,
    hands: tuple[int, int, int],
    turn: int,
    led: int,
    powers: tuple[int, int, int],
    left: int,
    stakes: int,
) -> None:
    """As `rank_leads`, for the cards at `turn` 1 to 3. `hands` are this seat's, its partner's and
    the opponents'. `powers` are the best in the trick, and the most that partner and the
    opponents have played or could play to it."""
    own, partner, opponents = hands
    best, partners, theirs = powers
    trumps = memory[TRUMPS]
    while cards:
        place = lowest_place(cards)
        cards &= cards - 1
        suit = memory[SUIT + place] & bits.PACK
        follows, is_trump = suit & led != 0, suit & trumps != 0
        power = memory[POWER + place]
        counted = power * (follows | is_trump)
        wins = max(counted, partners) > theirs
        kind = 4 * wins + 2 * follows + is_trump
        higher = memory[BEATING + place] & suit
        detail = 4 * (counted > best) + 2 * (partners > theirs) + (higher & opponents == 0)
        shape = 4 * min(bit_count(own & suit) - 1, 2) + min(bit_count(opponents & suit), 3)
        shape = (
            8 * shape + 4 * (higher & own != 0) + 2 * (partner & suit != 0) + (own & trumps != 0)
        )
        rank = (power - 1) & 7
        memory[at] = _priority(
            memory,
            left,
            place,
            _FOLLOW_CARD + (((turn - 1) * 4 + (kind & 3)) * 8 + rank) * 8 + detail,
            _FOLLOW_SHAPE + kind * 96 + shape,
            _FOLLOW_STAKES + (kind * 8 + rank) * 4 + stakes,
            HISTORY + 32 * (9 + kind) + place,
        )
        at += 1


@inlined
def next_card(memory: Pointer, first: int, tried: int, count: int) -> int:
    """Bring the most promising untried card to `first + tried`, and give its place."""
    best = memory[first + tried]
    for other in range(first + tried + 1, first + count):
        entry = memory[other]
        memory[other], best = min(entry, best), max(entry, best)
    memory[first + tried] = best
    return best & 31


@inlined
def learn(memory: Pointer, left: int, first: int, tried: int) -> None:
    """The card at `first + tried` refuted the line, and the one at `first` had not."""
    step = 1 << left >> 2
    good = FEATURES + 4 * (32 * left + (memory[first + tried] & 31))
    bad = FEATURES + 4 * (32 * left + (memory[first] & 31))
    for feature in range(4):
        scale = _HISTORY_STEP if feature == 3 else memory[TRAINING]
        memory[WEIGHTS + memory[good + feature]] += step * scale
        memory[WEIGHTS + memory[bad + feature]] -= step * scale
