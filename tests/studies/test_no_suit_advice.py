"""The commands that give advice, at no trump and all trump."""

from collections import Counter
from functools import cache

import pytest

import belote_sim
from belote_sim import Card, Cards, InputError
from tests.support.games import taken
from tests.support.positions import fitting_deals, position_in
from tests.support.studies import CLUB

ALL = "classic:contracts=all"
TABLE = {"partner": CLUB, "opponents": CLUB, "seed": 1, "workers": 1}
ROUND_TWO = {"face_up": "7C", "round": 2, "rules": ALL, "deals": 2000, "no_levels": True}
NO_SUIT = pytest.mark.parametrize("named", ["NT", "AT"])


@cache
def played_at(named):
    return [record for record in taken(ALL, 1500) if record["bids"][-1] == named]


@pytest.mark.parametrize(
    ("hand", "best", "contract", "sure"),
    [
        ("AS TS AH AD AC", "NT", "no trump", "A♠ 10♠"),
        ("JS 9S JH JD JC", "AT", "all trump", "J♠ 9♠"),
    ],
)
def test_four_aces_name_no_trump_and_four_jacks_all_trump(hand, best, contract, sure):
    result = belote_sim.advise(hand, **ROUND_TWO, **TABLE)
    assert [option.bid for option in result.options] == ["pass", "S", "H", "D", "NT", "AT"]
    assert result.best == best and result.finding.startswith(f"Take {contract}: it is better")
    assert f"At {contract}, your sure tricks once you have the lead are: {sure}" in result.finding


@NO_SUIT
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
    position = {"hand": "7S 8S AH JH 7D 8D 7C 8C", "dealer": "W", "taker": "E", "rules": ALL}
    assert tops in belote_sim.odds(**position, trumps=named, infer="none").finding


def test_no_trump_has_no_belote_and_all_trump_tells_its_own_duty():
    position = {"hand": "7S JS AH JH 7D 8D 7C 8C", "dealer": "W", "taker": "E", "rules": ALL}
    with pytest.raises(InputError, match="There is no belote at no trump"):
        belote_sim.odds(**position, trumps="NT", play="KS", belote="N")
    with pytest.raises(InputError, match="must go higher in the suit led, at all trump"):
        belote_sim.review({**position, "seat": "E", "trumps": "AT", "play": "KS 7S"})
