import numpy as np
import pytest

from belote_sim.stats.equilibrium import reach_of_sampling, solve


@pytest.mark.parametrize("seed", range(5))
def test_neither_side_gains_by_leaving_an_equilibrium(seed):
    payoffs = np.random.default_rng(seed).normal(size=(4, 7))
    value, rows, columns = solve(payoffs)
    assert (rows.sum(), columns.sum()) == pytest.approx((1, 1))
    assert ((rows @ payoffs).min(), (payoffs @ columns).max()) == pytest.approx((value, value))


def test_the_reach_of_sampling_is_that_of_the_errors_that_matter():
    payoffs = np.array([[3.0, -1], [-1, 1]])
    assert np.r_[solve(payoffs)] == pytest.approx(np.array([1, 1, 2, 1, 2]) / 3)
    low, high = reach_of_sampling(payoffs, np.full((4, 4), 0.01))  # all four err together
    assert high.value - low.value == pytest.approx(2 * 1.96 * 0.1, rel=0.15)
    assert high.rows == pytest.approx(low.rows, abs=1e-4)
