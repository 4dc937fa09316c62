"""Bradley-Terry ratings on the Elo scale."""

import math

import numpy as np
from numpy.typing import NDArray

ELO_PER_LOGIT = 400 / math.log(10)


def fit_ratings(
    pairs: list[tuple[int, int]], chances: NDArray[np.float64], teams: int
) -> NDArray[np.float64]:
    """The most likely ratings, averaging 0, for each row of the pairs' chances of winning."""
    design = np.zeros((len(pairs), teams))
    for row, (first, second) in zip(design, pairs, strict=True):
        row[first], row[second] = 1, -1
    firsts, seconds = np.array(pairs).T
    strengths = np.zeros((len(chances), teams))
    for _ in range(200):  # Newton's method, with steps of at most one logit
        expected = 1 / (1 + np.exp(-strengths @ design.T))
        curvature = np.zeros((len(chances), teams, teams))
        curvature[:, firsts, seconds] = curvature[:, seconds, firsts] = -expected * (1 - expected)
        curvature[:, range(teams), range(teams)] = -curvature.sum(axis=2)
        gradient = (chances - expected) @ design
        # Adding a constant pins the mean, which the likelihood leaves free.
        step = np.linalg.solve(curvature + 1, gradient[..., None])[..., 0]
        strengths += step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
        if np.abs(step).max() < 1e-11:
            break
    return strengths * ELO_PER_LOGIT
