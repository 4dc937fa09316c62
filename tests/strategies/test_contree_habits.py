import pytest

import belote_sim
from belote_sim import DOUBLE, PASS, AuctionView, bidders

KINDS = ("opening", "answering", "overcalling", "competing", "doubling")


@pytest.mark.parametrize(
    ("team", "same"),
    [
        ("coached", "folk"),
        ("coached:" + ",".join(f"{kind}=true" for kind in KINDS), "expert"),
        ("doubler:level=999", "expert"),
    ],
)
def test_without_its_habit_each_bids_as_the_bidder_that_it_comes_from(team, same):
    assert belote_sim.compare(team, same, rules="contree", deals=2000, seed=1).margin.value == 0


@pytest.mark.parametrize(
    ("bids", "kind"),
    [
        ("", "opening"),
        ("80H pass", "answering"),
        ("80H", "overcalling"),
        ("80H 90D", "competing"),
        ("140S", "doubling"),
    ],
)
def test_a_turn_is_of_one_kind(bids, kind):
    view = AuctionView.of("JS AS TS 8S 7S 7H KC 8C", bids)
    usual, better = bidders.contree_folk(view), bidders.contree_expert(view)
    for each in KINDS:
        call = bidders.contree_coached.using(**{each: True})(view)
        assert call == (better if each == kind else usual)


def test_the_doubler_doubles_by_its_rule_or_never():
    view = AuctionView.of("JS 9S AS 8H AH AD 7C 8C", "120S")
    rule = bidders.contree_doubler.using(honours=2, aces=2, level=120)
    assert (rule(view), rule.using(obey=False)(view)) == (DOUBLE, PASS)
    assert rule.using(aces=3, obey=False)(view) == bidders.contree_expert(view) == DOUBLE
