"""Exact play with all cards known.

The search in `turns` asks "can the leader's team win `need` of the points that are left?", and the
value is found here, by bisection on `need`.

Capots stay out of that search. Only a team that can force every point can force every trick, and
then a second search, which counts tricks, settles it.
"""

from typing import NamedTuple

from belote_sim.game import bits, scoring
from belote_sim.native.intrinsics import bit_count, pointer_to, stack_memory
from belote_sim.native.kernel import kernel
from belote_sim.native.values import Pointer, inlined, traced
from belote_sim.search import bounds, features, ordering
from belote_sim.search.memory import (
    BEATING,
    FORCED,
    PER_TRICK,
    PLACES,
    POINTS,
    POWER,
    ROOT,
    SETTINGS,
    STRONGER,
    SUIT,
    TABLE_MASK,
    TOP_PLAIN_POWER,
    TOP_POWER,
    TRAINING,
    TRUMPS,
    WEIGHTS,
)
from belote_sim.search.state import TrickHands
from belote_sim.search.turns import search

# A result is a byte: the points of the team to play + 1, or a capot at either end.
THEIR_CAPOT, OUR_CAPOT = 0, scoring.DEAL_POINTS + 2
_RESULT_BITS, _RESULT_MASK = 8, 255

MEMORY_SIZE = WEIGHTS + features.WEIGHT_COUNT
_NO_GUESS = -1
_new_memory = stack_memory(32, MEMORY_SIZE)

_points, _beating = traced(bits.points), traced(bits.beating)
_suit_of, _above = traced(bits.suit_of), traced(bits.above)


class TrickState(NamedTuple):
    """All but the hands. The team to play is ours."""

    settings: int  # the packed rules
    trumps: int
    trick: int  # the cards that have been played to it
    our_points: int
    our_tricks: int
    their_tricks: int


@inlined
def _describe_the_cards(memory: Pointer, trumps: int) -> None:
    for power in range(TOP_POWER + 1):
        memory[STRONGER + power] = 0
    for place in range(PLACES):
        card = 1 << place
        top_of_its_suit = TOP_POWER if card & trumps else TOP_PLAIN_POWER
        power = top_of_its_suit - bit_count(_above(card, trumps))
        memory[SUIT + place], memory[BEATING + place] = _suit_of(card), _beating(card, trumps)
        memory[POWER + place] = power
        memory[STRONGER + power - 1] |= card
    for power in range(TOP_POWER - 1, 0, -1):
        memory[STRONGER + power - 1] |= memory[STRONGER + power]


@inlined
def _start_counting(memory: Pointer, table: Pointer, tricks: bool) -> None:
    """Have the search count tricks or else points, and forget all bounds."""
    for place in range(PLACES):
        memory[POINTS + place] = 0 if tricks else _points(1 << place, memory[TRUMPS])
    memory[PER_TRICK] = tricks
    for slot in range(memory[TABLE_MASK] + 1):
        table[slot] = 0


def _leaders_points(
    memory: Pointer, table: Pointer, hands: TrickHands, total: int, guess: int
) -> int:
    """What the leader's team wins. Probes move out from the guess, if there is one."""
    low, high, probes = 0, total, 0
    while low < high:
        need = (low + high + 1) // 2
        if guess != _NO_GUESS and probes < 2:
            need = min(max(guess, low + 1), high)
        elif guess != _NO_GUESS:
            step = 1 << probes - 1
            need = min(need, low + step) if low > guess else max(need, high + 1 - step)
        bound = search(memory, table, hands, total, need)
        low, high = (bound, high) if bound >= need else (low, bound)
        probes += 1
    return low


@inlined
def _can_force_capot(memory: Pointer, table: Pointer, hands: TrickHands, by_leaders: bool) -> bool:
    """Whether the leader's team, or else the other, can win every trick that is left."""
    if not memory[PER_TRICK]:
        _start_counting(memory, table, True)
    tricks_left = bit_count(hands.leader)
    need = tricks_left if by_leaders else 1
    leaders_get_it = search(memory, table, hands, tricks_left, need) >= need
    return leaders_get_it == by_leaders


def solve_in(
    memory: Pointer, table: Pointer, position: TrickState, hands: TrickHands, cards: int
) -> int:
    """`solve_cards`, in a memory whose weights are set."""
    tricks_left, turn = bit_count(hands.leader), bit_count(position.trick)
    we_led = turn & 1 == 0
    memory[SETTINGS], memory[TRUMPS], memory[ROOT] = position.settings, position.trumps, tricks_left
    memory[TABLE_MASK] = (1 << min(2 * tricks_left + 1, bounds.MOST_SLOT_BITS)) - 1
    for earlier_turn in range(4):
        memory[FORCED + earlier_turn] = position.trick & hands[earlier_turn]
    _describe_the_cards(memory, position.trumps)
    _start_counting(memory, table, False)

    in_play = hands.leader | hands.second | hands.third | hands.fourth
    total = _points(in_play, position.trumps) + scoring.LAST_TRICK
    count = max(bit_count(cards), 1)
    results, leaders_points, untried = 0, _NO_GUESS, cards
    for index in range(count):
        memory[FORCED + turn] = untried & -untried
        untried &= untried - 1
        leaders_points = _leaders_points(memory, table, hands, total, guess=leaders_points)
        points = position.our_points + (leaders_points if we_led else total - leaders_points)
        results |= (points + 1) << _RESULT_BITS * index

    # Capots come after all the points, since counting tricks empties the table.
    untried = cards
    for index in range(count):
        memory[FORCED + turn] = untried & -untried
        untried &= untried - 1
        points = (results >> _RESULT_BITS * index & _RESULT_MASK) - 1
        may_be_ours = points == scoring.DEAL_POINTS and position.their_tricks == 0
        may_be_theirs = points == 0 and position.our_tricks == 0
        by_leaders = may_be_ours == we_led
        if (may_be_ours or may_be_theirs) and _can_force_capot(memory, table, hands, by_leaders):
            results += (1 if may_be_ours else -1) << _RESULT_BITS * index
    return results


@kernel("the solver")
def solve_cards(
    settings: int,
    trumps: int,
    leader: int,
    second: int,
    third: int,
    fourth: int,
    trick: int,
    our_points: int,
    our_tricks: int,
    their_tricks: int,
    cards: int,
) -> int:
    """A result byte for each of `cards`, from the lowest bit; or for the position, without cards.

    The four hands are as they were when the trick began, and `trick` has been played from them.
    "Our" team is the one to play.
    """
    memory, learned = _new_memory(0), pointer_to(ordering.LEARNED)
    for index in range(features.WEIGHT_COUNT):
        memory[WEIGHTS + index] = learned[index]
    memory[TRAINING] = 0
    position = TrickState(settings, trumps, trick, our_points, our_tricks, their_tricks)
    hands = TrickHands(leader, second, third, fourth)
    return solve_in(memory, bounds.new_table(0), position, hands, cards)
