"""Sweeps under several conditions, and of one threshold against another."""

import shutil

import numpy as np
import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.players import heuristic
from belote_sim.stats.equilibrium import reach_of_sampling, solve
from belote_sim.stats.samples import Sample, moments
from belote_sim.studies.sweep.gaps import Margins, squared_gaps
from belote_sim.studies.sweep.maps import stretched_about
from tests.support import ROOT

SMALL = {"deals": 3000, "seed": 1, "workers": 1}


def test_each_player_has_the_curve_and_the_best_of_its_own_sweep():
    thresholds = "threshold=36..56:4"
    both = belote_sim.sweep("points", vary=[thresholds, "player=greedy,heuristic"], **SMALL)
    assert [best.given.player for best in both.best_by] == ["greedy", "heuristic"]
    for best in both.best_by:
        alone = belote_sim.sweep(f"points+{best.given.player}", vary=thresholds, **SMALL)
        own = [point for point in both.points if point.params.player == best.given.player]
        assert [point.margin for point in own] == [point.margin for point in alone.points]
        assert (best.params, best.margin) == (alone.best.params, alone.best.margin)
        rivals = [each.threshold for each in both.contenders if each.player == best.given.player]
        assert rivals == [each.threshold for each in alone.contenders]
    assert "If both sides play as greedy, the best threshold is " in both.finding
    axes = both.plot("curve").axes[0]
    assert {"player=greedy", "player=heuristic"} <= {line.get_label() for line in axes.lines}
    assert axes.get_xlabel() == "The team's threshold"


def test_a_rule_is_never_named_best():
    vary = ["rules.declarations=false,true", "threshold=30..50:10"]
    result = belote_sim.sweep("points", vary=vary, **SMALL)
    assert [list(best.params) for best in result.best_by] == [["threshold"]] * 2
    assert "If sequences and fours are declared, the best threshold is " in result.finding
    assert "No other value" not in str(result)
    assert all(result.plot(name).axes for name in ("curve", "heat_map"))


def test_a_winner_that_is_not_surely_ahead_is_not_called_the_only_best():
    result = belote_sim.sweep("points", vary="threshold=20,45", **SMALL)
    assert result.contenders == [{"threshold": 45}]
    assert result.best.margin.low < 0 < result.best.margin.high
    assert "No other value" not in str(result)
    assert "not surely ahead" in str(result)


def test_a_strategy_may_have_settings_or_come_from_python():
    @belote_sim.player(compile=False)
    def copycat(view):
        return heuristic(view)

    bidders = "points:jack=30,nine=20,folk"
    vary = {"bidder": bidders, "player": [heuristic, copycat]}
    points = belote_sim.sweep("points", vary=vary, deals=12, seed=1, workers=1).points
    assert [point.params.bidder for point in points[::2]] == ["points:jack=30,nine=20", "folk"]
    assert [point.score for point in points[::2]] == [point.score for point in points[1::2]]


def test_a_sweep_of_a_rule_says_what_changed_on_the_same_deals():
    result = belote_sim.sweep("points", vary="rules.declarations=false,true", **SMALL)
    before, after = (
        belote_sim.compare("points", "points", rules=rules, keep_deals=True, **SMALL).kept_deals
        for rules in ("classic", "classic:declarations=true")
    )
    (change,), (first, second) = result.changes, result.points
    scores = ["score_ns", "score_ew"]
    differing = (before[scores] != after[scores]).any(axis=1).mean()
    assert change.differing_rate.value == pytest.approx(differing)
    assert change.score.value == pytest.approx(second.score.value - first.score.value)
    assert change.made_rate.value == pytest.approx(second.made_rate.value - first.made_rate.value)
    # Between like teams each contract is the team's once, so the plain paired error applies.
    taken = before.taker.notna() & (before.swapped == 0)
    gaps = after.made[taken].astype(int) - before.made[taken].astype(int)
    reach = change.made_rate.high - change.made_rate.value
    assert reach == pytest.approx(1.96 * gaps.sem(), rel=0.02)
    assert result.best_by == []
    assert "If instead sequences and fours are declared" in result.finding
    assert not {"best", "Margin"} & set(str(result).split())


def test_a_rule_that_changes_no_deal_says_so():
    result = belote_sim.sweep("points", vary="rules.target=501,1000", **SMALL)
    assert result.finding.endswith("a match goes to 1,000, no deal is scored differently.")


