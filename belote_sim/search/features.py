"""What the solver looks at to guess how good a card is. Branch-free.

A *feature* is a few facts together, and has a table with a weight for each of their combinations.
A lead has four features, and so has a card that follows. The last is its *history*, which names the
very card, and so means something only within one deal.
"""

from dataclasses import dataclass
from itertools import accumulate

from belote_sim.native.facts import Fact, any_of, length_of, together, whether
from belote_sim.native.values import Value, traced
from belote_sim.native.words import count_bits, either, where
from belote_sim.search.layout import PLACES, RANKS, suit_at
from belote_sim.search.memory import DEPTHS
from belote_sim.search.trick import Trick

_FOLLOWERS = 3


@dataclass(slots=True, eq=False)
class Features(Value):
    """For each feature of a card, the index of its weight."""

    card: int
    shape: int
    stakes: int
    history: int


def _stakes(trick: Trick) -> Fact:
    """Which quarter of the total the team needs."""
    return Fact(sum(where(4 * trick.need > n * trick.total, 1, 0) for n in (1, 2, 3)), 4)


def _of_a_lead(trick: Trick, place: int) -> list[Fact]:
    card, suit, trumps = 1 << place, suit_at(place), trick.ruffing
    partners_reach = trick.reach_of(trick.partner, suit)
    their_reach = trick.reach_of(trick.left, suit) | trick.reach_of(trick.right, suit)
    holds_the_trick = whether(card > their_reach)
    partner_can_take_it = whether(partners_reach > their_reach | card)
    is_trump = any_of(card & trumps)
    kind = together(holds_the_trick, partner_can_take_it, is_trump)
    their_trumps = (trick.left | trick.right) & trumps
    of_card = together(
        Fact((place & RANKS - 1) + 1 + 8 * is_trump.value, 17),
        holds_the_trick,
        partner_can_take_it,
        any_of((their_reach | partners_reach) & trumps),
        any_of(their_trumps),
        whether(card > (trick.left | trick.partner | trick.right) & suit),
    )
    shape = together(
        kind,
        length_of(trick.own & suit, at_least=1, most=4),
        *(length_of(hand & suit, most=2) for hand in (trick.left, trick.partner, trick.right)),
    )
    at_stake = together(
        kind,
        _stakes(trick),
        length_of(their_trumps, most=3),
        length_of((trick.own | trick.partner) & trumps, most=3),
    )
    history = together(Fact(trick.tricks_left, DEPTHS), Fact(place, PLACES))
    return [of_card, shape, at_stake, history]


def _of_a_follower(trick: Trick, place: int) -> list[Fact]:
    card, suit, opponents = 1 << place, suit_at(place), trick.left | trick.right
    follows_suit, is_trump = any_of(trick.own & trick.led), any_of(card & trick.ruffing)
    reach = card & trick.counting
    we_win_the_trick = whether(reach | trick.partners_reach > trick.their_reach)
    kind = together(we_win_the_trick, follows_suit, is_trump)
    rank = Fact(place & RANKS - 1, RANKS)
    of_card = together(
        Fact(trick.size - 1, _FOLLOWERS),
        follows_suit,
        is_trump,
        rank,
        whether(reach > trick.best),
        whether(trick.partners_reach > trick.their_reach),
        whether(card > opponents & suit),
    )
    shape = together(
        kind,
        length_of(trick.own & suit, at_least=1, most=3),
        length_of(opponents & suit, most=3),
        whether(trick.own & suit ^ card > card),
        any_of(trick.partner & suit),
        any_of(trick.own & trick.ruffing),
    )
    at_stake = together(kind, rank, _stakes(trick))
    history = together(kind, Fact(place, PLACES))
    return [of_card, shape, at_stake, history]


def _lay_out_tables() -> tuple[list[int], list[int], int]:
    """Where the tables of a lead and of a follower start, and where they all end. The histories
    come last, since training clears them after each deal. Any position gives the sizes."""
    any_trick = Trick(*[0] * len(Trick.__match_args__))
    *lead, lead_history = _of_a_lead(any_trick, 0)
    *follower, follower_history = _of_a_follower(any_trick, 0)
    sizes = [table.size for table in (*lead, *follower, lead_history, follower_history)]
    *shared, lead_history_start, follower_history_start, end = accumulate(sizes, initial=0)
    lead_starts = [*shared[: len(lead)], lead_history_start]
    return lead_starts, [*shared[len(lead) :], follower_history_start], end


_LEAD_STARTS, _FOLLOWER_STARTS, WEIGHT_COUNT = _lay_out_tables()
HISTORY = _LEAD_STARTS[-1]


def _in_tables(facts: list[Fact], starts: list[int]) -> Features:
    return Features(*(start + fact.value for start, fact in zip(starts, facts, strict=True)))


@traced
def of_a_lead(trick: Trick, place: int) -> Features:
    return _in_tables(_of_a_lead(trick, place), _LEAD_STARTS)


@traced
def of_a_follower(trick: Trick, place: int) -> Features:
    return _in_tables(_of_a_follower(trick, place), _FOLLOWER_STARTS)


@traced
def answers_to(trick: Trick, place: int) -> int:
    """About how many cards the opponents may play to a lead."""
    suit = suit_at(place)
    left, right = (either(trick.reach_of(hand, suit), hand) for hand in (trick.left, trick.right))
    return count_bits(left | right) - any_of(suit & trick.ruffing).value
