"""A view's *briefing*: all that the network needs of it, whichever card is valued. Branch-free.

Making it is a third of the network's work. So the engine makes those of a whole block in SIMD
lanes, and gives a compiled strategy a view that says where its own lies.
"""

from dataclasses import dataclass

from belote_sim.native.values import inlined, traced
from belote_sim.network import layout
from belote_sim.network.facts import Position, position_of
from belote_sim.network.weights import UNITS
from belote_sim.views.playing import PlayView

POSITION_WORDS = len(Position.__match_args__)
WORDS = POSITION_WORDS + layout.POSITION_FACTS


def briefing_of(view: PlayView) -> list[int]:
    """Its `Position`, and then where in the weights the rows of the position's facts start.

    It holds for the same view with fewer legal cards too.
    """
    position = position_of(view)
    return [*position, *(row * UNITS for row in layout.position_rows(view, position))]


@dataclass(slots=True, eq=False, repr=False)
class BriefedView(PlayView):
    """The words of its briefing are in memory, and stay there until the strategy has answered."""

    _address_low: int
    _address_high: int
    _spacing: int


@traced
def spacing_of(view: PlayView) -> int:
    """How many words apart those of its briefing lie; 0 if the view has none."""
    return view._spacing if isinstance(view, BriefedView) else 0


@traced
def _low(view: PlayView) -> int:
    return view._address_low if isinstance(view, BriefedView) else 0


@traced
def _high(view: PlayView) -> int:
    return view._address_high if isinstance(view, BriefedView) else 0


@inlined
def address_of(view: PlayView) -> int:
    """Of the first word of its briefing."""
    return _high(view) << 32 | _low(view)
