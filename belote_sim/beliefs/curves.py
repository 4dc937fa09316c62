"""Exponentials that are the same on every machine, which a library's `exp` need not be."""

from decimal import Decimal

import numpy as np
from numpy.typing import NDArray


def falling(scale: float, count: int) -> NDArray[np.float64]:
    """`exp(-i / scale)` for i from 0 to `count - 1`."""
    ratio = float((-1 / Decimal(scale)).exp())
    return np.cumprod([1.0, *[ratio] * (count - 1)], dtype=np.float64)
