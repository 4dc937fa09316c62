"""Where each fact's rows lie in the table, and which rows a view picks. Branch-free."""

from collections.abc import Iterable
from itertools import accumulate

from belote_sim.game import bits
from belote_sim.game.deal import Deal
from belote_sim.native.facts import Fact
from belote_sim.network import facts
from belote_sim.network.facts import PositionWords
from belote_sim.views.playing import PlayView, play_view

_ANY_VIEW = play_view(Deal())
_ANY_POSITION = facts.position_of(_ANY_VIEW)
_POSITION_SIZES = [fact.size for fact in facts.position_facts(_ANY_VIEW, _ANY_POSITION)]
_CARD_SIZES = [fact.size for fact in facts.card_facts(_ANY_POSITION, bits.CARDS[0])]
_SUIT_SIZE = facts.suit_fact(_ANY_POSITION, bits.SUIT_CARDS[0]).size

*_POSITION_STARTS, _SUIT_START = accumulate(_POSITION_SIZES, initial=0)
*_CARD_STARTS, _END = accumulate(_CARD_SIZES, initial=_SUIT_START + _SUIT_SIZE)
ROWS = _END
"""How many rows the table of weights has: one for each value of each fact."""

POSITION_FACTS, CARD_FACTS = len(_POSITION_SIZES), len(_CARD_SIZES)
SHARED_ROWS = POSITION_FACTS + 4  # with one for each suit
OUTPUTS = facts.kind_of(_ANY_POSITION, 0).size
"""How many output rows there are. The kind of position and card picks one."""

# The *notes* of a view say where in the weights its rows start. A hand has at most eight cards, and
# each legal one has a *slot*. There is a note for each slot and fact of a card, and for each slot's
# output; then come those of the four suits, twice over, and those of the position.
SLOTS = 8
OUTPUT_NOTES = CARD_FACTS * SLOTS
SUIT_NOTES = OUTPUT_NOTES + SLOTS
POSITION_NOTES = SUIT_NOTES + SLOTS
NOTES = POSITION_NOTES + POSITION_FACTS
SHARED_NOTES = [*range(SUIT_NOTES, SUIT_NOTES + 4), *range(POSITION_NOTES, NOTES)]


def _rows(starts: Iterable[int], found: Iterable[Fact]) -> list[int]:
    return [start + fact.value for start, fact in zip(starts, found, strict=True)]


def position_rows(view: PlayView, position: PositionWords) -> list[int]:
    return _rows(_POSITION_STARTS, facts.position_facts(view, position))


def suit_row(position: PositionWords, suit: int) -> int:
    return _SUIT_START + facts.suit_fact(position, suit).value


def card_rows(position: PositionWords, card: int) -> list[int]:
    return _rows(_CARD_STARTS, facts.card_facts(position, card))


def output_row(position: PositionWords, card: int) -> int:
    """Where the output starts that weighs a card's sums. An output is two rows long."""
    return ROWS + 2 * facts.kind_of(position, card).value
