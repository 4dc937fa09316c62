import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, bidder
from tests.support import shipped


@pytest.mark.parametrize(
    ("rules", "method"),
    [
        ("classic", "computed"),
        ("casual:both_reach=higher,rounding=10,tie=made", "computed"),
        ("classic:declarations=true", "computed"),
        ("ffb", "played"),
        ("classic:length=2", "played"),
        ("classic:shuffle=cut", "played"),
        ("contree", "computed"),
        ("coinche", "computed"),
        ("contree:scoring=bid,rounding=1,target=1005,both_reach=extra_deal", "computed"),
        ("contree:rounding=1", "played"),
        ("contree:shuffle=cut", "played"),
    ],
)
def test_the_match_chance_of_compare_agrees_with_whole_matches(rules, method):
    teams = "points", "points:doubling=55" if rules.startswith("co") else "folk+greedy"
    compared = belote_sim.compare(*teams, deals="500k", rules=rules, seed=1)
    played = belote_sim.match(*teams, matches="100k", rules=rules, seed=2).a.win_rate
    assert compared.match_win_method == method
    assert compared.match_win.low < played.high
    assert played.low < compared.match_win.high


def test_a_strategy_that_reads_the_match_score_gets_real_matches():
    folk = shipped("bidder", "folk")

    def is_ahead(view):
        return view.our_score > view.their_score

    @bidder
    def coasting(view):
        return PASS if is_ahead(view) else folk(view)

    result = belote_sim.compare(coasting, "folk", deals="50k", seed=1)
    assert (result.match_win_method, result.margin.value) == ("played", 0)
    assert result.match_win.high < 0.5


def test_two_strategies_of_one_name_have_each_their_own_chance_in_a_match():
    @belote_sim.bidder(arrays={"need": np.array([3])})
    def by_length(view, need):
        suit = view.face_up.suit
        takes = view.round == 1 and len(view.hand.of(suit)) + 1 >= need[0]
        return suit if takes else belote_sim.PASS

    rash, run = by_length.using(need=np.array([1])), {"rules": "ffb", "deals": 2000, "seed": 1}
    both = belote_sim.compare(by_length, rash, against="points+heuristic", **run)
    assert both.b.match_win == belote_sim.compare(rash, "points+heuristic", **run).match_win
    assert both.a.match_win != both.b.match_win
    with pytest.raises(belote_sim.InputError, match="Two strategies are spelled by_length"):
        belote_sim.sweep("points", vary={"bidder": [by_length, rash]}, **run)
