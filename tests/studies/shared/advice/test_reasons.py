import pytest

from belote_sim.studies.shared.advice.reasons import reason_of
from belote_sim.studies.shared.advice.results import Cause


@pytest.mark.parametrize(
    ("rates", "told"),
    [
        ((0.41, 0.8), "4 deals in 10, against 8"),
        ((0.57, 0.62), "57 deals in 100, against 62"),
        ((0.03, 0.5), "3 deals in 100, against 50"),
        ((0.1, 0.5), "10 deals in 100, against 50"),
    ],
)
def test_a_reason_counts_in_tenths_unless_that_would_mislead(rates, told):
    cause = Cause(
        kind="saves_capot", other="TD", rate=rates[0], other_rate=rates[1], card=None, seat=None
    )
    assert reason_of(cause) == f"saves the capot: they make it on {told} after 10♦"
