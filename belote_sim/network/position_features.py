"""*Position features*: all that the network needs of a view, whatever the card. Branch-free.

Making them is a third of the network's work. So the engine makes those of a whole block in SIMD
lanes, and gives a compiled strategy a view that says where its own lies.
"""

from dataclasses import dataclass

from belote_sim.native.values import inlined, traced
from belote_sim.network import layout
from belote_sim.network.facts import PositionWords, position_of
from belote_sim.network.weights import UNITS
from belote_sim.views.playing import PlayView

POSITION_WORDS = len(PositionWords.__match_args__)
WORDS = POSITION_WORDS + layout.POSITION_FACTS


def features_of(view: PlayView) -> list[int]:
    """Its `PositionWords`, and then where in the weights the rows of the position's facts start.

    It holds for the same view with fewer legal cards too.
    """
    position = position_of(view)
    return [*position, *(row * UNITS for row in layout.position_rows(view, position))]


@dataclass(slots=True, eq=False, repr=False)
class FeaturedView(PlayView):
    """The words of its features are in memory, and stay there until the strategy has answered."""

    _address_low: int
    _address_high: int
    _spacing: int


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
