import json
import math

import numpy as np
import pytest
from scipy import stats

import belote_sim
from belote_sim.stats.estimate import estimate
from belote_sim.stats.samples import Sample, paired_rate, rate
from reference import coverage

SEEDS = 200


@pytest.mark.slow
@pytest.mark.parametrize("check", coverage.CHECKS, ids=lambda check: check.name)
def test_intervals_cover_the_value_of_a_long_run(check):
    low, high = stats.binom.interval(0.9999, SEEDS, 0.95)
    for figure, hits in coverage.hits(check, SEEDS, long_run="3M").items():
        assert hits >= low, figure
        assert hits <= high or check.conservative, figure


@pytest.mark.slow
def test_equal_teams_seldom_get_a_verdict_however_long_one_looks():
    assert coverage.false_verdicts(SEEDS, cap="20k") <= stats.binom.ppf(0.999, SEEDS, 0.05)


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (3, 10), (0, 50), (999, 1000)])
def test_rates_have_wilsons_interval(successes, trials):
    theirs = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert list(rate(successes, trials).values()) == pytest.approx([successes / trials, *theirs])


def test_a_large_sample_has_students_interval():
    values = np.random.default_rng(1).integers(-162, 163, 20_000)
    ours = Sample.of(values, np.ones(len(values), int), 162).estimate()
    theirs = stats.ttest_1samp(values, 0).confidence_interval()
    assert [ours["low"], ours["high"]] == pytest.approx(list(theirs), abs=1e-3)


def test_pairs_that_always_agree_count_as_one_trial_each():
    agreeing = paired_rate(np.array([0, 2]), np.array([2, 2]), np.array([7000, 3000]))
    assert agreeing == pytest.approx(rate(3000, 10_000), abs=1e-5)


def test_sums_do_not_overflow_at_the_largest_run():
    huge = Sample.of(np.array([-272, 272]), np.array([4 * 10**12, 6 * 10**12]), 162)
    assert huge.mean == pytest.approx(54.4)
    assert huge.error == pytest.approx(math.sqrt((272**2 - 54.4**2) / 10**13))


@pytest.mark.parametrize("size", [1, 2, 9])
def test_a_few_deals_give_no_nan_and_no_false_certainty(size):
    def estimates(value):
        if isinstance(value, dict) and list(value) == ["value", "low", "high"]:
            yield value
        elif isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                yield from estimates(item)

    for seed in range(3):
        results = [
            belote_sim.simulate("always", "random", deals=size, seed=seed),
            belote_sim.simulate("never", "never", deals=size, seed=seed),
            belote_sim.compare("points", "random", deals=size, seed=seed, until_decided=seed > 0),
            belote_sim.match("points", "random", matches=size, seed=seed),
            belote_sim.tournament("points", "random", "folk", deals=size, seed=seed),
            belote_sim.sweep("points", vary="threshold=30..60:10", deals=size, seed=seed),
        ]
        for result in results:
            json.dumps(result.to_json(), allow_nan=False)
            assert not {"nan", "inf"} & set(str(result).lower().split())
            assert all(
                e["low"] is None or e["low"] < e["high"] for e in estimates(result.to_json())
            )
        assert results[2].verdict == "undecided"
        assert len(results[5].contenders) == 4


def test_as_a_number_an_estimate_is_its_value():
    figure = estimate(0.314, 0.2, 0.428)
    assert (float(figure), f"{figure:+.2f}", f"{figure:.0%}") == (0.314, "+0.31", "31%")
    assert (f"{figure}", f"{figure:>13}") == ("0.31 ± 0.11", "  0.31 ± 0.11")
    assert f"{estimate(None):.1f}" == "nan"
