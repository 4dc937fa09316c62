"""The player that calls the exact solver."""

from belote_sim import Card, OpenView, Solution, player, solve_world


def _lead(end: Solution, card: Card) -> int:
    return end.our_points(card) - end.their_points(card)


@player(sees_all_cards=True, contracts="all")
def oracle(view: OpenView) -> Card:
    """See all four hands, and play perfectly against perfect opponents. A bound, not a rival."""
    best = view.legal.lowest()
    if len(view.legal) > 1:
        end = solve_world(view)
        for card in view.legal:
            if _lead(end, card) > _lead(end, best):
                best = card
    return best
