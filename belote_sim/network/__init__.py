"""The small network behind `learned`, for strategies that use it and for training it again.

Each *fact* about the position or a card picks one row of a table. A card's rows are added up,
negative sums are cut to zero, and an output row weighs what is left. It is all integers, so every
machine gives the same values.
"""

from belote_sim.network.layout import OUTPUTS, ROWS
from belote_sim.network.ranking import Ranking, rank_cards
from belote_sim.network.rows import Rows, rows_of
from belote_sim.network.weights import PER_POINT, UNITS, load_weights, packed, save_weights

__all__ = [
    "OUTPUTS",
    "PER_POINT",
    "ROWS",
    "UNITS",
    "Ranking",
    "Rows",
    "load_weights",
    "packed",
    "rank_cards",
    "rows_of",
    "save_weights",
]
