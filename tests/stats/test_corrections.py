import pytest
from scipy import stats

from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import around, estimate
from belote_sim.stats.samples import Z
from reference import coverage

SEEDS = 100


def test_each_of_many_intervals_takes_an_equal_share_of_the_risk():
    assert among(around(3, Z), 1) == around(3, Z)
    assert among(around(3, Z), 7).high == pytest.approx(3 + stats.norm.isf(0.025 / 7))
    assert among(around(3, Z), 7, extended_to=10_000).high > among(around(3, Z), 7).high
    assert among(estimate(3), 7) == estimate(3)


@pytest.mark.slow
@pytest.mark.parametrize("name", coverage.HEADLINES)
def test_equal_teams_seldom_get_a_headline(name):
    wrong = sum(map(coverage.HEADLINES[name], range(SEEDS)))
    assert wrong <= stats.binom.ppf(0.99, SEEDS, 0.05)
