"""Exact play with all cards known.

The search in `turns` asks "can the leader's team win `need` of the points that are left?", and the
value is found here, by bisection on `need`.

Capots stay out of that search. Only a team that can force every point can force every trick, and
then a second search, which counts cards, settles it.
"""

from typing import NamedTuple

from belote_sim.game import denominations, scoring
from belote_sim.native.intrinsics import bit_count, pointer_to, stack_memory
from belote_sim.native.kernel import kernel
from belote_sim.native.values import Pointer, inlined, traced
from belote_sim.search import bounds, features, layout, ordering
from belote_sim.search.memory import (
    COUNTS_CARDS,
    FORCED,
    HANDS,
    LEARNING_RATE,
    POINTS,
    RISING,
    RUFFING,
    SETTINGS,
    WEIGHTS,
    WORTHLESS,
)
from belote_sim.search.turns import search

# A result is a byte: the points of the team to play + 1, or a capot at either end.
THEIR_CAPOT, OUR_CAPOT = 0, scoring.DEAL_POINTS + 2
_RESULT_BITS, _RESULT_MASK = 8, 255

MEMORY_SIZE = WEIGHTS + features.COUNT
_NO_GUESS = -1
_PROBES_AT_THE_GUESS, _STEP = 2, 4
_new_memory = stack_memory(32, MEMORY_SIZE)

_points, _kind_of = traced(denominations.points), traced(denominations.kind_of)
_ruffing, _ranked_as_trumps = traced(denominations.ruffing), traced(denominations.ranked_as_trumps)


class Root(NamedTuple):
    """The arguments of `solve_cards`, but for the cards to try."""

    settings: int  # the packed rules
    trumps: int
    hands: tuple[int, int, int, int]
    trick: int
    our_points: int
    our_tricks: int
    their_tricks: int


def _laid_out(cards: int, trumps: int) -> int:
    """The same cards in the solver's layout."""
    moved = 0
    while cards:
        moved |= 1 << layout.place_of(cards & -cards, trumps)
        cards &= cards - 1
    return moved


@inlined
def _describe_the_cards(memory: Pointer, root: Root, leader: int) -> int:
    """Put the hands and the contract's facts in memory, and give the cards in play."""
    trumps, (first, second, third, fourth) = root.trumps, root.hands
    for seat in range(2 * 4):
        memory[HANDS + seat] = 0
    ruffing = rising = worthless = in_play = 0
    rest = first | second | third | fourth
    while rest:
        card = rest & -rest
        rest ^= card
        place, points = layout.place_of(card, trumps), _points(card, trumps)
        turn = (card & (second | fourth) != 0) + 2 * (card & (third | fourth) != 0)
        at = HANDS + (leader + turn & 3)
        memory[at] = memory[at + 4] = memory[at] | 1 << place
        memory[POINTS + place] = points
        in_play |= 1 << place
        ruffing |= (card & _ruffing(trumps) != 0) << place
        rising |= (card & _ranked_as_trumps(trumps) != 0) << place
        worthless |= (points == 0) << place
    memory[SETTINGS], memory[WORTHLESS], memory[COUNTS_CARDS] = root.settings, worthless, 0
    memory[RUFFING], memory[RISING] = ruffing, rising
    return in_play


@inlined
def _leaders_points(
    memory: Pointer, table: Pointer, in_play: int, leader: int, total: int, guess: int
) -> int:
    """What the leader's team wins. Probes move out from the guess, if there is one."""
    low, high, probes = 0, total, 0
    while low < high:
        need = (low + high + 1) // 2
        if guess != _NO_GUESS and probes < _PROBES_AT_THE_GUESS:
            need = min(max(guess, low + 1), high)
        elif guess != _NO_GUESS:
            need = min(need, low + _STEP) if low > guess else max(need, high + 1 - _STEP)
        bound = search(memory, table, in_play, leader, total, need)
        low, high = (bound, high) if bound >= need else (low, bound)
        probes += 1
    return low


@inlined
def _can_force_capot(
    memory: Pointer, table: Pointer, in_play: int, leader: int, by_leaders: bool
) -> bool:
    """Whether the leader's team, or else the other, can win every card that is left."""
    total = bit_count(in_play)
    if not memory[COUNTS_CARDS]:
        for place in range(layout.PLACES):
            memory[POINTS + place] = 1
        memory[COUNTS_CARDS], memory[WORTHLESS] = 1, in_play
        bounds.start_afresh(memory, table, in_play)
    need = total if by_leaders else 1
    return (search(memory, table, in_play, leader, total, need) >= need) == by_leaders


@inlined
def solve_in(memory: Pointer, table: Pointer, root: Root, cards: int) -> int:
    """`solve_cards`, in a memory whose weights are set."""
    leader = -bit_count(root.trick) & 3
    we_led = leader & 1 == 0
    in_play = _describe_the_cards(memory, root, leader)
    if not in_play:  # a world that is over has no card to ask about
        return 0
    bounds.start_afresh(memory, table, in_play)
    total = bounds.points_of(table, in_play) + scoring.LAST_TRICK
    count = max(bit_count(cards), 1)
    results, leaders_points, untried = 0, _NO_GUESS, cards
    for index in range(count):
        memory[FORCED] = _laid_out(root.trick | untried & -untried, root.trumps)
        untried &= untried - 1
        leaders_points = _leaders_points(memory, table, in_play, leader, total, leaders_points)
        points = root.our_points + (leaders_points if we_led else total - leaders_points)
        results |= (points + 1) << _RESULT_BITS * index

    # Capots come after all the points, since counting cards empties the table.
    untried = cards
    for index in range(count):
        memory[FORCED] = _laid_out(root.trick | untried & -untried, root.trumps)
        untried &= untried - 1
        points = (results >> _RESULT_BITS * index & _RESULT_MASK) - 1
        may_be_ours = points == scoring.DEAL_POINTS and root.their_tricks == 0
        may_be_theirs = points == 0 and root.our_tricks == 0
        if (may_be_ours or may_be_theirs) and _can_force_capot(
            memory, table, in_play, leader, may_be_ours == we_led
        ):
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
    for index in range(features.COUNT):
        memory[WEIGHTS + index] = learned[_kind_of(trumps) * features.COUNT + index]
    memory[LEARNING_RATE] = ordering.RATE_WITHIN_A_DEAL
    hands = (leader, second, third, fourth)
    root = Root(settings, trumps, hands, trick, our_points, our_tricks, their_tricks)
    return solve_in(memory, bounds.new_table(0), root, cards)
