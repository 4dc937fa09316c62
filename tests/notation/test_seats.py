"""The table customs: the way round, the cut, a match of a set length, and its score sheet."""

import pytest

import belote_sim
from belote_sim import Game, InputError, PlayView, StrategyError, bidder
from reference import referee
from reference.dealing import records
from tests.support import RECORD
from tests.support.studies import FRENCH

MIRROR = str.maketrans("EW", "WE")


def mirrored(record):
    """The same deal, as a table that plays counterclockwise names it."""
    hands = {seat.translate(MIRROR): hand for seat, hand in record["hands"].items()}
    return record | {"rules": FRENCH, "dealer": record["dealer"].translate(MIRROR), "hands": hands}


def remembered(record):
    taker, trumps, _ = referee.contract(record)
    cards = record["play"].split()
    tricks = [" ".join(cards[lead : lead + 4]) for lead in range(0, 32, 4)]
    return {"dealer": record["dealer"], "taker": taker, "trumps": trumps, "tricks": tricks}


def test_counterclockwise_deals_are_the_same_with_east_and_west_swapped():
    assert records(rules=FRENCH, deals=20) == [mirrored(record) for record in records(deals=20)]
    usual, french = (
        belote_sim.simulate(rules=rules, deals=50, seed=1, keep_deals=True).kept_deals
        for rules in ("classic", FRENCH)
    )
    assert list(french.columns) == list(usual.columns)
    assert french.hand_w.equals(usual.hand_e)
    assert french.five_e.equals(usual.five_w)
    for column in ("dealer", "taker", "belote"):
        assert list(french[column].dropna()) == [
            seat.translate(MIRROR) for seat in usual[column].dropna()
        ]


def test_every_reader_of_a_record_names_the_seats_the_way_round_of_its_rules():
    record = mirrored(RECORD) | {"play": "JH"}
    (replayed,) = belote_sim.replay(record)
    assert replayed.to_play == belote_sim.solve(record)[0].to_play == "W"
    assert "Play goes counterclockwise (N W S E).\nE deals" in str(replayed)
    game = Game.from_record(record)
    assert game.seat_names[game.to_move] == "W"
    assert "W is to play" in repr(game)
    assert game.record()["dealer"] == "E"
    with pytest.raises(InputError, match="K♠ by W: W must follow suit"):
        belote_sim.replay(record | {"play": "JH KS"})


def test_a_position_is_described_the_way_round_of_its_rules():
    position = {"hand": "KS QS TD 9D 7C QH 9S KD", "taker": "N", "trumps": "H", "play": "JH"}
    french = PlayView.of(**position, dealer="E", rules=FRENCH)
    assert repr(french) == repr(PlayView.of(**position, dealer="W"))
    suggested = belote_sim.suggest(**position, dealer="Est", rules=FRENCH, worlds=1, seed=1)
    assert suggested.seat == "W"
    assert "read counterclockwise" in " ".join(str(suggested).split())


def test_a_fault_names_the_seat_the_way_round_of_the_rules():
    @bidder(compile=False)
    def failing(view):
        raise RuntimeError

    with pytest.raises(StrategyError, match="deal 0 of seed 1, as W in"):
        belote_sim.deal(0, "never", failing, seed=1, rules=FRENCH)


def test_a_record_that_fits_only_the_other_way_round_is_told_so():
    with pytest.raises(InputError, match=r"read clockwise .* need direction=counterclockwise"):
        belote_sim.replay(mirrored(RECORD) | {"rules": "classic"})
    with pytest.raises(InputError, match="need direction=clockwise"):
        Game.from_record(RECORD | {"rules": FRENCH})
    with pytest.raises(InputError, match=r"Legal: Q♥\.$"):
        belote_sim.replay(RECORD | {"play": "JH KS"})


def test_a_remembered_deal_is_credited_to_the_right_seats_and_its_leader_is_checked():
    record = records("always+greedy", "always+greedy", rules=FRENCH, deals=4)[3]
    assert record["dealer"] == "E"
    deal = remembered(record) | {"leader": "Nord"}
    with pytest.raises(InputError, match=r"so S leads the first trick, not N.*fits counterclock"):
        belote_sim.solve(deal)
    result = belote_sim.review(deal, rules=FRENCH, worlds=1, seed=1)
    (review,) = result.reviews
    assert [card.seat for card in review.cards] == [turn[0] for turn in referee.turns(record)]
    hands = referee.contract(record)[2]
    assert all(set(review.hands[seat].split()) == set(hands[seat]) for seat in "NESW")
    assert review.direction == "counterclockwise"
    assert "read counterclockwise" in " ".join(str(result).split())
