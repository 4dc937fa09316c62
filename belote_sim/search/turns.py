"""The search: can the team to play win `need` of the points that are left?

Each function gives a bound on what that team wins: a lower bound if it is at least `need`, and
otherwise an upper bound.
"""

from collections.abc import Callable

from belote_sim.native.values import Pointer, spliced
from belote_sim.search import bounds, ordering, shortcuts
from belote_sim.search.memory import (
    FORCED,
    HANDS,
    MOVES,
    MOVES_A_TURN,
    POINTS,
    RISING,
    RUFFING,
    SETTINGS,
    WORTHLESS,
)
from belote_sim.search.trick import Trick, new_trick

Turn = Callable[[Pointer, Pointer, Trick, int], int]


def search(memory: Pointer, table: Pointer, cards: int, leader: int, total: int, need: int) -> int:
    """The bound when `leader` is to lead. `0 < need <= total`."""
    at = HANDS + leader
    trick = new_trick(
        memory[SETTINGS],
        memory[RUFFING],
        memory[RISING],
        memory[WORTHLESS],
        memory[FORCED],
        total,
        need,
        memory[at] & cards,
        memory[at + 1] & cards,
        memory[at + 2] & cards,
        memory[at + 3] & cards,
    )
    return _lead(memory, table, trick, leader)


def _turn(list_moves: ordering.ListMoves, leads: bool, next_turn: Turn) -> Turn:
    """One seat's turn. Each of the four is compiled apart, for what is fixed at that turn."""

    @spliced
    def play(memory: Pointer, table: Pointer, trick: Trick, leader: int) -> int:
        first = MOVES + MOVES_A_TURN * (4 * trick.tricks_left + trick.size)
        list_moves(memory, first, trick)
        best, at = 0, first
        while True:
            place = ordering.next_card(memory, at)
            points = memory[POINTS + place]
            after = trick.after_lead(place, points) if leads else trick.after_follow(place, points)
            best = max(best, trick.total - next_turn(memory, table, after, leader))
            if best >= trick.need:
                if at != first:
                    ordering.learn(memory, trick.tricks_left, memory[at], memory[first])
                break
            at += 1
            if memory[at] == ordering.END:
                break
        return best

    return play


@spliced
def _gather(memory: Pointer, table: Pointer, trick: Trick, leader: int) -> int:
    """All four have played. The winner leads next, so the rest is asked for the winner's team."""
    cards, winner = trick.held, (leader + trick.winner) & 3
    is_lost, total = trick.winner & 1, trick.total - trick.worth
    need = total + 1 - trick.need if is_lost else trick.need - trick.worth
    if trick.tricks_left <= 2:
        takes_it = shortcuts.leaders_take_the_last(
            memory[HANDS + winner] & cards,
            memory[HANDS + winner + 1] & cards,
            memory[HANDS + winner + 2] & cards,
            memory[HANDS + winner + 3] & cards,
            trick.ruffing,
        )
        bound = total if takes_it else 0
    else:
        pattern, slot = bounds.pattern_and_slot(memory, table, cards, winner)
        if table[slot] == pattern:
            low, high = bounds.remembered(table, slot, cards, total)
        else:
            low, high = bounds.evident(memory, table, cards, winner, total)
        bound = low if low >= need else high
        if low < need <= high:
            bound = search(memory, table, cards, winner, total, need)
            low, high = (bound, high) if bound >= need else (low, bound)
            bounds.remember(table, slot, pattern, cards, total, low, high)
    return total - bound if is_lost else trick.worth + bound


_fourth_hand = _turn(ordering.list_follows, False, _gather)
_third_hand = _turn(ordering.list_follows, False, _fourth_hand)
_second_hand = _turn(ordering.list_follows, False, _third_hand)
_lead = _turn(ordering.list_leads, True, _second_hand)
