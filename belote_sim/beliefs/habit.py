"""How people play who do not think long. It is arithmetic alone, for one card or for arrays."""

from typing import NamedTuple


class HabitFacts(NamedTuple):
    """A card among the legal ones. A *winner* would take the lead in the trick."""

    partner_is_winning: bool
    has_a_winner: bool
    is_lowest: bool
    is_highest: bool
    is_lowest_winner: bool
    is_highest_winner: bool


def chance_by_habit(card: HabitFacts) -> float:
    """Go for the trick, mostly with a high card, or throw the lowest; sometimes load partner's."""
    loading = 0.7 * card.is_lowest + 0.3 * card.is_highest
    trying = 0.6 * card.is_highest_winner + 0.2 * card.is_lowest_winner + 0.2 * card.is_lowest
    alone = card.has_a_winner * trying + (1 - card.has_a_winner) * card.is_lowest
    return card.partner_is_winning * loading + (1 - card.partner_is_winning) * alone
