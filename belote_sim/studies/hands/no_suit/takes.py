"""No trump and all trump in round 2 of the face-up auction."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import NO_SUIT
from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.game import chance, denominations
from belote_sim.runs.job import Chunk
from belote_sim.studies.hands.job import HandsJob
from belote_sim.studies.hands.model import experts_weights, takes_chosen
from belote_sim.studies.hands.no_suit.tables import added_up
from belote_sim.studies.shared.advice.takes import Takes, play_takes, round_of


@dataclass
class NoSuitTakesJob(HandsJob):
    """Their gains over the suit or the pass that a model of these `weights` chooses."""

    weights: Numbers = field(default_factory=experts_weights)

    def _tried(self, takes: Takes) -> NDArray[np.bool_]:
        is_tried = takes.suit > NO_SUIT
        if round_of(takes.turn) == 2:
            suits = takes.only(~is_tried)
            is_tried[~is_tried] = takes_chosen(suits, suits.expected_by(self.weights))
        return is_tried

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = table.deals(chance.FRESH, numbers).at_score(*(self.score or (0, 0)))
        plays = play_takes(table, self.duel, deals, self._tried, denominations.NO_SUIT)[4:]
        sums = []
        for played, gain in zip(plays, self._gains(table, self.duel, deals, plays), strict=True):
            takes, otherwise = played.takes, np.zeros(len(deals), np.int64)
            otherwise[takes.index[takes.suit < NO_SUIT]] = gain[takes.suit < NO_SUIT]
            hands, lead = takes.five | takes.face_up, gain - otherwise[takes.index]
            for named in denominations.NO_SUIT:
                own = takes.suit == denominations.index_of(named)
                sums.append(added_up(hands[own], named, lead[None, own], played.made[None, own]))
        return Chunk({"sums": np.reshape(sums, (len(plays), -1, *sums[0].shape))})
