"""Student's t for whole degrees of freedom. Importing SciPy would take a third of a short run.

The formulas are Abramowitz and Stegun's 26.7.3 to 26.7.5, and the tests hold them to SciPy's.
"""

import math
from functools import lru_cache
from statistics import NormalDist

_MANY = 150  # degrees of freedom, from which the series is exact to nine decimals
_HALVINGS = 60


def _by_series(freedom: int, tail: float) -> float:
    z = -NormalDist().inv_cdf(tail)
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def _tail_beyond(angle: float, freedom: int) -> float:
    """The chance that t exceeds the tangent of `angle` times the root of `freedom`."""
    is_odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    within = math.sin(angle) * total
    return (1 - (2 / math.pi * (angle + within) if is_odd else within)) / 2


@lru_cache(maxsize=1024)
def student(freedom: int, tail: float) -> float:
    """The value that Student's t exceeds with probability `tail`."""
    if freedom >= _MANY:
        return round(_by_series(freedom, tail), 9)
    low, high = 0.0, math.pi / 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _tail_beyond(middle, freedom) > tail else (low, middle)
    return round(math.sqrt(freedom) * math.tan(low), 9)
