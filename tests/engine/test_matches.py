from collections import Counter
from itertools import groupby

import pytest

import belote_sim
from belote_sim import InputError, bidder
from reference import referee
from reference.dealing import records
from tests.support import PRESETS
from tests.support.studies import played_matches


def matches(played):
    return [list(deals) for _, deals in groupby(played, lambda record: record["match"])]


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        "ffb:target=301,rounding=10,declarations=true",
        "classic:target=60,rounding=10,tie=held",
        "ffb:shuffle=cut,target=301,direction=counterclockwise",
        "ffb:length=4,target=100,rounding=10,tied_belote=held",
    ],
)
def test_the_referee_confirms_the_last_deal_and_winner_of_every_match(rules):
    arguments = {"matches": 300, "rules": rules, "seed": 1}
    played = matches(records("points+random", "random", command=belote_sim.match, **arguments))
    finals = [referee.judge_match(deals)[-1] for deals in played]
    result = belote_sim.match("points+random", "random", **arguments)
    assert result.a.win_rate.value == pytest.approx(sum(f["NS"] > f["EW"] for f in finals) / 300)
    assert result.b.final_score.value == pytest.approx(sum(f["EW"] for f in finals) / 300)
    assert result.deals_per_match.value == pytest.approx(sum(map(len, played)) / 300)
    first_won = sum(
        (f["NS"] > f["EW"]) == (d[0]["dealer"] in "NS") for f, d in zip(finals, played, strict=True)
    )
    assert result.first_dealer_win_rate.value == pytest.approx(first_won / 300)
    assert any(min(final.values()) >= result.rule_options.target for final in finals)


def test_strategies_see_the_match_score_and_the_held_points():
    seen = set()

    @bidder(compile=False)
    def watcher(view):
        seen.add((view.our_score, view.their_score, view.held))
        return view.face_up.suit

    played = matches(
        records("never", watcher, command=belote_sim.match, matches=150, rules="ffb", workers=1)
    )
    standings = [standing for deals in played for standing in referee.judge_match(deals)[:-1]]
    assert seen == {(s["EW"], s["NS"], s["held"]) for s in standings}
    assert any(held for *_, held in seen)


def test_a_match_in_which_nobody_takes_ends_with_a_message():
    with pytest.raises(InputError, match="nobody took in 2,000 deals"):
        belote_sim.match("never", "never", matches="1M")
    assert belote_sim.compare("never", "never+greedy", deals=100).match_win.value is None


def test_a_match_of_a_set_length_goes_on_only_while_it_is_level():
    rules = "classic:length=2,rounding=10"
    played = played_matches("points+random", "points+random", matches=150, rules=rules)
    assert all(referee.judge_match(deals) for deals in played)
    lengths = Counter(sum(bool(record["play"]) for record in deals) for deals in played)
    assert min(lengths) == 2 < max(lengths)
    assert "over 2 played deals" in belote_sim.match(matches=20, rules=rules, seed=1).finding
    with pytest.raises(InputError, match="how many deals are left"):
        belote_sim.advise("JH 9H AS 7D 8C", "7H", score="100-50", rules=rules)
