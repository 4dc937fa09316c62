import numpy as np
import pytest

import belote_sim
from belote_sim.stats.samples import Sample, moments
from belote_sim.studies.sweep.gaps import Margins, squared_gaps
from tests.support import ROOT
from tests.support.studies import SMALL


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


def test_the_covariance_of_the_margins_is_that_of_the_deals():
    sums = np.random.default_rng(1).integers(-300, 300, (3, 1000)).cumsum(axis=0).astype(np.int32)
    margins = Margins([Sample(*moments(row), 162, per=2) for row in sums], squared_gaps(sums))
    assert margins.covariance([0, 1, 2]) == pytest.approx(np.cov(sums / 2) / 1000)


def test_the_gaps_between_redoubled_capots_do_not_overflow():
    sums = np.array([[5000] * 1000, [-5000] * 1000], np.int32)
    assert squared_gaps(sums)[0, 1] == 1000 * 10_000**2


def test_a_saved_matrix_opens_with_its_equilibrium(duel_of_thresholds):
    stored = belote_sim.load(ROOT / "tests/released/0.2.0/runs/sweep-matrix")
    assert stored.equilibrium == duel_of_thresholds.equilibrium
    assert stored.finding in str(stored)
