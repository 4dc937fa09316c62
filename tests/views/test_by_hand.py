import pytest

import belote_sim
from belote_sim import HEARTS, BidView, Card, InputError, PlayView
from belote_sim.bidders import points
from belote_sim.players import heuristic


def test_views_are_built_from_the_arguments_of_suggest_and_advise():
    view = PlayView.of(
        hand="KS QS 9S KD TD 9D 7C",
        dealer="W",
        taker="N",
        trumps="H",
        face_up="TH",
        play="KH QH AH 7H AD 8D 7D",
    )
    assert heuristic(view) in view.legal
    assert view.trump_suit == Card.parse("JH").suit
    bid = BidView.of(hand="JH 9H AS 7D 8C", face_up="7S", position=3, round=2, score="40-90")
    assert (bid.position, bid.round, bid.passes, bid.their_score) == (3, 2, 6, 90)
    assert (bid.hand, points(bid)) == (belote_sim.Cards.parse("JH 9H AS 7D 8C"), HEARTS)
    with pytest.raises(InputError, match="there twice"):
        BidView.of(hand="JH 9H AS 7D 8C", face_up="JH")
