"""The search: can the leader's team win `need` of the points that are left?

There is a function for each seat's turn. Each gives a bound on what the *leader's* team wins: a
lower bound if it is at least `need`, and otherwise an upper bound. So the leader and the third hand
look for a card that reaches `need`, and the second and fourth for one that stays under it.

They also give the *fates* of the trick in the lines that proved the bound, which is what a card
that failed passes on to its `neighbours`.
"""

from belote_sim.game import bits
from belote_sim.native.intrinsics import bit_count
from belote_sim.native.values import Pointer, inlined, spliced
from belote_sim.search import bounds, endings, moves, neighbours, ordering
from belote_sim.search.memory import (
    BEATING,
    MOVES,
    MOVES_A_TRICK,
    MOVES_A_TURN,
    PER_TRICK,
    POINTS,
    POWER,
    ROOT,
    SUIT,
)
from belote_sim.search.neighbours import LOST, WON
from belote_sim.search.state import (
    FOURTH,
    LEADER,
    SECOND,
    THIRD,
    Goal,
    Sides,
    Threats,
    Trick,
    TrickHands,
)


def search(memory: Pointer, table: Pointer, hands: TrickHands, total: int, need: int) -> int:
    """The bound at the start of a trick, when `total` is left to win. `0 < need <= total`."""
    tricks_left = bit_count(hands.leader)
    if tricks_left == 1:
        return total if endings.leaders_take_the_last_trick(memory, hands) else 0

    # Cards may be forced at the root, so what holds there does not hold for the position.
    is_free = tricks_left != memory[ROOT]
    low, high, hint = 0, total, bounds.NO_HINT
    if is_free:
        if tricks_left == 2:
            return endings.last_two_tricks(memory, hands)
        low, high, hint = bounds.known(memory, table, hands, total)
    if low >= need:
        return low
    if high < need:
        return high

    stakes = (4 * need > total) + (2 * need > total) + (4 * need > 3 * total)
    value, hint = _lead(memory, table, hands, Goal(total, need, stakes, tricks_left), hint)
    if is_free:
        low, high = (value, high) if value >= need else (low, value)
        bounds.remember(memory, table, hands, low, high, hint)
    return value


@spliced
def _lead(
    memory: Pointer, table: Pointer, hands: TrickHands, goal: Goal, hint: int
) -> tuple[int, int]:
    """The bound, and the place of the lead to try first another time."""
    first = MOVES + MOVES_A_TRICK * goal.tricks_left
    count = moves.list_leads(memory, first, hands, goal, hint)
    others = hands.second | hands.third | hands.fourth
    best = 0
    for tried in range(count):
        card = ordering.next_card(memory, first, tried, count)
        at_most = neighbours.inherited_bound(memory, first, tried, card, others)
        if at_most < goal.need:
            best = max(best, at_most)
            continue
        worth = memory[PER_TRICK] + memory[POINTS + card]
        trick = Trick(memory[SUIT + card] & bits.PACK, 1 << card, card, LEADER, worth)
        value, fates = _second_hand(memory, table, hands, goal, trick)
        best = max(best, value)
        if best >= goal.need:
            ordering.learn(memory, goal.tricks_left, first, tried)
            hint = card
            break
        neighbours.note_failure(memory, first + tried, value, fates)
    return best, hint


@spliced
def _second_hand(
    memory: Pointer, table: Pointer, hands: TrickHands, goal: Goal, trick: Trick
) -> tuple[int, int]:
    """The bound, and the fates of the trick for the leader's team."""
    leads_power = memory[POWER + trick.best]
    thirds_power = ordering.most_power(memory, hands.third, trick.led)
    fourths_power = ordering.most_power(memory, hands.fourth, trick.led)
    sides = Sides(hands.second, hands.fourth, hands.leader | hands.third)
    threats = Threats(fourths_power, max(leads_power, thirds_power))
    first = MOVES + MOVES_A_TRICK * goal.tricks_left + MOVES_A_TURN * SECOND
    count = moves.list_follows(memory, first, SECOND, sides, trick, threats, goal)
    others = sides.partner | sides.opponents
    best, leaders_fates = goal.total, 0
    for tried in range(count):
        card = ordering.next_card(memory, first, tried, count)
        at_least = goal.total - neighbours.inherited_bound(memory, first, tried, card, others)
        if at_least >= goal.need:
            best = min(best, at_least)
            continue
        after = _with_card(memory, trick, card, SECOND)
        own_power = memory[POWER + card] if after.winner == SECOND else 0
        thirds_threats = Threats(leads_power, max(own_power, fourths_power))
        value, leaders_fates, fates = _third_hand(
            memory, table, hands, goal, after, thirds_threats, own_power
        )
        best = min(best, value)
        if best < goal.need:
            ordering.learn(memory, goal.tricks_left, first, tried)
            break
        neighbours.note_failure(memory, first + tried, goal.total - value, fates)
    return best, leaders_fates


