import pytest

import belote_sim
from tests.support import RECORD

RUN = {"worlds": 4, "seed": 1, "workers": 1}


def test_a_review_keeps_the_deals_number_and_follows_one_team_across_the_mirror():
    records = [RECORD | {"deal": 4711}, RECORD | {"deal": 4711, "swapped": 1}]
    result = belote_sim.review(records, seats="a", **RUN)
    assert [(deal.number, deal.deal) for deal in result.reviews] == [(1, 4711), (2, 4711)]
    assert [[card.seat for card in deal.cards] for deal in result.reviews] == [[*"NS"], [*"EW"]]
    assert [[bid.seat for bid in deal.bids] for deal in result.reviews] == [["N"], []]
    assert set(result.cards.deal_number) == {4711} and "Deal 4711" in str(result)


def test_seats_are_named_by_their_letters():
    result = belote_sim.review(RECORD, seats="o-e", method="open", **RUN)
    assert [card.seat for card in result.reviews[0].cards] == [*"EW"]
    with pytest.raises(belote_sim.InputError, match="seats is A, B, or letters"):
        belote_sim.review(RECORD, seats="us")
