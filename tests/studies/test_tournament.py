from collections import Counter

import numpy as np
import pytest

import belote_sim
from belote_sim import InputError
from tests.support import within


def test_a_tournament_ranks_teams_by_the_same_deals_as_compare():
    teams = ["random", "points+greedy", "Points"]
    result = belote_sim.tournament(*teams, deals="20k", seed=1)
    assert [rating.team for rating in result.ratings] == teams[::-1]
    assert result.ratings[0].elo.low > result.ratings[1].elo.high
    assert sum(rating.elo.value for rating in result.ratings) == pytest.approx(0, abs=1e-3)
    for pair in result.pairs:
        alone = belote_sim.compare(pair.team, pair.opponent, deals="20k", seed=1)
        assert pair.margin == pytest.approx(alone.margin)
        assert within(alone.match_win, pair.match_win.value)


@pytest.mark.parametrize(
    ("teams", "message"), [(["points"], "from 2 to"), (["folk", "folk"], "twice")]
)
def test_a_tournament_needs_different_teams(teams, message):
    with pytest.raises(InputError, match=message):
        belote_sim.tournament(teams)


def test_a_rating_that_a_head_to_head_contradicts_is_pointed_out():
    result = belote_sim.tournament("tuned", "folk", "never", "always", deals="30k", seed=1)
    assert [rating.team for rating in result.ratings[:2]] == ["folk", "tuned"]
    assert "but loses to the next, tuned" in result.finding
    assert "head to head, tuned beats folk" in str(result)


def test_a_gauntlet_that_is_spelled_false_is_a_whole_tournament():
    teams, size = ("folk", "never", "always"), {"deals": 100, "seed": 1}
    assert belote_sim.tournament(*teams, gauntlet="false", **size).challenger is None
    with pytest.raises(InputError, match="gauntlet must be true or false"):
        belote_sim.tournament(*teams, gauntlet="folk", **size)


def test_in_a_gauntlet_the_first_team_meets_the_field_as_it_would_in_a_tournament():
    teams, size = ("folk", "tuned", "never", "always"), {"deals": "10k", "seed": 1}
    gauntlet = belote_sim.tournament(*teams, gauntlet=True, **size)
    everybody = belote_sim.tournament(*teams, **size)
    with_folk = [pair for pair in everybody.pairs if "folk" in (pair.team, pair.opponent)]
    assert sorted(map(repr, gauntlet.pairs)) == sorted(map(repr, with_folk))
    assert (gauntlet.challenger, everybody.challenger) == ("folk", None)
    assert gauntlet.ratings[0].team == "tuned"
    assert gauntlet.finding.startswith(
        "folk beats 2 of 3 opponents, and loses to 1. It does worst against tuned"
    )


@pytest.mark.parametrize("gauntlet", [False, True])
def test_each_team_has_the_distribution_of_its_scores_in_all_its_meetings(gauntlet):
    small = {"deals": 1000, "seed": 1}
    result = belote_sim.tournament("folk", "points", "never", gauntlet=gauntlet, **small)
    for rated in result.ratings:
        scores = []
        for other in (pair.opponent for pair in result.pairs if pair.team == rated.team):
            kept = belote_sim.compare(rated.team, other, keep_deals=True, **small).kept_deals
            scores += list(kept.score_ew.where(kept.swapped == 1, kept.score_ns))
        own = result.scores[result.scores.team == rated.team]
        assert dict(zip(own.score, own.plays, strict=True)) == Counter(scores)
        assert own.share.sum() == pytest.approx(1)
        assert rated.score.value == pytest.approx(np.mean(scores))
        half = 1.96 * np.std(scores) / small["deals"] ** 0.5
        assert rated.score.high - rated.score.value == pytest.approx(half, rel=0.02)
        percentiles = np.percentile(scores, [10, 25, 50, 75, 90], method="inverted_cdf")
        assert " | ".join(map(str, percentiles)) in result.to_markdown("points_a_deal")
    assert "scores" in result.plots
