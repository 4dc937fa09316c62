"""Where each fact's rows lie in a network's table, and which rows a view picks. Branch-free.

There are two networks, the main one and that of the endings. Both tables start with the rows of the
position's facts. Then come those of the hand's four *parts*, and those of the card being valued.
Contrée has a pair of its own, whose tables have the rows of the auction's facts before all those.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from belote_sim.game import bits
from belote_sim.game.deal import Deal
from belote_sim.native.facts import Fact
from belote_sim.native.words import lowest_bit, one_of_four, where
from belote_sim.network import auction_facts, ending_facts, facts
from belote_sim.network.auction_facts import Heard, heard_in
from belote_sim.network.certainties import Outlook, outlook_of
from belote_sim.network.ending_facts import ENDING_CARDS
from belote_sim.network.facts import PositionWords
from belote_sim.views.playing import PlayView, play_view

SLOTS = 8
PARTS = 4
MEMBERS = 8  # of a group of views, whose facts are worked out together


class SlotFacts(NamedTuple):
    """A hand has at most eight cards, and each legal one has a *slot*, in the order of their bits.
    The last four slots also tell of a part of the hand."""

    of_card: Sequence[Fact]
    kind: Fact
    of_part: Fact


def _nth(cards: int, number: int, most: int) -> int:
    for earlier in range(most - 1):
        cards = cards & (cards - where(number > earlier, 1, 0))
    return lowest_bit(cards)


def _main_facts(position: PositionWords, outlook: Outlook, valued: int, slot: int) -> SlotFacts:
    """The parts are the suits."""
    card, suit = _nth(valued, slot, SLOTS), one_of_four(slot, bits.SUIT_CARDS)
    of_card, kind = facts.card_facts(position, card), facts.kind_of(position, card)
    return SlotFacts(of_card, kind, facts.suit_fact(position, suit))


def _ending_facts(position: PositionWords, outlook: Outlook, valued: int, slot: int) -> SlotFacts:
    """The parts are the cards in hand."""
    card = _nth(where(slot < ENDING_CARDS, valued, position.hand), slot & 3, ENDING_CARDS)
    return SlotFacts(
        ending_facts.card_facts(position, outlook, card),
        ending_facts.kind_of(position, card),
        ending_facts.held_fact(position, outlook, card),
    )


def _rows(starts: Iterable[int], found: Iterable[Fact]) -> list[int]:
    return [start + fact.value for start, fact in zip(starts, found, strict=True)]


_ANY_VIEW = play_view(Deal())
_ANY_POSITION = facts.position_of(_ANY_VIEW)
*_POSITION_STARTS, _PART_START = accumulate(
    (fact.size for fact in facts.position_facts(_ANY_VIEW, _ANY_POSITION)), initial=0
)

_ANY_OUTLOOK = outlook_of(_ANY_VIEW, _ANY_POSITION)
_ANY_AUCTION = auction_facts.card_facts(_ANY_POSITION, _ANY_OUTLOOK, heard_in(_ANY_VIEW), 0)
*_AUCTION_STARTS, _AUCTION_END = accumulate((fact.size for fact in _ANY_AUCTION), initial=0)

FactsOfSlot = Callable[[PositionWords, Outlook, int, int], SlotFacts]


class Layout(NamedTuple):
    facts_of: FactsOfSlot
    card_starts: tuple[int, ...]
    rows: int
    outputs: int

    def slot_rows(
        self, position: PositionWords, outlook: Outlook, valued: int, slot: int
    ) -> list[int]:
        """Those of the card, of its output, which is two rows long, and of the part."""
        of_card, kind, of_part = self.facts_of(position, outlook, valued, slot)
        output = self.rows + 2 * kind.value
        return [*_rows(self.card_starts, of_card), output, _PART_START + of_part.value]


def _layout(facts_of: FactsOfSlot) -> Layout:
    of_card, kind, of_part = facts_of(_ANY_POSITION, _ANY_OUTLOOK, 0, 0)
    *starts, end = accumulate((fact.size for fact in of_card), initial=_PART_START + of_part.size)
    return Layout(facts_of, tuple(starts), end, kind.size)


MAIN, ENDING = _layout(_main_facts), _layout(_ending_facts)
ROWS = MAIN.rows
"""How many rows the table of weights has: one for each value of each fact."""
OUTPUTS = MAIN.outputs
"""How many output rows there are. The kind of position and card picks one."""
ENDING_ROWS = ENDING.rows
"""As `ROWS`, for the network of the endings."""
ENDING_OUTPUTS = ENDING.outputs
"""As `OUTPUTS`, for the network of the endings."""
AUCTION_ROWS = _AUCTION_END
"""How many more rows a network of Contrée has. They come first."""

AUCTION_FACTS = len(_AUCTION_STARTS)
POSITION_FACTS, CARD_FACTS = len(_POSITION_STARTS), len(MAIN.card_starts)
SHARED_ROWS = POSITION_FACTS + PARTS

# The *notes* of a view say where in the weights its rows start. There is a note for each slot and
# each of its `slot_rows`, and then one for each fact of the position. In Contrée, each slot then
# has one for each fact of the auction.
OUTPUT_NOTES = CARD_FACTS * SLOTS
POSITION_NOTES = OUTPUT_NOTES + 2 * SLOTS
PART_NOTES = POSITION_NOTES - PARTS
AUCTION_NOTES = POSITION_NOTES + POSITION_FACTS
NOTES = AUCTION_NOTES + AUCTION_FACTS * SLOTS


def position_rows(view: PlayView, position: PositionWords) -> list[int]:
    return _rows(_POSITION_STARTS, facts.position_facts(view, position))


def auction_rows(
    position: PositionWords, outlook: Outlook, heard: Heard, valued: int, slot: int
) -> list[int]:
    card = _nth(valued, slot, SLOTS)
    return _rows(_AUCTION_STARTS, auction_facts.card_facts(position, outlook, heard, card))
