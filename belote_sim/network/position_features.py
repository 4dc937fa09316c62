"""*Position features*: all that the network needs of a view, whatever the card. Branch-free.

The engine makes those of a whole block in SIMD lanes, and gives a compiled strategy a view that
says where its own lie. The network leaves its answer in the words that follow them.
"""

from dataclasses import dataclass, replace
from typing import Self

from belote_sim.game.scoring import TRICKS
from belote_sim.native.values import inlined, traced
from belote_sim.native.words import where
from belote_sim.network import layout
from belote_sim.network.auction_facts import Heard, heard_in
from belote_sim.network.certainties import Outlook, cards_worth_playing, outlook_of
from belote_sim.network.ending_facts import ENDING_CARDS
from belote_sim.network.facts import PositionWords, position_of
from belote_sim.network.weights import CONTREE, FACE_UP, NO_SUIT, OF_ENDINGS, UNITS
from belote_sim.views.cards import Cards
from belote_sim.views.playing import PlayView

# Where each kind of feature starts.
OUTLOOK = len(PositionWords.__match_args__)
HEARD = OUTLOOK + len(Outlook.__match_args__)
WORTH_PLAYING = HEARD + len(Heard.__match_args__)
NETWORK = WORTH_PLAYING + 1
POSITION_ROWS = NETWORK + 1
FEATURES = POSITION_ROWS + layout.POSITION_FACTS
LEGAL = PositionWords.__match_args__.index("legal")
# And each part of the answer. The *question*, of two words, tells which weights valued which cards.
QUESTION, BEST, VALUES = FEATURES, FEATURES + 2, FEATURES + 3
WORDS = VALUES + layout.SLOTS

SPACING = 128  # in a block, a view's words lie so far apart, each beside that of the next lane


def features_of(view: PlayView) -> list[int]:
    """Its `PositionWords`, its `Outlook`, what it has `Heard`, the cards worth playing, the network
    that is meant for it, and where in a network's table the rows of the position's facts start."""
    position = position_of(view)
    outlook = outlook_of(view, position)
    offsets = (row * UNITS for row in layout.position_rows(view, position))
    worth_playing = cards_worth_playing(view, position, outlook)
    is_ending = position.tricks_done >= TRICKS - ENDING_CARDS
    pair = where(position.has_no_suit, NO_SUIT, where(view.level, CONTREE, FACE_UP))
    network = pair + where(is_ending, OF_ENDINGS, 0)
    return [*position, *outlook, *heard_in(view), worth_playing, network, *offsets]


@dataclass(slots=True, eq=False, repr=False)
class FeaturedView(PlayView):
    """The words of its features are in a block, and stay there until the strategy has answered."""

    _address_low: int
    _address_high: int
    _lanes: int
    _has_features: int  # a constant, so that LLVM drops the code for the other case

    def only(self, cards: Cards) -> Self:
        """The features say which cards are worth playing, and so are not those of the new view."""
        return replace(PlayView.only(self, cards), _has_features=0)


@traced
def has_features(view: PlayView) -> bool:
    return isinstance(view, FeaturedView) and view._has_features != 0


@traced
def lanes_from(view: PlayView) -> int:
    """How many lanes have features, from its own onwards."""
    return view._lanes if isinstance(view, FeaturedView) else 0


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
