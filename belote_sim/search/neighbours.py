"""Cards that need no search, because a neighbour in the same hand answers for them.

*Neighbours* are cards of one hand and suit with no live card of another hand between them. They
take the same tricks, so any play after one can be copied after the other, and only their points
change places. The higher is worth at most their difference more, and only if this trick is won;
the lower, only if it is lost.
"""

from belote_sim.game import bits
from belote_sim.native.values import Pointer, inlined, traced
from belote_sim.native.words import where
from belote_sim.search.memory import BEATING, FAILURES, PLACE_MASK, POINTS, SUIT

WON, LOST = 1, 2  # what became of the trick, for a card's team; both, if it depends on the line
_FATE_BITS = 2
_NO_BOUND = 255


@traced
def worth_trying(cards: int, live: int, trumps: int, won: int, lost: int) -> int:
    """Of neighbours, keep the highest where the trick is surely `won` after them, the lowest where
    it is surely `lost`, and otherwise one of each value."""
    over, under = bits.touching(cards, live, trumps)
    unsure = bits.without_twins(cards, live, trumps) & ~(won | lost)
    return cards & won & ~under | cards & lost & ~over | unsure


@traced
def sure_leads(own: int, second: int, fourth: int, trumps: int) -> int:
    """The leads that no opponent can beat."""
    sure = own & ~bits.outranked_by(second | fourth, trumps)
    for opponent in (second, fourth):
        sure = where(opponent & trumps, sure & bits.suits_of(opponent), sure)
    return sure


@inlined
def note_failure(memory: Pointer, at: int, bound: int, fates: int) -> None:
    """The card at `at` gives its team at most `bound`, in lines with these fates of the trick."""
    memory[FAILURES + at] = bound << _FATE_BITS | fates


@inlined
def inherited_bound(memory: Pointer, first: int, tried: int, place: int, others: int) -> int:
    """The most that the card at `first + tried` can give, by the failures of those before it.
    `others` are the cards of the other three hands."""
    bound = _NO_BOUND
    for at in range(first, first + tried):
        failed, failure = memory[at] & PLACE_MASK, memory[FAILURES + at]
        cards_between = (memory[BEATING + place] ^ memory[BEATING + failed]) & others
        other_suit = memory[SUIT + place] ^ memory[SUIT + failed]
        more_points = memory[POINTS + place] - memory[POINTS + failed]
        gain_if_won = more_points if failure & WON else 0
        gain_if_lost = -more_points if failure & LOST else 0
        inherited = (failure >> _FATE_BITS) + max(gain_if_won, gain_if_lost)
        bound = min(bound, _NO_BOUND if cards_between | other_suit else inherited)
    note_failure(memory, first + tried, _NO_BOUND, 0)  # it passes nothing on unless it is searched
    return bound
