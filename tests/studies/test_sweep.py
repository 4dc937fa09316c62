import numpy as np
import pytest

import belote_sim
from belote_sim import InputError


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


def test_sweeps_side_by_side_name_the_largest_change_and_each_best(run):
    top = 'command = "sweep"\nteams = ["points"]\noverview = true\ndeals = 5000\n'
    axes = ("rules.rise_over_partner=true,false", "rules.declarations=false,true", "threshold=5,44")
    result = run(
        top + "".join(f'[[part]]\ntitle = "{axis[:9]}"\nvary = "{axis}"\n' for axis in axes)
    )
    more = f"{result.parts[1].changes[0].score.value:.0f} more points a deal"
    assert result.finding.splitlines()[0].endswith(
        f'{more} if sequences and fours are declared. In "threshold", the best is threshold=44.'
    )


@pytest.mark.slow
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
