"""How the deals of some matches went. A deal may depend on the last, so the match is the sample."""

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.keys import PLAY
from belote_sim.game import bits, scoring
from belote_sim.native.words import count_bits
from belote_sim.stats.estimate import Estimate
from belote_sim.stats.samples import Paired, rate

_COUNTED = ("deals", "passed", "taken", "failed", "capots", "hands", "void")


def matches_of(deals: Lane) -> NDArray[np.int64]:
    """The number of the match that each deal is of."""
    return np.asarray(deals.number[0] | deals.number[1] << 32)


def tally_course(history: list[Lane]) -> NDArray[np.int64]:
    """`history` has every match's first deal, then the second ones, and so on."""
    matches = matches_of(history[0])
    counts = np.zeros((len(_COUNTED), len(matches)), np.int64)
    for deals in history:
        counts[:, np.searchsorted(matches, matches_of(deals))] += _counts(deals)
    return Paired.tally(list(counts))


def _counts(deals: Lane) -> NDArray[np.int64]:
    taken = np.asarray(deals.outcome != scoring.PASSED)
    suits_held = [count_bits(bits.suits_of(deals.dealt_to(seat)) & bits.ACES) for seat in range(4)]
    counts = {
        "deals": np.ones_like(taken),
        "passed": ~taken,
        "taken": taken,
        "failed": deals.outcome == scoring.FAILED,
        "capots": PLAY.field(np.asarray(deals.play_key), "capot") != 0,
        "hands": 4 * taken,
        "void": np.sum(np.array(suits_held) < 4, axis=0) * taken,
    }
    return np.array([counts[name] for name in _COUNTED], np.int64)


def share(products: NDArray[np.int64], part: str, whole: str) -> Estimate:
    """One count as a share of another. Its interval is Wilson's, for the number of independent
    trials that would be as precise."""
    sums = products.tolist()
    top, bottom = 1 + _COUNTED.index(part), 1 + _COUNTED.index(whole)
    won, tried = sums[0][top], sums[0][bottom]
    if won in (0, tried):
        return rate(won, tried)
    value = won / tried
    squares = sums[top][top] - 2 * value * sums[top][bottom] + value**2 * sums[bottom][bottom]
    effective = value * (1 - value) * tried**2 / (squares + 1)
    return rate(value * effective, effective)
