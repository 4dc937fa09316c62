import pytest

from belote_sim import AuctionView, Bid, bidders
from belote_sim.engine.table import Table


@pytest.mark.parametrize(
    ("hand", "bids", "call"),
    [
        ("JH 8H 7H AS 7S 8D 7D 7C", "", "80H"),
        ("9H 8H 7H AS 7S 8D 7D 7C", "pass", "80H"),
        ("JH 8H 7H KS 7S 8D 7D 7C", "", "pass"),
        ("JH 8H AS 8S 7S 8D 7D 7C", "", "pass"),
        ("JH 9H 7H AS 7S 8D 7D 7C", "", "90H"),
        ("JH 9H 8H 7H AS 8D 7D 7C", "", "100H"),
        ("JH 9H KH QH AS AD 7D 7C", "", "120H"),
        ("JH 9H 7H AS 7S 8D 7D 7C", "80D", "90H"),
        ("JH 8H 7H AS 7S 8D 7D 7C", "80D", "pass"),
        ("9H 8H AS AD 7S 8D 7D 7C", "80H pass", "110H"),
        ("KH QH 8S 9D 7S 8D 7D 7C", "80H pass", "90H"),
        ("7H 8H 8S 9D 7S 8D 7D 7C", "80H pass", "pass"),
        ("9H 8H AS AD 7S 8D 7D 7C", "80H pass 110H 120S 130H pass", "pass"),
        ("JH 8H 7H AS 7S 8D 7D 7C", "80H pass 100H pass", "pass"),
        ("JD 9D 8H 7H 7S 8S 8C 7C", "80D", "double"),
        ("KD TD 8D 7D AS 8S 8C 7C", "80D", "double"),
        ("KD TD 8D 7D KS 8S 8C 7C", "80D", "pass"),
    ],
)
def test_folk_bids_by_the_convention(hand, bids, call):
    assert bidders.contree_folk(AuctionView.of(hand, bids)) == Bid.parse(call)


@pytest.mark.parametrize(
    ("parameter", "bids", "call"),
    [
        ("threshold", "", "80H"),
        ("overcalling", "80S", "pass"),
        ("raising", "80H pass", "90H"),
        ("doubling", "80H", "double"),
    ],
)
def test_each_threshold_of_points_decides_its_own_call(parameter, bids, call):
    """The hand counts 60 for hearts, which is just enough for the lowest call of each kind."""
    view = AuctionView.of("JH 8H 7H KS 7S 8D 7D 7C", bids)
    never = dict.fromkeys(["threshold", "overcalling", "raising", "doubling"], 999)
    counting = bidders.contree_points.using(jack=40, trump=10, **never)
    assert counting.using(**{parameter: 60})(view) == Bid.parse(call)
    assert not counting.using(**{parameter: 61})(view)
    assert counting.using(**{parameter: 50})(view) in (
        Bid.parse("double"),
        Bid.parse("90H"),
        Bid.parse("100H"),
    )


@pytest.mark.parametrize("name", ["points", "folk", "random", "always", "never"])
def test_the_bidders_of_contree_vectorise(name):
    assert Table(1, []).vectorises(getattr(bidders, f"contree_{name}"))