def test_a_sweep_of_a_rule_from_the_first_release_can_be_extended(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.commands.reports.report_files", lambda result: {})
    folder = shutil.copytree(ROOT / "tests/released/0.1.0/runs/sweep-rules", tmp_path / "run")
    sweep = {"vary": "rules.tie=fails,made", "deals": 300, "seed": 1}
    went_on = belote_sim.sweep("points+heuristic", out=folder, **sweep)
    assert went_on == belote_sim.sweep("points+heuristic", **sweep)


@pytest.fixture(scope="module")
def duel_of_thresholds():
    vary = ["threshold=52,36,44", "against.threshold=44,52,36"]
    return belote_sim.sweep("points", vary=vary, **SMALL)


def test_the_payoff_matrix_is_in_the_order_of_the_values(duel_of_thresholds):
    matrix = duel_of_thresholds.matrix.set_index("threshold")
    assert list(matrix.index) == [36, 44, 52]
    assert list(matrix) == [f"against.threshold={value}" for value in (36, 44, 52)]
    assert (matrix.to_numpy() == -matrix.to_numpy().T).all()
    alone = belote_sim.compare("points:threshold=36", "points:threshold=52", **SMALL)
    assert matrix.loc[36, "against.threshold=52"] == alone.margin.value
    for best in duel_of_thresholds.best_by:
        column = matrix[f"against.threshold={best.given['against.threshold']}"]
        assert best.params.threshold == column.idxmax()


def test_an_unsure_equilibrium_names_the_other_choices_that_it_could_have():
    close = ["threshold=43,44", "against.threshold=43,44"]
    result = belote_sim.sweep("points", vary=close, deals=3000, seed=1)
    (unused,) = (each.params.threshold for each in result.equilibrium.team if not each.weight)
    assert result.finding.endswith(f"More deals could bring in threshold={unused}.")


def test_both_sides_settle_on_the_threshold_that_no_other_beats(duel_of_thresholds):
    equilibrium = duel_of_thresholds.equilibrium
    assert (equilibrium.value, equilibrium.low, equilibrium.high) == (0, 0, 0)
    assert equilibrium.team == [{"params": {"threshold": 44}, "weight": 1, "low": 1, "high": 1}]
    assert equilibrium.against[0].params == {"against.threshold": 44}
    assert "both sides play threshold=44" in duel_of_thresholds.finding
    assert duel_of_thresholds.plot("matrix").axes[0].get_xlabel() == "The opponent's threshold"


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


def test_the_covariance_of_the_margins_is_that_of_the_deals():
    sums = np.random.default_rng(1).integers(-300, 300, (3, 1000)).cumsum(axis=0).astype(np.int32)
    margins = Margins([Sample(*moments(row), 162, per=2) for row in sums], squared_gaps(sums))
    assert margins.covariance([0, 1, 2]) == pytest.approx(np.cov(sums / 2) / 1000)


def test_the_colours_of_a_grid_are_spent_near_the_best():
    margins = -(np.linspace(0, 6, 100) ** 2)
    colour = stretched_about(0, margins)
    assert colour(0.0) - colour(-1.0) > 0.25  # an even scale would give it a 36th


@pytest.mark.parametrize(
    "vary",
    [
        ["threshold=40,50", "against.threshold=40,50", "rules.tie=fails,made"],
        ["threshold=40,50", "jack=20,30", "against.bidder=folk,never"],
        ["threshold=40,50", "jack=20,30", "rules.rounding=1,10"],
        ["bidder=never", "rules.tie=fails,made"],
        ["against.threshold=40..45"],
    ],
    ids=" ".join,
)
def test_every_kind_of_sweep_can_be_shown_after_too_few_deals(vary):
    result = belote_sim.sweep("points", vary=vary, deals=3, seed=1, workers=1)
    assert result.finding in str(result)
    assert all(result.plot(name).axes for name in result.plots)


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("player=greedy,heurstic", "Did you mean 'heuristic'"),
        ("player=folk", "folk is not a player"),
        ("player=greedy,Greedy", "a value twice"),
        (["bidder=points,folk", "threshold=40,50"], "parameter of the bidder folk"),
        (["player=greedy", "against.player=random"], "varied twice"),
        ("against.treshold=1,2", "Did you mean 'threshold'"),
        ("agianst.threshold=1,2", "Did you mean 'against'"),
        ("tie=made,fails", r"write rules\.tie"),
    ],
)
def test_a_bad_condition_is_refused_before_any_play(vary, message):
    with pytest.raises(InputError, match=message):
        belote_sim.sweep("points", vary=vary, deals="1000G")


def test_a_saved_matrix_opens_with_its_equilibrium(duel_of_thresholds):
    stored = belote_sim.load(ROOT / "tests/released/0.2.0/runs/sweep-matrix")
    assert stored.equilibrium == duel_of_thresholds.equilibrium
    assert stored.finding in str(stored)


def test_three_things_that_vary_are_listed_as_in_a_sentence():
    vary = ["threshold=42,44", "threshold2=42,44", "player=greedy,heuristic"]
    result = belote_sim.sweep("points", vary=vary, deals=200, seed=1)
    assert "Sweep of threshold, threshold2 and player" in result._document.sections[0].title
