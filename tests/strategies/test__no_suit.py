"""The shipped bidders under `contracts=all`."""

import pytest

import belote_sim
from belote_sim import ALL_TRUMP, NO_TRUMP, PASS, SPADES, AuctionView, Bid, BidView, bidders

FACE_UP, CONTREE = "classic:contracts=all", "contree:contracts=all"


@pytest.mark.parametrize("name", ["points", "folk", "expert"])
@pytest.mark.parametrize(
    ("hand", "named"),
    [
        ("AS AD AC TS TD", NO_TRUMP),
        ("JS JD JC JH 8H", ALL_TRUMP),
        ("JS 9S AS TS 7D", SPADES),
        ("AS 8S 7D 8D 7C", PASS),
    ],
)
def test_a_face_up_bidder_names_what_any_player_would(name, hand, named):
    bidder = getattr(bidders, name)
    assert bidder(BidView.of(hand, "7H", round=2, rules=FACE_UP)) == named
    assert bidder(BidView.of(hand, "7H", round=1, rules=FACE_UP)) not in (NO_TRUMP, ALL_TRUMP)
    assert bidder(BidView.of(hand, "7H", round=2)) not in (NO_TRUMP, ALL_TRUMP)


@pytest.mark.parametrize("name", ["points", "folk", "expert"])
@pytest.mark.parametrize(
    ("hand", "named"),
    [("AS TS AH TH AD 7D AC 7C", NO_TRUMP), ("JS 9S JH 9H JD 7D JC 7C", ALL_TRUMP)],
)
def test_in_contree_six_masters_open_without_a_suit_and_double_it(name, hand, named):
    bidder = getattr(bidders, f"contree_{name}")
    assert bidder(AuctionView.of(hand, rules=CONTREE)).suit == named
    assert bidder(AuctionView.of(hand, str(Bid(120, named)), rules=CONTREE)) == Bid.parse("double")
    assert str(named) not in str(bidder(AuctionView.of(hand)))


@pytest.mark.parametrize(
    ("hand", "bids", "call"),
    [
        ("AS TS AH 7H 8D 7D 8C 7C", "", "80NT"),
        ("AS TH AD 7H 8S 7D 8C 7C", "", "pass"),
        ("JS 9S JH 7H JD 7D 8C 7C", "", "90AT"),
        ("JS 9S JH 8S 8D 7D 8C 7C", "", "80S"),
        ("AS 8S 8H 7H 8D 7D 8C 7C", "80NT pass", "90NT"),
        ("JS 8S KH QH 8D 7D 8C 7C", "80AT pass", "100AT"),
        ("AS 8S 8H 7H 8D 7D 8C 7C", "80AT pass", "pass"),
        ("JS 9H 8H 7H 8D 7D 8C 7C", "80AT", "pass"),
    ],
)
def test_folk_counts_its_masters(hand, bids, call):
    assert bidders.contree_folk(AuctionView.of(hand, bids, rules=CONTREE)) == Bid.parse(call)


def test_the_doublers_rule_is_for_suits_alone():
    view = AuctionView.of("7S 8S 7H 8H QD 8D 7C KC", "80AT", rules=CONTREE)
    assert bidders.contree_doubler(view) == bidders.contree_expert(view) == PASS


@pytest.mark.parametrize("rules", [FACE_UP, CONTREE])
def test_expert_names_both_unless_it_may_not(rules):
    teams = "expert", "expert:no_suit=false"
    kinds = belote_sim.simulate(*teams, rules=rules, deals=3000, seed=1).kinds
    named = kinds[(kinds.contracts > 0) & (kinds.kind != "suit")]
    assert list(zip(named.team, named.kind, strict=True)) == [("A", "no trump"), ("A", "all trump")]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [FACE_UP, CONTREE])
def test_an_expert_that_may_name_them_gains_on_one_that_may_not(rules):
    teams = "expert+learned", "expert:no_suit=false+learned"
    assert belote_sim.compare(*teams, rules=rules, deals="100k", seed=78, top=0).margin.low > 0.3
