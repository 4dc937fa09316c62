from collections import Counter
from itertools import pairwise

import pytest
from scipy.stats import chisquare

import belote_sim
from belote_sim import Game, InputError
from reference import referee
from tests.support import RECORD
from tests.support.studies import played_matches


def test_every_cut_pack_comes_from_the_deal_before_by_a_fair_stack_and_cut():
    teams = "points:threshold=60+greedy", "points:threshold=60+random"  # they often pass
    played = played_matches(*teams, matches=150, rules="classic:shuffle=cut")
    found = [referee.cuts_between(*pair) for deals in played for pair in pairwise(deals)]
    assert all(found)
    # With the other pile on top, a pack is the same but for a cut. So only passed deals tell the
    # cut, and only the stacks that no legal cut mimics tell the pile.
    cuts = Counter(ways[0][1] for ways in found if ways[0][0] is None)
    assert sorted(cuts) == list(range(3, 30))
    assert chisquare(list(cuts.values())).pvalue > 0.001
    piles = Counter(ways[0][0] for ways in found if len(ways) == 1)
    assert chisquare([piles["NS"], piles["EW"]]).pvalue > 0.001
    shuffled = played_matches(*teams, matches=3)
    assert [deals[0]["hands"] for deals in shuffled] == [deals[0]["hands"] for deals in played[:3]]
    assert not referee.cuts_between(*shuffled[0][:2])


def test_a_cut_pack_leaves_more_voids_than_a_shuffled_one():
    kept = belote_sim.match(
        matches=500, rules="ffb:shuffle=cut", seed=1, keep_deals=True
    ).kept_deals
    hands = kept.hand_n[kept.deal > 0].dropna()
    voids = sum(suit not in hand for hand in hands for suit in "SHDC")
    assert voids / (4 * len(hands)) > 0.08  # a shuffle leaves 6.99 %


def test_a_deal_of_a_cut_match_is_played_again_by_its_number():
    rules = "classic:shuffle=cut"
    record = played_matches(matches=3, rules=rules)[2][2]
    again = belote_sim.deal(2, match=2, seed=1, rules=rules).record
    assert again | {"match": 2} == record


@pytest.mark.parametrize(
    "ask",
    [
        belote_sim.simulate,
        belote_sim.hands,
        lambda rules: belote_sim.advise("JH 9H AS 7D 8C", "7H", rules=rules),
        lambda rules: belote_sim.deal(0, seed=1, rules=rules),
        lambda rules: belote_sim.replay(RECORD, rules=rules),
        lambda rules: Game.deal(1, rules=rules),
    ],
)
def test_the_cut_is_refused_outside_matches(ask):
    with pytest.raises(InputError, match="only for whole matches"):
        ask(rules="ffb:shuffle=cut")
