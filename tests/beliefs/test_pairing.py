import numpy as np
import pytest

from belote_sim import AuctionView, PlayView, bidders
from belote_sim.beliefs import reading
from belote_sim.beliefs.history import History
from belote_sim.notation.cards import write_cards
from belote_sim.studies.shared.advice.company import asking
from belote_sim.views.batch import as_flags
from belote_sim.views.worlds import hidden_from
from reference.calibration import positions
from reference.predictions import NamedTable

TEAM = "expert+learned"


def shares(likely):
    return np.array([as_flags(hands).mean(axis=0) for hands in likely.hands])


def test_the_bidders_would_have_made_a_long_auction_in_nearly_every_world():
    bids = ["80S", "pass", "90H", "100D", "pass", "pass", "110H", "120D", "pass", "pass", "pass"]
    view = PlayView.of(hand="JS TS 8S AH 7H 8D KC 7C", dealer="W", bids=bids, rules="contree")
    likely = NamedTable(TEAM, 1, "contree").likely(view, 100)

    def fits(world):
        hands = [write_cards(hand) for hand in world]
        return all(
            str(bidders.contree_expert(AuctionView.of(hands[turn % 4 - 1], bids[:turn]))) == call
            for turn, call in enumerate(bids)
            if turn % 4
        )

    assert likely.effective > 30
    assert np.mean([fits(world) for world in likely.hands.T.tolist()]) > 0.9


@pytest.mark.parametrize(
    ("rules", "seated", "versions"),
    [
        ("contree", TEAM, 1),
        ("coinche", TEAM, 1),
        ("contree", "folk+greedy", 1),
        ("contree", TEAM, 2),
    ],
)
def test_paired_hands_give_the_chances_that_every_deal_gives(monkeypatch, rules, seated, versions):
    table, games = NamedTable(TEAM, 1, rules), positions(seated, 20, 5, rules)
    histories = (History([game.play_view()] * versions) for game in games)
    history = next(each for each in histories if 50_000 < sum(each.ways) < 400_000)
    reader, ask = table.company.reader(history, table.rules), asking(table.table, table.rules)
    paired = reader.likely(ask, 2000, 7)
    monkeypatch.setattr(reading, "_FEWEST_DRAWS", 200_000)
    every = reader.likely(ask, 2000, 7)
    unread = reading.Reader(history, (), ()).likely(ask, 2000, 7)
    assert paired.effective < every.effective == np.inf
    assert shares(paired) == pytest.approx(shares(every), abs=0.06)
    assert np.abs(shares(unread) - shares(every)).max() > 0.25
    assert paired.fits == every.fits


def test_calls_that_the_bidder_would_never_make_still_show_their_suit():
    view = PlayView.of(
        hand="JS TS 8S AH 7H 8D KC 7C", dealer="W", bids="pass 160D pass pass pass", rules="contree"
    )
    likely = NamedTable("folk", 1, "contree").likely(view, 200)
    diamonds = np.bitwise_count(likely.hands & hidden_from(view).trumps).mean(axis=1)
    assert not likely.fits
    assert diamonds[0] > max(diamonds[1:]) + 0.5
