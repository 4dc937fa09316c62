"""No trump and all trump in round 2 of the face-up auction."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.contracts import PASS_INDEX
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
    """Their gains over three rivals: a pass, and the suit or pass that each of two models chooses.
    A small run's own `weights` may choose badly, so `expert`'s are the second."""

    weights: Numbers = field(default_factory=experts_weights)

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        by_rival: dict[int, NDArray[np.bool_]] = {}  # for each turn, which takes are each rival's

        def tried(takes: Takes) -> NDArray[np.bool_]:
            is_a_suit, chosen = takes.suit < PASS_INDEX, np.zeros((3, len(takes.suit)), bool)
            if round_of(takes.turn) == 2:
                suits = takes.only(is_a_suit)
                for own, weights in zip(chosen[1:], (self.weights, experts_weights()), strict=True):
                    own[is_a_suit] = takes_chosen(suits, suits.expected_by(weights))
            is_tried = np.asarray(~is_a_suit | chosen.any(axis=0))
            by_rival[takes.turn] = chosen[:, is_tried]
            return is_tried

        deals = table.deals(chance.FRESH, numbers).at_score(*(self.score or (0, 0)))
        plays = play_takes(table, self.duel, deals, tried, denominations.NO_SUIT)[4:]
        sums = []
        for played, gain in zip(plays, self._gains(table, self.duel, deals, plays), strict=True):
            takes, otherwise = played.takes, np.zeros((3, len(deals)), np.int64)
            for of_rival, chosen in zip(otherwise, by_rival[takes.turn], strict=True):
                of_rival[takes.index[chosen]] = gain[chosen]
            hands, leads = takes.five | takes.face_up, gain - otherwise[:, takes.index]
            made = np.broadcast_to(played.made, leads.shape)
            for named in denominations.NO_SUIT:
                own = takes.suit == denominations.index_of(named)
                sums.append(added_up(hands[own], named, leads[:, own], made[:, own]))
        return Chunk({"sums": np.reshape(sums, (len(plays), -1, *sums[0].shape))})
