"""How much bolder or warier a bidder should be at each match score.

A deal's result is worth the change in the chance of winning the match. That chance is worked out
for every score between equal teams. Each score then gets the boldness whose deals do best by it.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import fftconvolve

import belote_sim
from belote_sim import Strategy

Chances = NDArray[np.float64]

TARGET, STEP = 500, 10
BOLDNESS = (0, -6, 6, -13, 13, -24, 24, -40, 40)
_MOST_SCORED = 272  # on a deal: a capot and belote
_CLEAR_GAIN = 5e-5  # in the chance of winning; less than that may be the luck of the sample


def _results(ours: Strategy, theirs: Strategy, player: Strategy, deals: int, seed: int) -> Chances:
    """The chance of each pair of scores on a deal, ours first."""
    teams = (ours, player), (theirs, player)
    kept = belote_sim.simulate(*teams, deals=deals, seed=seed, keep_deals=True).kept_deals
    counts = np.zeros((_MOST_SCORED + 1, _MOST_SCORED + 1))
    np.add.at(counts, (kept.score_ns, kept.score_ew), 1)
    return counts / deals


def _before_a_deal(after: Chances, results: Chances) -> Chances:
    """The chance of winning at each score short of the target, from those a deal later."""
    return fftconvolve(after, results[::-1, ::-1], mode="valid")


def _chances_of_winning(results: Chances) -> Chances:
    """By our score and theirs, as far as one deal can go past the target."""
    ours, theirs = np.indices((TARGET + _MOST_SCORED, TARGET + _MOST_SCORED))
    scored, conceded = np.indices(results.shape)
    leads = np.arange(-len(ours), len(ours))
    after_extra_deal = np.array([results[scored - conceded + lead > 0].sum() for lead in leads])
    both_are_there = np.minimum(ours, theirs) >= TARGET
    chances = np.where(both_are_there, after_extra_deal[ours - theirs + len(ours)], ours > theirs)
    for _ in range(40):  # deals, which nearly every match is over within
        chances[:TARGET, :TARGET] = _before_a_deal(chances, results)
    return chances


def boldness_by_score(
    bidder: Strategy, player: Strategy, deals: int, seed: int
) -> NDArray[np.int8]:
    """By the points that we and they still need: 1 to `STEP`, then the next `STEP`, and so on."""
    results = [_results(bidder.using(boldness=b), bidder, player, deals, seed) for b in BOLDNESS]
    chances, cells = _chances_of_winning((results[0] + results[0].T) / 2), TARGET // STEP
    gains = np.array([_before_a_deal(chances, each - results[0]) for each in results])
    by_cell = gains.reshape(len(BOLDNESS), cells, STEP, cells, STEP).mean(axis=(2, 4))
    by_cell[0] = _CLEAR_GAIN
    return np.array(BOLDNESS, np.int8)[by_cell.argmax(axis=0)][::-1, ::-1]
