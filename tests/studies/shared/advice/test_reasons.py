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


@pytest.mark.parametrize("kind", ["misses_capot", "loses_trick"])
@pytest.mark.parametrize(
    ("rate", "told"), [(0, "on 0 deals in 10"), (0.2, "on only 2 deals in 10")]
)
def test_a_reason_says_only_of_some_deals_and_not_of_none(kind, rate, told):
    cause = Cause(kind=kind, other="TD", rate=rate, other_rate=0.8, card=None, seat=None)
    assert reason_of(cause).endswith(f"{told}, against 8 after 10♦")
