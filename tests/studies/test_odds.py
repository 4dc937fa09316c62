from collections import Counter

import pytest

import belote_sim
from belote_sim import Card, InputError
from belote_sim.views.cards import Cards
from tests.support import VARIANTS
from tests.support.games import ALL_CONTRACTS, played_at, taken
from tests.support.positions import LEAD, fitting_deals, position_in


@pytest.mark.parametrize("rules", VARIANTS[:4])
def test_the_odds_without_inference_are_those_of_listing_every_deal(rules):
    for number, record in enumerate(taken(rules, 8)):
        cards = 20 + number % 5
        deals = list(fitting_deals(record, cards))
        result = belote_sim.odds(**position_in(record, cards), infer="none")
        assert (result.exact, result.worlds) == (True, len(deals))
        for card, by_seat in result.holds.items():
            for seat, chance in by_seat.items():
                held = sum(Card.parse(card) in hands["NESW".index(seat)] for hands in deals)
                assert [*chance.values()] == pytest.approx([held / len(deals)] * 3)
        trumps = Cards.parse(" ".join(rank + result.trumps for rank in "789TJQKA"))
        seats = ["NESW".index(seat) for seat in result.trump_splits[0].split]
        splits = Counter(tuple(len(hands[seat] & trumps) for seat in seats) for hands in deals)
        found = {tuple(each.split.values()): each.chance.value for each in result.trump_splits}
        assert found == pytest.approx({split: n / len(deals) for split, n in splits.items()})


def test_the_odds_read_the_bids_and_then_the_play():
    position = LEAD | {"taker": "E", "play": "7H QH 9H KH 7D 9D"}
    none, bids, whole = (
        belote_sim.odds(**position, infer=infer, worlds=2000, seed=1)
        for infer in ("none", "bids", "all")
    )
    assert bids.holds["JH"].E.low > none.holds["JH"].E.value
    assert whole.holds != bids.holds
    for result in (bids, whole):
        assert sum(each.chance.value for each in result.trump_splits) == pytest.approx(1)
        assert result.holders.groupby("card").chance.sum().to_numpy() == pytest.approx(1)
    with pytest.raises(InputError, match="Choose from: none, bids, all"):
        belote_sim.odds(**position, infer="some")


def test_the_odds_lead_with_their_conclusion():
    result = belote_sim.odds(**LEAD, taker="E", worlds=1000, seed=1)
    assert result.finding.startswith("East probably holds J♥, the highest trump that is out")
    assert str(result).index(result.finding) < str(result).index("Who holds each card")


def test_the_odds_read_a_take_as_the_named_opponents_make_it():
    def jack_with_the_taker(opponents):
        return belote_sim.odds(
            **LEAD, taker="E", opponents=opponents, worlds=2000, seed=1
        ).holds.JH.E

    assert jack_with_the_taker("always").value == pytest.approx(7 / 23, abs=0.05)
    assert jack_with_the_taker("expert").low > 0.5


@pytest.mark.parametrize("named", ["NT", "AT"])
def test_the_odds_of_each_suit_are_those_of_listing_every_deal(named):
    for number, record in enumerate(played_at(named)[:6]):
        cards = 20 + number % 5
        deals = list(fitting_deals(record, cards))
        result = belote_sim.odds(**position_in(record, cards), infer="none")
        assert (result.worlds, result.trump_splits) == (len(deals), [])
        for card, by_seat in result.holds.items():
            for seat, chance in by_seat.items():
                held = sum(Card.parse(card) in hands["NESW".index(seat)] for hands in deals)
                assert chance.value == pytest.approx(held / len(deals))
        for letter, ways in result.suit_splits.items():
            suit = Cards.parse(" ".join(rank + letter for rank in "789TJQKA"))
            seats = ["NESW".index(seat) for seat in ways[0].split]
            splits = Counter(tuple(len(hands[seat] & suit) for seat in seats) for hands in deals)
            found = {tuple(way.split.values()): way.chance.value for way in ways}
            assert found == pytest.approx({split: n / len(deals) for split, n in splits.items()})
        page = str(result).replace("no trump", "").replace("all trump", "")
        assert "trump" not in page.lower()


@pytest.mark.parametrize(("named", "tops"), [("NT", "A♠ 10♥ A♦ A♣"), ("AT", "J♠ 9♥ J♦ J♣")])
def test_the_odds_lead_with_the_highest_card_of_each_suit(named, tops):
    position = {
        "hand": "7S 8S AH JH 7D 8D 7C 8C",
        "dealer": "W",
        "taker": "E",
        "rules": ALL_CONTRACTS,
    }
    assert tops in belote_sim.odds(**position, trumps=named, infer="none").finding


def test_no_trump_has_no_belote_and_all_trump_tells_its_own_duty():
    position = {
        "hand": "7S JS AH JH 7D 8D 7C 8C",
        "dealer": "W",
        "taker": "E",
        "rules": ALL_CONTRACTS,
    }
    with pytest.raises(InputError, match="There is no belote at no trump"):
        belote_sim.odds(**position, trumps="NT", play="KS", belote="N")
    with pytest.raises(InputError, match="must go higher in the suit led, at all trump"):
        belote_sim.odds(**position, trumps="AT", play="KS 7S 8S AS  AD TD")
