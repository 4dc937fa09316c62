import numpy as np
import pytest

import belote_sim
from belote_sim import AuctionView, Bid, bidders


def compare(a, b, **options):
    return belote_sim.compare(a, b, rules="contree", deals=4000, seed=77, top=0, **options).margin


def test_expert_beats_the_count():
    assert compare("expert+learned", "points+learned").low > 25


@pytest.mark.parametrize("opponents", ["folk", "expert"])
def test_a_person_who_bids_by_the_convention_does_better_opposite_expert(opponents):
    assert compare("expert with folk", "folk", against=opponents).low > 0


def test_it_doubles_and_redoubles_and_its_first_bid_in_a_suit_shows_the_suit():
    found = belote_sim.decisions(
        "expert", "expert", role="bidder", rules="contree", deals=5000, seed=1
    )
    assert {1, 2} <= set(found.choice)
    opens = (found.choice > 2) & (found.batch.last_bid_of(found.batch.partner) == 0)
    trumps = found.batch.hand.reshape(-1, 4, 8)[
        np.flatnonzero(opens), (found.choice[opens] - 3) // 10
    ]
    assert ((trumps.sum(axis=1) >= 3) | (trumps[:, 2] & trumps[:, 4])).all()


@pytest.mark.parametrize(
    ("hand", "bids", "call"),
    [
        ("JH 9H AH TH KH AS TS AD", "", "capotH"),
        ("JS 9S AS TS 8H AH AD 7C", "120S", "double"),
        ("7S 8S 7H 8H QD 8D 7C KC", "", "pass"),
    ],
)
def test_it_makes_the_calls_that_any_player_would(hand, bids, call):
    assert bidders.contree_expert(AuctionView.of(hand, bids)) == Bid.parse(call)
