"""What the handout knows of each turn of the auction."""

import math
from dataclasses import dataclass, field

import numpy as np

from belote_sim.commands.result import table_rows
from belote_sim.game.face_up import TURNS
from belote_sim.plugins import fitted
from belote_sim.stats.estimate import bounded
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.figures import FEWEST_HANDS, HandsFigures, fitted_card
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS

_SHOWN = ("contract", "tops", "seconds", "gain", "gain_high")
_RAREST_FACE_UP = 0.005  # of a turn's hands. The model is not fitted to a rarer rank.


@dataclass
class Turn:
    needed: int
    """The index card's threshold."""
    luck: float | None
    """How far sampling could move it. None if the run found no break-even point."""
    needed_among: dict[str, int]
    """The threshold at each other level of play."""
    face_up_ranks: list[str]
    """Those with which enough hands came to this turn."""
    tables: list[list[int]] | None = None
    """The model's."""
    doubt: float | None = None
    """How far its gain for one hand may be out."""
    no_suit: list[Row] = field(default_factory=list)
    """The kinds of hand with which no trump or all trump surely does better than the model."""


def turns_of(result: HandsFigures) -> list[Turn]:
    turns, card = [], fitted_card(result)
    for number, (name, even) in enumerate(zip(THRESHOLDS, result.thresholds or [], strict=True)):
        figures = bounded(even.count)
        needed_among = {
            level.name: math.ceil(count)
            for level in result.levels or []
            if (count := level.thresholds[number].count.value) is not None
        }
        hands = {
            row.text("face_up"): row.whole("hands")
            for row in table_rows(result, "by_face_up")
            if (row["round"], row["position"]) == (even.round, even.position)
        }
        fewest = max(FEWEST_HANDS, _RAREST_FACE_UP * sum(hands.values()))
        ranks = [rank for rank, count in hands.items() if count >= fewest]
        luck = figures[2] - figures[0] if figures else None
        turns.append(Turn(card[name], luck, needed_among, ranks))
    for row in table_rows(result, "no_suit"):
        if row["pays"]:
            turns[3 + row.whole("position")].no_suit.append(Row({key: row[key] for key in _SHOWN}))
    if model := result.model:
        weights = np.array([row.split() for row in model.weights], np.int64)
        tables = fitted.tables_of(weights).reshape(TURNS, -1, fitted.HOLDINGS).tolist()
        for turn, own, doubt in zip(turns, tables, model.doubts, strict=True):
            turn.tables, turn.doubt = own, doubt
    return turns
