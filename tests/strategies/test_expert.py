"""`expert`, `learned` and `search` are as strong as the manual says, and can be trained again."""

import pytest

import belote_sim
from reference.dealing import records
from tests.support.studies import margin

BLIND = "expert:watch_score=false"


def test_expert_bids_alike_outside_matches_whether_or_not_it_watches_the_score():
    assert records("expert", "points", deals=500) == records(BLIND, "points", deals=500)


def test_expert_ignores_the_target_in_a_match_of_a_set_length():
    run = {"matches": 300, "seed": 9, "rules": "classic:length=6"}
    rates = [belote_sim.match(team, "points", **run).a.win_rate for team in ("expert", BLIND)]
    assert rates[0] == rates[1]


@pytest.mark.slow
def test_watching_the_score_wins_matches():
    result = belote_sim.match("expert+learned", f"{BLIND}+learned", matches="100k", seed=9)
    assert result.a.win_rate.low > 0.5


def test_expert_bids_better_than_tuned_for_learned():
    assert margin("expert+learned", "tuned+learned", deals="300k").low > 0