@spliced
def _third_hand(
    memory: Pointer,
    table: Pointer,
    hands: TrickHands,
    goal: Goal,
    trick: Trick,
    threats: Threats,
    seconds_power: int,
) -> tuple[int, int, int]:
    """The bound, and the fates of the trick for the leader's team and for the other."""
    sides = Sides(hands.third, hands.leader, hands.second | hands.fourth)
    first = MOVES + MOVES_A_TRICK * goal.tricks_left + MOVES_A_TURN * THIRD
    count = moves.list_follows(memory, first, THIRD, sides, trick, threats, goal)
    best = fates = their_fates = 0
    for tried in range(count):
        card = ordering.next_card(memory, first, tried, count)
        after = _with_card(memory, trick, card, THIRD)
        our_power = 0 if after.winner == SECOND else memory[POWER + after.best]
        fourths_threats = Threats(seconds_power, our_power)
        value, their_fates, winner = _fourth_hand(
            memory, table, hands, goal, after, fourths_threats
        )
        best = max(best, value)
        fates |= LOST if winner & 1 else WON
        if best >= goal.need:
            ordering.learn(memory, goal.tricks_left, first, tried)
            break
    return best, fates, their_fates


@spliced
def _fourth_hand(
    memory: Pointer, table: Pointer, hands: TrickHands, goal: Goal, trick: Trick, threats: Threats
) -> tuple[int, int, int]:
    """The bound, the fates of the trick for this seat's team, and who won it in the last line."""
    sides = Sides(hands.fourth, hands.second, hands.leader | hands.third)
    first = MOVES + MOVES_A_TRICK * goal.tricks_left + MOVES_A_TURN * FOURTH
    count = moves.list_follows(memory, first, FOURTH, sides, trick, threats, goal)
    best, fates, winner = goal.total, 0, LEADER
    for tried in range(count):
        card = ordering.next_card(memory, first, tried, count)
        whole = _with_card(memory, trick, card, FOURTH)
        winner, rest = whole.winner, goal.total - whole.worth
        fates |= WON if winner & 1 else LOST

        # The winner leads next, so the rest is asked and answered for the winner's team.
        wanted = rest - goal.need + 1 if winner & 1 else goal.need - whole.worth
        if wanted <= 0:
            later = 0
        elif wanted > rest:
            later = rest
        else:
            later = search(memory, table, _hands_after(hands, whole), rest, wanted)

        best = min(best, rest - later if winner & 1 else whole.worth + later)
        if best < goal.need:
            ordering.learn(memory, goal.tricks_left, first, tried)
            break
    return best, fates, winner


@inlined
def _with_card(memory: Pointer, trick: Trick, place: int, turn: int) -> Trick:
    takes = memory[BEATING + trick.best] >> place & 1 != 0
    best, winner = (place, turn) if takes else (trick.best, trick.winner)
    worth = trick.worth + memory[POINTS + place]
    return Trick(trick.led, trick.cards | 1 << place, best, winner, worth)


@inlined
def _hands_after(hands: TrickHands, trick: Trick) -> TrickHands:
    """The hands for the next trick, from its leader on."""
    leader, second = hands.leader & ~trick.cards, hands.second & ~trick.cards
    third, fourth = hands.third & ~trick.cards, hands.fourth & ~trick.cards
    if trick.winner & 1:
        leader, second, third, fourth = second, third, fourth, leader
    if trick.winner & 2:
        leader, second, third, fourth = third, fourth, leader, second
    return TrickHands(leader, second, third, fourth)
