"""Sweeps under several conditions, and of one threshold against another."""

import pytest
from matplotlib.text import Text

import belote_sim
from belote_sim import InputError
from belote_sim.commands.result import document_of
from belote_sim.players import heuristic
from tests.support import write
from tests.support.studies import SMALL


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


def test_each_set_of_rules_has_the_curve_of_its_own_sweep():
    sets, thresholds = ["ffb", "classic:tie=made,rounding=10"], "threshold=40,48"
    both = belote_sim.sweep("points", vary=[f"rules={','.join(sets)}", thresholds], **SMALL)
    alone = [belote_sim.sweep("points", vary=thresholds, rules=each, **SMALL) for each in sets]
    assert [each.margin for each in both.points] == [p.margin for a in alone for p in a.points]
    assert both.finding.startswith("If the rules are ffb, the best threshold is")
    again = belote_sim.sweep("points", vary=["rules=ffb,classic"], rules=both.rules, **SMALL)
    assert "If instead the rules are classic" in again.finding


def test_an_experiment_sweeps_over_a_file_of_rules_beside_it(tmp_path):
    write(tmp_path / "club.toml", 'preset = "ffb"\ntie = "made"')
    study = 'command = "sweep"\nteams = ["points"]\nvary = "rules=classic,club.toml"\ndeals = 100'
    result = belote_sim.run(write(tmp_path / "study.toml", study))
    assert [point.params.rules for point in result.points] == ["classic", "ffb:tie=made"]
    assert "rules=classic,ffb:tie=made" in document_of(result).sections[0].command


def test_each_opponent_gives_the_margin_of_its_own_comparison():
    others = ["folk+greedy", "points:threshold=30,jack=20", heuristic.using(aces_first=False)]
    result = belote_sim.sweep("points", vary={"against": others}, **SMALL)
    margins = [belote_sim.compare("points", other, **SMALL).margin for other in others]
    assert [point.margin for point in result.points] == margins
    assert result.finding.startswith("If the opponent is folk+greedy, the team wins by")
    assert result.plots[0] == "margins"


def test_a_threshold_has_a_best_reply_to_each_opponent():
    result = belote_sim.sweep("points", vary=["threshold=36,44", "against=folk,always"], **SMALL)
    assert [best.given.against for best in result.best_by] == ["folk", "always"]
    assert list(result.matrix) == ["threshold", "against=folk", "against=always"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": "position=1..4"}, "`belote-sim hands` gives"),
        ({"vary": "rules=classic,contree"}, "cannot play both"),
        ({"vary": "rules=classic,fbb"}, "ffb"),
        ({"vary": "rules=classic,ffb", "rules": "casual"}, "leave out --rules"),
        ({"vary": "against=folk,never", "against": "folk"}, "leave out --against"),
        ({"vary": "against=folk,folk"}, "twice"),
    ],
)
def test_a_sweep_that_cannot_be_played_says_what_to_do(options, message):
    with pytest.raises(InputError, match=message):
        belote_sim.sweep("points", **options)


@pytest.mark.parametrize("vary", ["rules=contree,coinche", "aces_first=true,false"])
def test_a_sweep_of_contree_speaks_of_contracts_and_not_of_takes(vary):
    rules = "classic" if "coinche" in vary else "contree"
    result = belote_sim.sweep("points", vary=vary, rules=rules, deals=500, seed=1)
    labels = [text.get_text() for text in result.plot("rates").findobj(Text)]
    shown = " ".join([str(result), *labels]).lower()
    assert ("contracts %" in shown or "of its contracts" in shown) and "take" not in shown
