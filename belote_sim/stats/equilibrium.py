"""The equilibrium of a zero-sum game whose payoffs were estimated from a sample."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.stats.samples import ALPHA

_REDRAWS = 200
_DECIMALS = 6  # far below any sampling error, and far above the last bits of the linear algebra
_NO_VARIANCE = 1e-10  # of the largest

Floats = NDArray[np.float64]


class Solution(NamedTuple):
    """What the side that picks a row gains, and how often each side makes each choice."""

    value: float
    rows: Floats
    columns: Floats


def solve(payoffs: Floats) -> Solution:
    """The rows' mix makes the most of its worst column. The columns' mix is that program's dual."""
    from scipy.optimize import linprog

    rows, columns = payoffs.shape
    found = linprog(
        c=np.r_[np.zeros(rows), -1],
        A_ub=np.c_[-payoffs.T, np.ones(columns)],
        b_ub=np.zeros(columns),
        A_eq=[np.r_[np.ones(rows), 0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
        method="highs-ds",
    )
    # Adding 0.0 turns -0.0 into 0.0.
    weights = (np.round(mix, 9).clip(0) + 0.0 for mix in (found.x[:-1], -found.ineqlin.marginals))
    return Solution(round(float(found.x[-1]), 9) + 0.0, *weights)


def reach_of_sampling(payoffs: Floats, covariance: Floats) -> tuple[Solution, Solution]:
    """The lower and the upper ends of 95 % intervals for each figure of the solution.

    The game is solved again on payoffs that are redrawn with the errors that they share.
    `covariance` is that of the estimates, row by row.
    """
    variances, directions = np.linalg.eigh(covariance)
    variances[variances < _NO_VARIANCE * variances.max()] = 0
    root = directions * np.sqrt(variances) @ directions.T  # unlike `directions`, it is unique
    # NumPy keeps the stream of `RandomState` the same in all releases.
    errors = np.random.RandomState(0).standard_normal((_REDRAWS, payoffs.size)) @ root
    redrawn = [solve(np.round(payoffs + each.reshape(payoffs.shape), _DECIMALS)) for each in errors]
    figures = np.array([np.r_[each] for each in redrawn])
    low, high = np.quantile(figures, [ALPHA / 2, 1 - ALPHA / 2], axis=0).round(_DECIMALS - 1) + 0.0
    found, split = np.r_[solve(payoffs)], 1 + len(payoffs)
    low, high = np.minimum(low, found), np.maximum(high, found)
    return (
        Solution(float(low[0]), low[1:split], low[split:]),
        Solution(float(high[0]), high[1:split], high[split:]),
    )
