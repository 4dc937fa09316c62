"""The small network behind `learned`, for strategies that use it and for training it again.

Each *fact* about the position or a card picks one row of a table. A card's rows are added up,
negative sums are cut to zero, and an output row weighs what is left. It is all integers, so every
machine gives the same values. A second network, with facts of its own, may take over in the ending.
Contrée may have two more, which are also told the contract and the bids, and so may
no trump and all trump together.
"""

from belote_sim.network.call_layout import load_call_weights
from belote_sim.network.call_values import CALL_UNIT, NOT_MADE, value_calls
from belote_sim.network.certainties import worth_playing
from belote_sim.network.ending_facts import ENDING_CARDS
from belote_sim.network.layout import AUCTION_ROWS, ENDING_OUTPUTS, ENDING_ROWS, OUTPUTS, ROWS
from belote_sim.network.ranking import Ranking, best_card, rank_cards
from belote_sim.network.rows import Rows, rows_of
from belote_sim.network.take_values import value_take
from belote_sim.network.weights import (
    PER_POINT,
    UNITS,
    load_weights,
    packed,
    save_weights,
    unpacked,
    with_contree,
    with_endings,
    with_no_suit,
    without_contree,
)

__all__ = [
    "AUCTION_ROWS",
    "CALL_UNIT",
    "ENDING_CARDS",
    "ENDING_OUTPUTS",
    "ENDING_ROWS",
    "NOT_MADE",
    "OUTPUTS",
    "PER_POINT",
    "ROWS",
    "UNITS",
    "Ranking",
    "Rows",
    "best_card",
    "load_call_weights",
    "load_weights",
    "packed",
    "rank_cards",
    "rows_of",
    "save_weights",
    "unpacked",
    "value_calls",
    "value_take",
    "with_contree",
    "with_endings",
    "with_no_suit",
    "without_contree",
    "worth_playing",
]
