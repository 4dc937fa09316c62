import json

import numpy as np
import pytest

import belote_sim
from belote_sim import InputError
from reference import referee
from tests.support import within


def test_a_comparison_is_the_mean_of_each_deal_played_both_ways(tmp_path):
    arguments = {"deals": 4000, "seed": 1, "keep_deals": True}
    home = belote_sim.simulate("points", "folk+greedy", **arguments).kept_deals.margin
    away = -belote_sim.simulate("folk+greedy", "points", **arguments).kept_deals.margin
    file = tmp_path / "most.jsonl"
    result = belote_sim.compare("points", "folk+greedy", differences=file, top=3, **arguments)
    pairs = (home + away) / 2
    assert result.margin.value == pytest.approx(pairs.mean())
    assert result.margin.high - result.margin.value == pytest.approx(1.96 * pairs.sem(), rel=0.01)
    assert result.variance_saved == pytest.approx(
        1 - 2 * pairs.var() / np.var([*home, *away], ddof=1)
    )
    assert result.differing_deals == (pairs != 0).sum()
    assert sum(part.value for part in result.sources.values()) == pytest.approx(result.margin.value)
    assert list(result.kept_deals.query("swapped == 1").margin) == list(-away)

    most = list(pairs.abs().sort_values(ascending=False, kind="stable").index[:3])
    assert list(result.differences.deal) == most
    written = [referee.judge(json.loads(line))["score"] for line in file.open()]
    assert [s["NS"] - s["EW"] for s in written] == [m for n in most for m in (home[n], -away[n])]


def test_the_margin_is_traced_to_the_part_of_the_game_that_differs():
    from tests.support import shipped

    heuristic, greedy = shipped("player", "heuristic"), shipped("player", "greedy")

    @belote_sim.player
    def only_defends_well(view):
        return greedy(view) if view.we_took else heuristic(view, True, True, True)

    sources = belote_sim.compare(only_defends_well, "greedy", deals="50k", seed=1).sources
    assert sources.in_defence.low > 1
    assert (sources.as_taker.value, sources.bid_differently.value) == (0, 0)
    sources = belote_sim.compare("points", "folk", deals="50k", seed=1).sources
    assert (sources.as_taker.value, sources.in_defence.value) == (0, 0)


def test_teams_that_never_differ_are_reported_as_such():
    result = belote_sim.compare("points", "points+heuristic", until_decided=True, seed=1)
    assert (result.verdict, result.differing_deals, result.match_win.value) == ("undecided", 0, 0.5)
    assert "never differed" in result.finding


def test_undecided_says_where_the_difference_may_lie_and_what_would_tell():
    result = belote_sim.compare("random", "random:salt=1", deals=2000, seed=1)
    assert result.verdict == "undecided"
    assert "not the same as equal" in result.finding
    assert f"{result.more_deals_needed:,} more deals" in result.finding


def test_a_clear_difference_stops_early_and_a_precision_is_reached():
    decided = belote_sim.compare("random", "points", until_decided=True, deals="1G", seed=1)
    assert (decided.verdict, decided.stopped_early) == ("b", True)
    assert decided.deals < 1000
    precise = belote_sim.compare("heuristic", "greedy", precision=0.4, seed=1).margin
    assert 0.35 < precise.high - precise.value <= 0.4
    assert "cap" in str(belote_sim.compare("heuristic", "greedy", precision=0.01, deals=500))


@pytest.mark.parametrize(
    ("vary", "spell"),
    [
        ("threshold=35..55:10", lambda v: (f"points:threshold={v}+random", "classic")),
        ("player.salt=1,2", lambda v: (f"points+random:salt={v}", "classic")),
        ("rules.tie=made,fails", lambda v: ("points+random", f"classic:tie={v}")),
    ],
)
def test_each_point_of_a_sweep_is_the_comparison_that_it_stands_for(vary, spell):
    arguments = {"deals": 3000, "seed": 1}
    swept = belote_sim.sweep("points+random", vary=vary, against="folk+greedy", **arguments)
    for point in swept.points:
        team, rules = spell(*point.params.values())
        alone = belote_sim.compare(team, "folk+greedy", rules=rules, keep_deals=True, **arguments)
        assert (point.margin, point.match_win) == (alone.margin, alone.match_win)
        kept = alone.kept_deals
        took = kept.taker.notna() & (kept.taker.isin(["N", "S"]) == (kept.swapped == 0))
        assert point.take_rate.value == pytest.approx(took.mean())
        assert point.made_rate.value == pytest.approx(kept.made[took].mean())
        assert point.passed_rate.value == pytest.approx(kept.taker.isna().mean())
        assert point.score.value == pytest.approx(
            kept.score_ns.where(kept.swapped == 0, kept.score_ew).mean()
        )


def test_a_sweep_names_its_opponent_and_warns_at_the_edge():
    result = belote_sim.sweep(
        "points:jack=30", vary={"threshold": range(20, 31, 5)}, deals="20k", seed=1
    )
    assert (result.against.team, result.best.params, result.at_edge) == (
        "points+heuristic",
        {"threshold": 30},
        ["threshold"],
    )
    assert result.finding.startswith("Against points+heuristic, the best threshold is 30. ")
    assert f"then loses by {-result.best.margin.value:.1f} ± " in result.finding
    assert "edge" in str(result)


def test_a_sweeps_headline_names_the_values_that_could_be_as_good():
    result = belote_sim.sweep("points", vary={"threshold": [20, 42, 43]}, deals="2k", seed=1)
    (rival,) = {42, 43} - {result.best.params["threshold"]}
    assert f"though {rival} could be as good" in result.finding


def test_a_grid_has_every_pair_of_values_and_a_range_has_both_ends():
    result = belote_sim.sweep(
        "points", vary=["threshold=40..47:5", "aces_first=true,false"], deals=100
    )
    assert [tuple(p.params.values()) for p in result.points] == [
        (t, a) for t in (40, 45, 47) for a in (True, False)
    ]
    assert list(result.curve.columns[:3]) == ["threshold", "aces_first", "margin"]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("threshold=", "no values"),
        ("threshold=60..30", "backward"),
        ("threshold=30..60:0", "above zero"),
        ("threshold=30..60:0.5", "whole number"),
        ("treshold=1,2", "Did you mean 'threshold'"),
        ("threshold=1..1e12", "limit is 500"),
        (["threshold=1..30", "jack=1..30"], "900 points"),
        (["threshold=1,2", "bidder.threshold=3,4"], "varied twice"),
        (["threshold=1,2", "jack=1,2", "nine=1,2"], "not 3"),
        ("rules.tye=made", "Did you mean 'tie'"),
        ("threshold=1,1", "a value twice"),
    ],
)
def test_a_bad_range_is_refused_before_any_play(vary, message):
    with pytest.raises(InputError, match=message):
        belote_sim.sweep("points", vary=vary, deals="1000G")


def test_a_parameter_of_both_roles_must_say_whose():
    with pytest.raises(InputError, match=r"bidder\.salt or player\.salt"):
        belote_sim.sweep("random", vary="salt=1,2")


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


def test_a_run_is_not_overwritten_by_the_word_false(tmp_path):
    first = belote_sim.compare("folk", "never", deals=100, seed=1, out=tmp_path)
    with pytest.raises(InputError, match="overwrite"):
        belote_sim.compare("folk", "always", deals=100, seed=1, out=tmp_path, overwrite="false")
    assert belote_sim.load(tmp_path).margin == first.margin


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
