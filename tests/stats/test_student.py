import pytest
from scipy import stats

from belote_sim.stats.student import student


@pytest.mark.parametrize("freedom", [1, 2, 9, 10, 149, 150, 1000, 10**9])
@pytest.mark.parametrize("tail", [0.025, 1e-4])
def test_students_quantile_is_scipys(freedom, tail):
    assert student(freedom, tail) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-8)
