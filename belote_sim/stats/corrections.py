"""Intervals that stay right for a sentence which had many chances to find something."""

from statistics import NormalDist

from belote_sim.stats.estimate import Estimate, bounded, estimate
from belote_sim.stats.samples import ALPHA, Z, errors_at_any_time


def among(figure: Estimate, comparisons: int, extended_to: int | None = None) -> Estimate:
    """Widened by Bonferroni's rule: 19 times in 20, so many of these all hold their true values.

    `extended_to` is the size of a sample that was made larger after its result had been seen.
    """
    if not (figures := bounded(figure)):
        return figure
    value, low, high = figures
    alpha = ALPHA / max(comparisons, 1)
    errors = NormalDist().inv_cdf(1 - alpha / 2)
    if extended_to:
        errors = errors_at_any_time(extended_to, alpha)
    return estimate(value, value - (value - low) * errors / Z, value + (high - value) * errors / Z)
