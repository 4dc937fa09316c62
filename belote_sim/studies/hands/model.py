"""Fits a model of each hand's own gain, and measures what the index card loses against it.

The model has the form of `expert`'s, and starts from its weights. So a late turn, which few deals
of a run reach, still gets a sound one.
"""

import math
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.deals import Numbers
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.plugins import fitted
from belote_sim.plugins.loading import bundled, load_plugin
from belote_sim.runs.job import Chunk
from belote_sim.studies.hands.job import HandsJob
from belote_sim.studies.shared.advice.takes import Takes, play_takes, round_of
from belote_sim.studies.shared.presentation.index_card import THRESHOLDS

_SPREAD = 130  # of the gains, in points
_MATCH_POINTS = 0.2  # about what a point is worth at a match score, in per cent of the match
# How far the start may be out: each weight, their common factor, and the constant.
_EACH, _FACTOR, _CONSTANT = 2 / _SPREAD, 0.5 / _SPREAD, 40 / _SPREAD
# By round: what a model of this form misses of `advise`'s gain, on all but one hand in twenty.
_UNMODELLED = {1: 9 / _SPREAD, 2: 15 / _SPREAD}
_LUCK = 2  # standard errors


@cache
def experts_weights() -> Numbers:
    (model,) = load_plugin(bundled("strategies") / "_expert_model.py").strategies
    return fitted.weights_of(model)


def fitted_model(products: Numbers, at_a_score: bool) -> tuple[Numbers, list[float]]:
    """Each turn's weights, and how far its gain for a hand may be out. It is a Bayesian linear
    regression. `products` are those of every two of the features and the gain."""
    scale, size = _MATCH_POINTS if at_a_score else 1, fitted.feature_count()
    constant = np.arange(size) >= size - len(bits.RANK_LETTERS)  # one of these is always 1
    weights, doubts = [], []
    for turn, sums in enumerate(products):
        experts = experts_weights()[turn] / fitted.UNIT
        gram, gains, takes = sums[:-1, :-1], sums[:-1, -1], sums.diagonal()[:-1][constant].sum()
        prior = _EACH**2 * np.eye(size) + _FACTOR**2 * np.outer(experts, experts)
        prior += _CONSTANT**2 * np.outer(constant, constant)
        posterior = np.linalg.inv(gram + np.linalg.inv(prior))
        weights.append(scale * experts + posterior @ (gains - scale * gram @ experts))
        error = np.sqrt((posterior * gram).sum() / takes) if takes else _CONSTANT
        doubt = math.hypot(_UNMODELLED[round_of(turn)], _LUCK * error)
        doubts.append(round(scale * _SPREAD * doubt, 1))
    return np.rint(fitted.UNIT * np.array(weights)).astype(np.int64), doubts


def takes_chosen(takes: Takes, spare: NDArray[np.number]) -> NDArray[np.int8]:
    """1 for the suit of each deal that has most to spare, if it has any."""
    by_deal = spare.reshape(-1, 1 if round_of(takes.turn) == 1 else 3)
    is_best = np.arange(by_deal.shape[1]) == by_deal.argmax(axis=1)[:, None]
    return (is_best & (by_deal > 0)).ravel().astype(np.int8)


@dataclass
class CardCostJob(HandsJob):
    """Plays out only the takes on which the `card` and the model's `weights` differ. It tallies the
    deals, what a team gains on them by the model, and its squares."""

    card: dict[str, int] = field(default_factory=dict)
    weights: Numbers = field(default_factory=experts_weights)

    def _spare_count(self, takes: Takes) -> Numbers:
        count = sum(self.card[name] * number for name, number in takes.counted().items())
        for name, is_face_up in takes.face_up_tops().items():
            count = count + self.card[f"face_up_{name}"] * is_face_up
        return np.asarray(count - self.card[THRESHOLDS[takes.turn]] + 1)

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        signs = {}

        def differing(takes: Takes) -> NDArray[np.bool_]:
            by_model = takes_chosen(takes, takes.expected_by(self.weights))
            sign = by_model - takes_chosen(takes, self._spare_count(takes))
            signs[takes.turn] = sign[sign != 0]
            return np.asarray(sign != 0)

        deals = table.deals(chance.FRESH, numbers).at_score(*(self.score or (0, 0)))
        plays = play_takes(table, self.duel, deals, differing)
        costs = np.zeros(len(deals), np.int64)
        for played, gain in zip(plays, self._gains(table, self.duel, deals, plays), strict=True):
            np.add.at(costs, played.takes.index, signs[played.takes.turn] * gain)
        return Chunk({"cost": np.array([len(costs), costs.sum(), costs @ costs])})
