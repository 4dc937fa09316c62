"""CMA-ES over positions from 0 to 1, with the same steps on every machine."""

from collections.abc import Sequence

import numpy as np
from cmaes import CMA
from numpy.typing import NDArray

_FIRST_SPREAD = 0.25
_OVERHANG = 0.25  # it may look this far past an end, which is mirrored back
_DECIMALS = 6  # of a position; what a machine's arithmetic adds is some 10⁻¹⁵

Positions = NDArray[np.float64]


class _PortableCMA(CMA):
    def _sample_solution(self) -> Positions:
        """The library draws along the eigenvectors, whose signs and order vary between machines.

        The symmetric root of the covariance gives the same distribution, and is unique.
        """
        directions, lengths = self._eigen_decomposition()
        root = directions * lengths @ directions.T
        return (self.mean + self._sigma * root @ self._rng.randn(self.dim)).round(_DECIMALS)


def _mirrored(positions: Positions) -> Positions:
    """Reflects positions beyond 0 or 1 back into that range. So an optimum at an end is a peak like
    any other, and no sample is lost there."""
    return 1 - np.abs(1 - np.abs(positions.round(_DECIMALS)))


class Search:
    def __init__(self, start: Sequence[float], population: int, seed: int) -> None:
        self._optimiser = _PortableCMA(
            np.array(start),
            _FIRST_SPREAD,
            bounds=np.tile([-_OVERHANG, 1 + _OVERHANG], (len(start), 1)),
            seed=int(np.random.SeedSequence(seed).generate_state(1)[0]),
            population_size=population,
        )
        self._asked: list[Positions] = []
        self.centres = [_mirrored(self._optimiser.mean)]

    def ask(self) -> list[Positions]:
        self._asked = [self._optimiser.ask() for _ in range(self._optimiser.population_size)]
        return list(map(_mirrored, self._asked))

    def tell(self, totals: Sequence[int]) -> None:
        """`totals` has the total margin of each candidate that `ask` gave."""
        self._optimiser.tell([(x, -total) for x, total in zip(self._asked, totals, strict=True)])
        self.centres.append(_mirrored(self._optimiser.mean))

    def settled(self) -> list[Positions]:
        """Its best guesses. Luck moves the centre about, so its recent averages come first."""
        spans = [max(len(self.centres) // part, 1) for part in (4, 2, 8)]
        return [_mirrored(np.mean(self.centres[-span:], axis=0)) for span in (*spans, 1)]
