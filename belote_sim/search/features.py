"""What the solver looks at to guess how good a card is. Branch-free.

A *feature* is a few facts together, and has a table with a weight for each of their combinations.
A lead has four features, and so has a card that follows. The last is its *history*, which names the
very card, and so means something only within one deal.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import ParamSpec

from belote_sim.native.facts import Fact, length_of, together, whether
from belote_sim.native.values import Value, traced
from belote_sim.native.words import where
from belote_sim.search.memory import DEPTHS, PLACES, TOP_PLAIN_POWER, TOP_POWER

P = ParamSpec("P")

_STAKES = 4
_RANKS = 8
_FOLLOWERS = 3


@dataclass(slots=True)
class Features(Value):
    """For each feature of a card, the index of its weight."""

    _card: int
    _shape: int
    _stakes: int
    _history: int

    @property
    def card(self) -> int:
        return self._card

    @property
    def shape(self) -> int:
        return self._shape

    @property
    def stakes(self) -> int:
        return self._stakes

    @property
    def history(self) -> int:
        return self._history


def _larger(first: int, second: int) -> int:
    return where(first > second, first, second)


def _of_a_lead(
    place: int,
    power: int,
    suit: int,
    higher: int,
    trumps: int,
    own: int,
    second: int,
    partner: int,
    fourth: int,
    partners_power: int,
    their_power: int,
    stakes: int,
    tricks_left: int,
) -> list[Fact]:
    """`higher` is the cards of its suit that beat it. The powers are the most that partner and the
    opponents could play to the trick."""
    holds_the_trick = whether(power > their_power)
    partner_can_take_it = whether(partners_power > _larger(their_power, power))
    kind = together(holds_the_trick, partner_can_take_it, whether(power > TOP_PLAIN_POWER))
    meets_a_trump = whether(_larger(their_power, partners_power) > TOP_PLAIN_POWER)
    their_trumps, our_trumps = (second | fourth) & trumps, (own | partner) & trumps
    is_master = whether(higher & (second | partner | fourth) == 0)
    card = together(
        Fact(power, TOP_POWER + 1),
        holds_the_trick,
        partner_can_take_it,
        meets_a_trump,
        whether(their_trumps != 0),
        is_master,
    )
    shape = together(
        kind,
        length_of(own & suit, at_least=1, most=4),
        *(length_of(hand & suit, most=2) for hand in (second, partner, fourth)),
    )
    at_stake = together(
        kind,
        Fact(stakes, _STAKES),
        length_of(their_trumps, most=3),
        length_of(our_trumps, most=3),
    )
    history = together(Fact(tricks_left, DEPTHS), Fact(place, PLACES))
    return [card, shape, at_stake, history]


def _of_a_follower(
    place: int,
    power: int,
    suit: int,
    higher: int,
    trumps: int,
    own: int,
    partner: int,
    opponents: int,
    led: int,
    best_power: int,
    partners_power: int,
    their_power: int,
    stakes: int,
    turn: int,
) -> list[Fact]:
    """As for a lead. The powers of partner and the opponents count what they have played too."""
    follows_suit, is_trump = whether(suit & led != 0), whether(suit & trumps != 0)
    power_in_the_trick = where(suit & (led | trumps), power, 0)
    we_win_the_trick = whether(_larger(power_in_the_trick, partners_power) > their_power)
    kind = together(we_win_the_trick, follows_suit, is_trump)
    rank = Fact((power - 1) & (_RANKS - 1), _RANKS)
    card = together(
        Fact(turn - 1, _FOLLOWERS),
        follows_suit,
        is_trump,
        rank,
        whether(power_in_the_trick > best_power),
        whether(partners_power > their_power),
        whether(higher & opponents == 0),
    )
    shape = together(
        kind,
        length_of(own & suit, at_least=1, most=3),
        length_of(opponents & suit, most=3),
        whether(higher & own != 0),
        whether(partner & suit != 0),
        whether(own & trumps != 0),
    )
    at_stake = together(kind, rank, Fact(stakes, _STAKES))
    history = together(kind, Fact(place, PLACES))
    return [card, shape, at_stake, history]


def _lay_out_tables() -> tuple[list[int], list[int], int]:
    """Where the tables of a lead and of a follower start, and where they all end. The histories
    come last, since training clears them after each deal. Any position gives the sizes."""
    *lead, lead_history = _of_a_lead(*[0] * _of_a_lead.__code__.co_argcount)
    *follower, follower_history = _of_a_follower(*[0] * _of_a_follower.__code__.co_argcount)
    sizes = [table.size for table in (*lead, *follower, lead_history, follower_history)]
    *shared, lead_history_start, follower_history_start, end = accumulate(sizes, initial=0)
    lead_starts = [*shared[: len(lead)], lead_history_start]
    return lead_starts, [*shared[len(lead) :], follower_history_start], end


_LEAD_STARTS, _FOLLOWER_STARTS, WEIGHT_COUNT = _lay_out_tables()
HISTORY = _LEAD_STARTS[-1]


def _traced_with_tables(
    facts_of: Callable[P, list[Fact]], starts: list[int]
) -> Callable[P, Features]:
    """The function that kernels call: it takes the same arguments, and gives the indices."""

    def features(*arguments: P.args, **named: P.kwargs) -> Features:
        facts = facts_of(*arguments, **named)
        return Features(*(start + fact.value for start, fact in zip(starts, facts, strict=True)))

    features.__dict__["__signature__"] = inspect.signature(facts_of)
    function = traced(features)
    function.__annotations__ = facts_of.__annotations__ | {"return": Features}
    return function


of_a_lead = _traced_with_tables(_of_a_lead, _LEAD_STARTS)
of_a_follower = _traced_with_tables(_of_a_follower, _FOLLOWER_STARTS)
