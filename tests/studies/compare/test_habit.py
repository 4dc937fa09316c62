import numpy as np
import pytest

import belote_sim
from belote_sim.stats.estimate import around
from belote_sim.studies.compare.habit import habit_worth
from belote_sim.studies.shared.presentation.wording import how_often
from reference.dealing import records
from tests.support.studies import ACES, ACES_FIRST, ACES_LAST, HABIT


def test_the_margin_for_each_differing_deal_is_the_mean_over_those_deals():
    result = belote_sim.compare(*ACES, deals=6000, seed=1, keep_deals=True)
    kept = result.kept_deals
    pairs = (kept.margin * (1 - 2 * kept.swapped)).groupby(kept.deal).mean()
    differing, each = pairs[pairs != 0], result.margin_per_differing_deal
    assert each.value == pytest.approx(differing.mean())
    assert each.high - each.value == pytest.approx(1.96 * differing.sem(), rel=0.03)
    assert belote_sim.compare("points", "points", deals=50).margin_per_differing_deal.value is None


@pytest.mark.parametrize(
    ("a", "b", "against"), [(*ACES, None), ("points:threshold=40", "points", "folk+greedy")]
)
def test_a_habit_comes_up_when_a_bid_or_a_card_differs(a, b, against):
    run, other = {"deals": 600, "seed": 1}, against or b
    with_it = records(a, other, **run) + records(other, a, **run)
    without = records(b, other, **run) + records(other, b, **run)
    came_up = [
        (one["bids"], one["play"]) != (two["bids"], two["play"])
        for one, two in zip(with_it, without, strict=True)
    ]
    result = belote_sim.compare(a, b, against=against, habit=True, **run)
    assert result.habit_rate.value == pytest.approx(np.mean(came_up))
    assert result.habit_worth.value == pytest.approx(result.margin.value / np.mean(came_up))


def test_the_worth_of_a_habit_leaves_out_zero_just_when_its_margin_does():
    rate = around(0.1, 0.04)
    assert habit_worth(around(1, 0.99), rate).low > 0 > habit_worth(around(1, 1.01), rate).low
    sure = habit_worth(around(1, 0), rate)
    assert (sure.low, sure.high) == pytest.approx((1 / 0.14, 1 / 0.06))


@pytest.mark.parametrize(
    ("title", "teams", "opening"),
    [
        ("Should you cash aces?", ACES_FIRST, "Yes: cashing aces gains"),
        ("Should you cash aces?", ACES_LAST, "No: cashing aces loses"),
        ("Cash your aces", ACES_FIRST, "True: cashing aces gains"),
        ("Cash your aces", ACES_LAST, "False: cashing aces loses"),
    ],
)
def test_the_figures_and_not_the_names_decide_a_habits_headline(run, title, teams, opening):
    result = run(f'{HABIT}title = "{title}"\nteams = {teams}')
    worth, when = abs(result.habit_worth.value), how_often(result.habit_rate)
    assert result.finding == f"{opening} {worth:.1f} points each time it comes up, on {when}."


def test_a_habit_makes_no_difference_only_if_it_is_shown_to_be_small():
    teams = "points+random", "points+random:salt=1"
    few, many = (belote_sim.compare(*teams, habit=True, deals=n, seed=1) for n in (500, "100k"))
    assert few.finding.startswith("Too close to call: it is worth from -")
    assert many.finding.startswith("It makes no difference")
