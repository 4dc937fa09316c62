"""Reviews of Contrée, whose calls are judged on all eight cards."""

import pytest

import belote_sim
from belote_sim import InputError
from reference.dealing import records

DEAL = {"rules": "contree:direction=clockwise", "dealer": "W"}


def reviewed(record, **options):
    return belote_sim.review(DEAL | record, worlds=100, seed=1, **options)


def test_a_capot_on_nothing_is_a_mistake():
    result = reviewed({"bids": "capotH pass pass pass", "hands": {"N": "9H 8H 7H 9S 8S 7D 8C 7C"}})
    (bid,) = result.reviews[0].bids
    assert (bid.bid, bid.verdict, bid.holds) == ("capotH", "mistake", True)
    assert bid.expected_loss.low > 100
    assert result.reviews[0].calls == ["capotH", "pass", "pass", "pass"]
    assert "capot ♥" in str(result)


def test_a_pass_is_forced_after_partners_double():
    hands = {"W": "9H 8H 7H 9S 8S 7D 8C 7C"}
    (deal,) = reviewed({"bids": "100S double pass pass pass", "hands": hands}).reviews
    assert [(bid.seat, bid.verdict) for bid in deal.bids] == [("W", "forced")]


def test_a_deal_with_a_forgotten_card_takes_its_trumps_from_the_calls():
    hands = {"W": "TS 9S 7S QH KD QD 9D 7C"}
    record = {
        "bids": "100H double pass pass pass",
        "hands": hands,
        "play": "JH ? AH QH AS 8S JS TS",
    }
    (deal,) = reviewed(record).reviews
    assert [card.card for card in deal.cards] == ["QH", "TS"]
    assert (deal.trumps, deal.tricks[0].cards[1]) == ("H", "?")


@pytest.mark.slow
def test_each_call_and_card_of_a_seat_in_a_record_gets_a_verdict():
    (record,) = records("expert+learned", "expert+learned", rules="contree", deals=1)
    (deal,) = belote_sim.review(record, seats="N", worlds=60, seed=1).reviews
    first = (3 - "NESW".index(record["dealer"])) % 4
    assert [bid.bid for bid in deal.bids] == record["bids"][first::4]
    assert len(deal.cards) == 8
    assert "not judged" not in {each.verdict for each in (*deal.bids, *deal.cards)}


def test_one_review_cannot_mix_the_auctions():
    dealt = [records("always", "always", rules=rules, deals=1)[0] for rules in ("ffb", "contree")]
    with pytest.raises(InputError, match="mix the face-up game and Contrée"):
        belote_sim.review(dealt)


def test_a_pass_with_the_top_trumps_is_a_mistake_though_all_passed():
    hands = [" ".join(rank + suit for rank in "789TJQKA") for suit in "SHDC"]
    result = reviewed(
        {"bids": "p p p p", "hands": dict(zip("NESW", hands, strict=True))}, seats="N"
    )
    (bid,) = result.reviews[0].bids
    assert (bid.bid, bid.verdict, bid.best[-1]) == ("pass", "mistake", "S")
    assert "All passed" in str(result)


def test_all_trump_cannot_be_named_over_a_jack_that_forces_the_take():
    deal = {"rules": "classic:contracts=all,forced_take=jack", "dealer": "E", "taker": "S"}
    deal |= {"face_up": "JC", "trumps": "AT", "play": "JC"}
    with pytest.raises(InputError, match="the forehand must take"):
        belote_sim.review(deal | {"hands": {"S": "JS 9S JH 9H JD 9D JC QC"}})
