"""The last two tricks, which are quicker to play out in every way than to search."""

from belote_sim.game import bits, scoring
from belote_sim.native.intrinsics import lowest_place
from belote_sim.native.values import Pointer, inlined, traced
from belote_sim.native.words import lowest_bit, one_of_four, where
from belote_sim.search import shortcuts
from belote_sim.search.memory import BEATING, LINES, PER_TRICK, SETTINGS, TRUMPS, TWO_TRICK_LINES
from belote_sim.search.state import FOURTH, LEADER, SECOND, THIRD, TrickHands

# A line has a bit for each turn, which says which of its two cards that seat plays first.
_LEADERS_OTHER, _SECONDS_OTHER = 1 << LEADER, 1 << SECOND
_THIRDS_OTHER, _FOURTHS_OTHER = 1 << THIRD, 1 << FOURTH


@inlined
def leaders_take_the_last_trick(memory: Pointer, hands: TrickHands) -> bool:
    best, taken = lowest_place(hands.leader), True
    for card, is_partners in ((hands.second, False), (hands.third, True), (hands.fourth, False)):
        takes = memory[BEATING + best] & card != 0
        best = lowest_place(card) if takes else best
        taken = is_partners if takes else taken
    return taken


@traced
def _value_of_line(
    line: int,
    settings: int,
    trumps: int,
    leader: int,
    second: int,
    third: int,
    fourth: int,
    per_trick: int,
) -> int:
    """What the leader's team wins in one line. An illegal choice counts as the other one."""
    hands = [leader, second, third, fourth]
    first_trick = best = led = winner = 0
    for turn, hand in enumerate(hands):
        card = where(line >> turn & 1, hand & (hand - 1), lowest_bit(hand))
        if turn == LEADER:
            led, beating = bits.suit_of(card), bits.PACK
        else:
            beating, partner_wins = bits.beating(best, trumps), (winner ^ turn) & 1 == 0
            legal = shortcuts.legal(settings, hand, trumps, led, best, beating, partner_wins)
            card = where(card & legal, card, legal)
        best, winner = where(card & beating, card, best), where(card & beating, turn, winner)
        first_trick = first_trick | card

    last_trick = (leader | second | third | fourth) & ~first_trick
    last_lead = last_trick & one_of_four(winner, hands)
    last_best = bits.highest(last_trick & (trumps | bits.suit_of(last_lead)), trumps)
    wins_first, wins_last = winner & 1 == 0, last_best & (leader | third) != 0
    won = where(wins_first, first_trick, 0) | where(wins_last, last_trick, 0)
    points = bits.points(won, trumps) + where(wins_last, scoring.LAST_TRICK, 0)
    return where(per_trick, where(wins_first, 1, 0) + where(wins_last, 1, 0), points)


def last_two_tricks(memory: Pointer, hands: TrickHands) -> int:
    """What the leader's team wins. All the lines are played at once, in SIMD lanes."""
    settings, trumps, per_trick = memory[SETTINGS], memory[TRUMPS], memory[PER_TRICK]
    leader, second, third, fourth = hands
    for line in range(TWO_TRICK_LINES):
        value = _value_of_line(line, settings, trumps, leader, second, third, fourth, per_trick)
        memory[LINES + line] = value
    # Each seat chooses between two lines, from the fourth hand back to the leader.
    for line in range(_THIRDS_OTHER):
        one, other = LINES + line, LINES + line + _THIRDS_OTHER
        after_one = min(memory[one], memory[one + _FOURTHS_OTHER])
        after_other = min(memory[other], memory[other + _FOURTHS_OTHER])
        memory[one] = max(after_one, after_other)
    one, other = LINES, LINES + _LEADERS_OTHER
    after_one = min(memory[one], memory[one + _SECONDS_OTHER])
    after_other = min(memory[other], memory[other + _SECONDS_OTHER])
    return max(after_one, after_other)
