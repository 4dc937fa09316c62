"""What a condition changes: each point against the first one, deal by deal."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.keys import SCORE, margins
from belote_sim.game.scoring import MADE, PASSED
from belote_sim.stats.estimate import Estimate, around
from belote_sim.stats.samples import Paired
from belote_sim.studies.shared.duels.mirrored import BothWays, rate_over_both_plays
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.sweep.result import Change

_TAKES, _MADE, _PASSED, _SCORE, _MARGIN = _QUANTITIES = range(5)  # each over a deal's two plays
_OF_FIRST = len(_QUANTITIES)  # after a point's own come those of the first point
_SCORES = np.uint32(SCORE.mask("ns", "ew"))

Sums = NDArray[np.int64]


def _quantities(keys: BothWays) -> NDArray[np.int64]:
    home, away = keys
    both = np.array(keys)
    outcomes, sides = SCORE.field(both, "outcome"), np.array([[0], [1]])
    took = (outcomes != PASSED) & (SCORE.field(both, "taking_team") == sides)
    counts = [marks.sum(axis=0) for marks in (took, took & (outcomes == MADE), outcomes == PASSED)]
    score = SCORE.field(home, "ns") + SCORE.field(away, "ew")
    return np.array([*counts, score, margins(home) - margins(away)], np.int64)


def tally_changes(keys: list[BothWays]) -> dict[str, Sums]:
    """For each point: the products of the quantities, and the deals by their differing plays."""
    first = _quantities(keys[0])
    products = [Paired.tally([*_quantities(own), *first]) for own in keys]
    differing = (((np.array(own) ^ keys[0]) & _SCORES != 0).sum(axis=0) for own in keys)
    counts = [np.bincount(plays, minlength=3) for plays in differing]
    return {"products": np.array(products), "differing": np.array(counts)}


def change_of(params: Params, products: Sums, differing: Sums, swing: int) -> Change:
    def in_mean(quantity: int, surprise: int) -> Estimate:
        gap = Paired(products, surprise).gap(quantity, _OF_FIRST + quantity, surprise)
        half_width = gap.half_width()
        return around(gap.mean / 2, None if half_width is None else half_width / 2)

    return Change(
        params=params,
        differing_rate=rate_over_both_plays(differing),
        margin=in_mean(_MARGIN, 2 * swing),
        score=in_mean(_SCORE, 2 * swing),
        take_rate=in_mean(_TAKES, 1),
        made_rate=Paired(products, surprise=1).gap_of_ratios(
            (_MADE, _TAKES), (_OF_FIRST + _MADE, _OF_FIRST + _TAKES)
        ),
        passed_rate=in_mean(_PASSED, 1),
    )
