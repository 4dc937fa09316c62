import pytest

from belote_sim.stats.estimate import estimate
from belote_sim.studies.shared.presentation.wording import how_often


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.99, "nearly every deal"),
        (0.94, "nine deals in ten"),
        (0.41, "four deals in ten"),
        (0.5, "one deal in two"),
        (0.26, "one deal in four"),
        (0.0123, "one deal in 81"),
        (0.00004, "one deal in 25,000"),
        (0, "no deal"),
    ],
)
def test_a_share_is_said_as_a_player_would(share, words):
    assert how_often(estimate(share)) == words
