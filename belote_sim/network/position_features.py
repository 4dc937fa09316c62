"""*Position features*: all that the network needs of a view, whatever the card. Branch-free.

Making them is a third of the network's work. So the engine makes those of a whole block in SIMD
lanes, and gives a compiled strategy a view that says where its own lies.
"""

from dataclasses import dataclass, replace
from typing import Self

from belote_sim.native.values import inlined, traced
from belote_sim.network import layout
from belote_sim.network.auction_facts import Heard, heard_in
from belote_sim.network.certainties import Outlook, cards_worth_playing, outlook_of
from belote_sim.network.facts import PositionWords, position_of
from belote_sim.network.weights import UNITS
from belote_sim.views.cards import Cards
from belote_sim.views.playing import PlayView

# Where each kind of feature starts.
OUTLOOK = len(PositionWords.__match_args__)
HEARD = OUTLOOK + len(Outlook.__match_args__)
WORTH_PLAYING = HEARD + len(Heard.__match_args__)
POSITION_ROWS = WORTH_PLAYING + 1
WORDS = POSITION_ROWS + layout.POSITION_FACTS
LEGAL, TRICKS_DONE = map(PositionWords.__match_args__.index, ("legal", "tricks_done"))


def features_of(view: PlayView) -> list[int]:
    """Its `PositionWords`, its `Outlook`, what it has `Heard`, the cards worth playing, and where
    in a network's table the rows of the position's facts start."""
    position = position_of(view)
    outlook = outlook_of(view, position)
    offsets = (row * UNITS for row in layout.position_rows(view, position))
    worth_playing = cards_worth_playing(view, position, outlook)
    return [*position, *outlook, *heard_in(view), worth_playing, *offsets]


@dataclass(slots=True, eq=False, repr=False)
class FeaturedView(PlayView):
    """The words of its features are in memory, and stay there until the strategy has answered."""

    _address_low: int
    _address_high: int
    _spacing: int

    def only(self, cards: Cards) -> Self:
        """The features say which cards are worth playing, and so are not those of the new view."""
        return replace(PlayView.only(self, cards), _spacing=0)


@traced
def spacing_of(view: PlayView) -> int:
    """How many words apart those of its features lie; 0 if the view has none."""
    return view._spacing if isinstance(view, FeaturedView) else 0


@traced
def _low(view: PlayView) -> int:
    return view._address_low if isinstance(view, FeaturedView) else 0


@traced
def _high(view: PlayView) -> int:
    return view._address_high if isinstance(view, FeaturedView) else 0


@inlined
def address_of(view: PlayView) -> int:
    """Of the first word of its features."""
    return _high(view) << 32 | _low(view)
