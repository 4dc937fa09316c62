"""What the solver looks at to guess how good a card is. Branch-free.

A card's *feature* is a few facts together, and the number of its weight. The last fact is the
card's place. More facts order the cards hardly better, and cost more than they save.
"""

from belote_sim.native.facts import Fact, any_of, together, whether
from belote_sim.native.values import traced
from belote_sim.native.words import count_bits, either
from belote_sim.search.layout import PLACES, suit_at
from belote_sim.search.trick import Trick


def _of_a_lead(trick: Trick, place: int) -> Fact:
    card, suit = 1 << place, suit_at(place)
    partners_reach = trick.reach_of(trick.partner, suit)
    their_reach = trick.reach_of(trick.left, suit) | trick.reach_of(trick.right, suit)
    they_have_trumps = any_of((trick.left | trick.right) & trick.ruffing)
    meets_a_trump = any_of((their_reach | partners_reach) & trick.ruffing)
    partner_can_take_it = whether(partners_reach > their_reach | card)
    holds_the_trick = whether(card > their_reach)
    facts = they_have_trumps, meets_a_trump, partner_can_take_it, holds_the_trick
    return together(*facts, Fact(place, PLACES))


def _of_a_follower(trick: Trick, place: int) -> Fact:
    card = 1 << place
    follows_suit = any_of(trick.own & trick.led)
    is_master = whether(card > (trick.left | trick.right) & suit_at(place))
    we_win_the_trick = whether(card & trick.counting | trick.partners_reach > trick.their_reach)
    return together(follows_suit, is_master, we_win_the_trick, Fact(place, PLACES))


_ANY_TRICK = Trick(*[0] * len(Trick.__match_args__))
_LEADS = _of_a_lead(_ANY_TRICK, 0).size
COUNT = _LEADS + _of_a_follower(_ANY_TRICK, 0).size


@traced
def of_a_lead(trick: Trick, place: int) -> int:
    return _of_a_lead(trick, place).value


@traced
def of_a_follower(trick: Trick, place: int) -> int:
    return _LEADS + _of_a_follower(trick, place).value


@traced
def answers_to(trick: Trick, place: int) -> int:
    """About how many cards the opponents may play to a lead."""
    suit = suit_at(place)
    left, right = (either(trick.reach_of(hand, suit), hand) for hand in (trick.left, trick.right))
    return count_bits(left | right) - any_of(suit & trick.ruffing).value
