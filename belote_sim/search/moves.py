"""Lists the cards that a seat has to try: the legal ones that no neighbour answers for."""

from belote_sim.game import bits
from belote_sim.native.intrinsics import bit_count, lowest_place
from belote_sim.native.values import Pointer, inlined
from belote_sim.search import neighbours, ordering, shortcuts
from belote_sim.search.memory import BEATING, FORCED, POWER, ROOT, SETTINGS, STRONGER, TRUMPS
from belote_sim.search.state import LEADER, SECOND, Goal, Sides, Threats, Trick, TrickHands


@inlined
def _worth_trying(
    memory: Pointer, cards: int, live: int, tricks_left: int, turn: int, won: int, lost: int
) -> int:
    if tricks_left == memory[ROOT] and memory[FORCED + turn]:
        return memory[FORCED + turn] & bits.PACK
    return neighbours.worth_trying(cards, live, memory[TRUMPS], won, lost)


@inlined
def list_leads(memory: Pointer, at: int, hands: TrickHands, goal: Goal, hint: int) -> int:
    """Write the leader's moves from `at` on, and say how many there are."""
    live = hands.leader | hands.second | hands.third | hands.fourth
    won = neighbours.sure_leads(hands.leader, hands.second, hands.fourth, memory[TRUMPS])
    cards = _worth_trying(memory, hands.leader, live, goal.tricks_left, LEADER, won, 0)
    ordering.rank_leads(memory, at, cards, hands, goal, hint)
    return bit_count(cards)


@inlined
def list_follows(
    memory: Pointer, at: int, turn: int, sides: Sides, trick: Trick, threats: Threats, goal: Goal
) -> int:
    """Write a follower's moves from `at` on, and say how many there are."""
    settings, trumps = memory[SETTINGS], memory[TRUMPS]
    best, beating = 1 << trick.best, memory[BEATING + trick.best]
    partner_has_played = turn != SECOND
    partner_wins = partner_has_played and trick.winner == turn - 2
    legal = shortcuts.legal(settings, sides.own, trumps, trick.led, best, beating, partner_wins)

    # The cards after which the trick is surely won, and surely lost.
    if partner_has_played and threats.partner > threats.opponents:
        won = bits.PACK
    else:
        won = memory[STRONGER + threats.opponents] & (trick.led | trumps)
    partner_may_win = not partner_has_played and threats.partner > memory[POWER + trick.best]
    lost = 0 if partner_wins or partner_may_win else ~beating

    live = (sides.own | sides.partner | sides.opponents) & ~trick.cards | best
    cards = _worth_trying(memory, legal, live, goal.tricks_left, turn, won, lost)
    if cards & (cards - 1):
        ordering.rank_follows(memory, at, cards, turn, sides, trick, threats, goal)
        return bit_count(cards)
    memory[at] = lowest_place(cards)
    return 1
