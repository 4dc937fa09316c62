"""The rows that the decisions of a batch pick, for training."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.errors import InputError
from belote_sim.game import bits
from belote_sim.game.scoring import TRICKS
from belote_sim.native.kernel import WordRows, kernel
from belote_sim.network import layout
from belote_sim.network.ending_facts import ENDING_CARDS
from belote_sim.network.intrinsics import note_view
from belote_sim.network.weights import UNITS
from belote_sim.views.batch import Batch
from belote_sim.views.cards import PASS
from belote_sim.views.playing import PlayView
from belote_sim.views.words import words_in

_INDEX_BY_BIT = np.argsort(bits.CARDS).astype(np.uint8)


class Rows(NamedTuple):
    """The rows of weights that some decisions pick. Each array has a line for each decision.

    A decision has eight *slots*, and its legal cards fill the first of them.
    """

    counts: NDArray[np.int64]
    """How many cards are legal."""
    cards: NDArray[np.uint8]
    """By slot: the card's index."""
    shared: NDArray[np.uint32]
    """The rows that all of a decision's cards add."""
    own: NDArray[np.uint32]
    """By fact and slot: the rows that the card alone adds."""
    outputs: NDArray[np.uint32]
    """By slot: the output that weighs the card's sums."""


@kernel("the network's facts")
def _note_views(views: WordRows, notes: WordRows, ending: int) -> int:
    for index in range(len(views)):
        note_view(views[index], notes[index], ending != 0)
    return 0


def rows_of(
    batch: Batch, chosen: NDArray[np.intp], ending: bool = False, with_auction: bool = False
) -> Rows:
    """The rows that a player's decisions pick, for those at the indices `chosen` of the batch.

    With `ending`, they are rows of the network of the endings, and the decisions must be endings.
    `with_auction` is for the networks of Contrée and of no suit, which are told the bids.
    """
    if ending and (batch.trick_number[chosen] <= TRICKS - ENDING_CARDS).any():
        raise InputError(f"An ending has at most {ENDING_CARDS} cards in hand.")
    has_no_suit = batch.trump_suit[chosen] > PASS.index
    if with_auction and not (has_no_suit | (batch.level[chosen] > 0)).all():
        raise InputError("The auction's rows need a contract with a level, or with no suit.")
    if has_no_suit.any() and not with_auction:
        raise InputError("No trump and all trump have networks of their own: say `with_auction`.")
    notes = np.empty((len(chosen), layout.NOTES), np.uint32)
    _note_views(words_in(batch, chosen, PlayView), notes, int(ending))
    notes //= UNITS
    by_bit = batch.legal[chosen][:, _INDEX_BY_BIT]
    counts, cards = by_bit.sum(axis=1), np.zeros((len(chosen), layout.SLOTS), np.uint8)
    cards[np.arange(layout.SLOTS) < counts[:, None]] = _INDEX_BY_BIT[np.flatnonzero(by_bit) % 32]
    own = notes[:, : layout.OUTPUT_NOTES].reshape(len(chosen), layout.CARD_FACTS, layout.SLOTS)
    first_output = layout.ENDING_ROWS if ending else layout.ROWS
    outputs = (notes[:, layout.OUTPUT_NOTES :][:, : layout.SLOTS] - first_output) // 2
    shared = notes[:, layout.PART_NOTES : layout.AUCTION_NOTES]
    if with_auction:
        heard = notes[:, layout.AUCTION_NOTES :].reshape(-1, layout.AUCTION_FACTS, layout.SLOTS)
        shared, own = shared + layout.AUCTION_ROWS, np.hstack([heard, own + layout.AUCTION_ROWS])
    return Rows(counts, cards, shared.copy(), own.copy(), outputs)
