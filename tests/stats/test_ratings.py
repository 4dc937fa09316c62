import numpy as np
import pytest

from belote_sim.stats.ratings import fit_ratings


def test_ratings_recover_the_strengths_behind_their_chances():
    elos = np.array([900.0, 100, -300, -700])
    pairs = [(i, j) for i in range(4) for j in range(i + 1, 4)]
    chances = [1 / (1 + 10 ** ((elos[j] - elos[i]) / 400)) for i, j in pairs]
    assert fit_ratings(pairs, np.array([chances]), 4)[0] == pytest.approx(elos)
