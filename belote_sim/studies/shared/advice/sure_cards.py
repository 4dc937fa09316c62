"""Finds the cards that no other beats with open cards, in any likely world.

To solve every world would take minutes. But a card that can lose does so where its play-outs did
worst, so those worlds are solved first, and most cards are found out in one or two.
"""

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs.candidates import Words
from belote_sim.native.values import words_of
from belote_sim.views.cards import Card
from belote_sim.views.open import OpenView
from belote_sim.views.worlds import solve_world

_MOST_SOLVED = {8: 24, 7: 48}  # of a batch, by the cards in hand
_MOST_SOLVED_LATER = 96


def can_lose(worlds: OpenView, cards: list[Card], margins: Words) -> NDArray[np.bool_]:
    """For each card, whether a world was found in which another scores more. `margins` are those
    of the play-outs, by card and world."""
    beaten = np.zeros(len(cards), bool)
    if len(cards) == 1:
        return beaten
    words = np.array(np.broadcast_arrays(*words_of(worlds)))
    varying = words[(words != words[:, :1]).any(axis=1)]
    suspects = np.argsort(margins - margins.max(axis=0), axis=1, kind="stable")
    most = _MOST_SOLVED.get(len(OpenView(*words[:, 0].tolist()).hand), _MOST_SOLVED_LATER)
    solved: set[bytes] = set()
    for worst in suspects.T.tolist():
        for at, is_beaten in zip(worst, beaten.tolist(), strict=True):
            if is_beaten or (key := varying[:, at].tobytes()) in solved:
                continue
            solved.add(key)
            end = solve_world(OpenView(*words[:, at].tolist()))
            scores = np.array([end.our_score(card) - end.their_score(card) for card in cards])
            beaten |= scores < scores.max()
        if beaten.all() or len(solved) >= most:
            break
    return beaten
