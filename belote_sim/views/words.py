"""The one seam between the public values and the words that the game's rules work on.

A `Suit`, `Card` or `Cards` keeps its words private, so that strategies cannot come to depend on
their layout. The rest of the product gets at them here, and nowhere else. Going the other way needs
no seam: `Card(word, trumps)`, `Cards(word, trumps)` and `Suit(word)`.
"""

import numpy as np
from numpy.typing import NDArray

from belote_sim.game.ladder import Ladder
from belote_sim.native.values import fields_of
from belote_sim.views.auction import LadderView
from belote_sim.views.batch import Batch
from belote_sim.views.bids import Bid, call_of
from belote_sim.views.cards import Card, Cards, Suit
from belote_sim.views.seats import View


def word_of(value: Card | Cards | Suit | Bid) -> int:
    """The set of cards, laid out as in `game.bits`, or a call. A suit is the set of its cards."""
    return call_of(value) if isinstance(value, Bid) else value._cards


def ladder_of(view: LadderView) -> Ladder:
    return view._ladder


def view_of(batch: Batch) -> View:
    """All its decisions as one view, whose words are arrays."""
    return batch._view


def words_in(batch: Batch, chosen: NDArray[np.intp], kind: type[View]) -> NDArray[np.uint32]:
    """Some decisions of a batch, each as a line with the words of a view of this kind."""
    if not issubclass(batch._kind, kind):
        raise TypeError(f"expected a batch of {kind.__name__}s")
    return np.ascontiguousarray(batch._words.T[chosen, : len(fields_of(kind))])
