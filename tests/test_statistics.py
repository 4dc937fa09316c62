import json
import math
from functools import cache

import numpy as np
import pytest
from scipy import stats

import belote_sim
from belote_sim.engine.counts import Counts
from belote_sim.engine.keys import SCORE
from belote_sim.notation.rules import parse_rules
from belote_sim.stats.ratings import fit_ratings
from belote_sim.stats.samples import Sample, paired_rate, rate, student
from belote_sim.studies.shared.duels.match_chance import win_chance
from belote_sim.studies.shared.duels.outcomes import Scores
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


@pytest.mark.parametrize("both_reach", ["higher", "extra_deal"])
@pytest.mark.parametrize("target", [1, 90, 330])
def test_match_odds_equal_a_plain_recursion(both_reach, target):
    results = {  # by dealing team: A's score, B's score, count
        0: [(0, 0, 3), (162, 0, 4), (81, 81, 2), (60, 102, 5), (0, 252, 1), (112, 70, 3)],
        1: [(0, 0, 1), (0, 162, 4), (102, 60, 6), (81, 81, 1), (272, 0, 1)],
    }

    @cache
    def chance(a, b, dealer, extra_owed, deals_left):
        total = 0.0
        for gain, loss, count in results[dealer] if deals_left else ():
            x, y, owed, over = a + gain, b + loss, extra_owed, False
            if gain + loss and min(x, y) >= target and owed:
                owed = False
            elif gain + loss:
                over = max(x, y) >= target and x != y
            total += count * (x > y if over else chance(x, y, 1 - dealer, owed, deals_left - 1))
        return total / sum(count for *_, count in results[dealer])

    nothing = SCORE.zeros
    counted = {
        SCORE.pack(
            **nothing | {"ns": a, "ew": b, "outcome": a + b > 0, "dealing_team": team}
        ): count
        for team, rows in results.items()
        for a, b, count in rows
    }
    scores = Scores(Counts.summed(np.array(list(counted)), np.array(list(counted.values()))))
    rules = parse_rules(f"classic:target={target},both_reach={both_reach}")
    expected = np.mean([chance(0, 0, d, both_reach == "extra_deal", 40) for d in (0, 1)])
    assert win_chance(scores, rules) == pytest.approx(expected, abs=1e-9)


def test_ratings_recover_the_strengths_behind_their_chances():
    elos = np.array([900.0, 100, -300, -700])
    pairs = [(i, j) for i in range(4) for j in range(i + 1, 4)]
    chances = [1 / (1 + 10 ** ((elos[j] - elos[i]) / 400)) for i, j in pairs]
    assert fit_ratings(pairs, np.array([chances]), 4)[0] == pytest.approx(elos)


def test_the_truly_best_value_is_among_the_contenders():
    def swept(deals, seed):
        return belote_sim.sweep(
            "points", vary="threshold=36..56:4", against="folk", deals=deals, seed=seed
        )

    truth = swept("1M", 10**6)
    assert truth.contenders == [truth.best.params]
    small = [swept(1500, seed) for seed in range(60)]
    assert sum(truth.best.params in result.contenders for result in small) >= 55
    assert 1 < np.mean([len(result.contenders) for result in small]) < 5
    assert all(r.best.margin not in [point.margin for point in r.points] for r in small)


@pytest.mark.parametrize("freedom", [1, 2, 9, 10, 149, 150, 1000, 10**9])
@pytest.mark.parametrize("tail", [0.025, 1e-4])
def test_students_quantile_is_scipys(freedom, tail):
    assert student(freedom, tail) == pytest.approx(stats.t.isf(tail, freedom), rel=1e-8)
