"""Players that play as `learned` and `search` do, but for a *sure blunder*: a card in the last five
tricks that another outscores, with open cards, in each of 24 uniform worlds.

So the deals on which one differs from its original are those that have such a card.
"""

from belote_sim import Card, PlayView, player, sample_world, solve_world
from belote_sim.players import learned, search

_WORLDS, _TRICKS = 24, 5


def _outscores(view: PlayView, card: Card, own: Card) -> bool:
    for salt in range(_WORLDS):
        end = solve_world(sample_world(view, salt))
        if end.our_score(card) - end.their_score(card) <= end.our_score(own) - end.their_score(own):
            return False
    return True


def _checked(view: PlayView, own: Card) -> Card:
    if len(view.hand) <= _TRICKS:
        for card in view.legal - own:
            if _outscores(view, card, own):
                return card
    return own


@player(contracts="all")
def checked_learned(view: PlayView) -> Card:
    return _checked(view, learned(view))


@player(contracts="all")
def checked_search(view: PlayView, worlds: int = 256) -> Card:
    return _checked(view, search(view, worlds=worlds))
