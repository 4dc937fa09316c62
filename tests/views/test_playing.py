import random

import pytest

import belote_sim
from belote_sim import NO_CARD, NOBODY, PASS, SUITS, Card, Cards, bidder, player
from belote_sim.native.values import words_of
from reference import referee
from reference.dealing import records
from tests.support import VARIANTS
from tests.support.cards import cards
from tests.support.games import heard, taken, view_at


def redealt(record, cards_played, seat, chance):
    """The record with two cards that `seat` has not seen exchanged."""
    hands = referee.contract(record)[2]
    seen = {*hands[seat], *record["play"].split()[:cards_played], record["face_up"]}
    hidden = [card for card in referee.PACK if card not in seen]
    if len(hidden) < 2:
        return record
    x, y = chance.sample(hidden, 2)

    def swap(text):
        return " ".join({x: y, y: x}.get(card, card) for card in text.split())

    return record | {
        "hands": {s: swap(h) for s, h in record["hands"].items()},
        "stock": swap(record["stock"]),
    }


@pytest.mark.parametrize("rules", VARIANTS[:4])
def test_redealing_the_hidden_cards_leaves_a_players_view_unchanged(rules):
    chance, compared = random.Random(1), 0
    for record in taken(rules, 25):
        for index, (seat, *_) in enumerate(referee.turns(record)):
            view, other = view_at(record, index), redealt(record, index, seat, chance)
            try:
                again = view_at(other, index)
            except belote_sim.InputError:
                continue  # the play so far would have been illegal
            if heard(other, index) == heard(record, index):
                assert words_of(again) == words_of(view)
                compared += other != record
    assert compared > 400


@pytest.mark.parametrize("rules", VARIANTS)
def test_a_view_tells_the_truth_about_the_play_so_far(rules):
    for record in taken(rules, 25):
        taker, trumps, dealt = referee.contract(record)
        order, history = record["play"].split(), []
        seats = [referee.next_seat(record, "N", steps) for steps in range(4)]
        for index, (seat, hands, trick, allowed, card) in enumerate(referee.turns(record)):
            view = view_at(record, index)
            assert (view.hand, view.legal, view.trick) == tuple(
                map(cards, (hands[seat], allowed, trick))
            )
            assert view.winning == cards(
                c for c in allowed if referee.winning_card([*trick, c], trumps) == c
            )
            assert view.led == (Card.parse(trick[0]) if trick else NO_CARD)
            assert view.partner_is_winning == (
                len(trick) > 1 and referee.winning_card(trick, trumps) == trick[-2]
            )
            assert (seats[view.taker], view.we_took) == (taker, seat in referee.TEAM[taker])
            assert view.leads == cards(order[:index:4])
            assert (
                view.our_points + view.their_points
                == cards(order[: index // 4 * 4]).with_trumps(view.trumps.lowest().suit).points
            )
            for number in range(1, 9):
                assert view.played_in(number) == cards(order[:index][4 * number - 4 : 4 * number])
            pair = {"K" + trumps, "Q" + trumps}
            announced = [
                i
                for i, s in enumerate(seats)
                if pair <= set(dealt[s]) and pair & set(order[:index])
            ]
            assert [view.belote] == (announced or [NOBODY])
            for number, other in enumerate(seats):
                assert view.played_by(number) == cards(c for s, c, _ in history if s == other)
                shown = heard(record, index)[1] or ({}, {})
                assert view.declared_by(number) == cards(shown[1].get(other, []))
                assert view.our_declarations == shown[0].get(referee.TEAM[seat], 0)
                assert not cards(hands[other]) - view.may_hold(number)
                for s, c, led in history:
                    assert (
                        s != other or c[1] == led or view.is_void(number, SUITS["SHDC".index(led)])
                    )
            history.append((seat, card, (trick or [card])[0][1]))


def test_failing_to_overtrump_rules_out_higher_trumps_only_where_the_rules_demand_it():
    from tests.support import RECORD

    hands = {
        "N": "AH 9S AS 7D 8C",
        "E": "KS QS TD 9D 7C",
        "S": "KH 8S AD KC QC",
        "W": "JH TS JD AC 9C",
    }
    record = RECORD | {
        "hands": hands,
        "stock": "7H 7S QH 9H KD 8H JS QD 8D TC JC",
        "play": "AH 9H 8H",
    }
    assert not view_at(record, 3).may_hold(2) & Cards.parse("JH")
    record |= {"play": "TH 9H 8H JH", "hands": hands}
    assert view_at(record, 4).may_hold(2) & Cards.parse("KH")
    partner_led = RECORD | {"hands": hands | {"N": "JH 9S AS 7D 8C", "W": "AH TS JD AC 9C"}}
    partner_led |= {"stock": "7H 7S QH TC KD 8H JS QD 8D 9H JC", "play": "TH QH 8H 9H"}
    assert not view_at(partner_led, 4).may_hold(2) & Cards.parse("JH")
    assert view_at(partner_led | {"rules": "casual"}, 4).may_hold(2) & Cards.parse("JH")


def _mixed(total, cards):
    return (
        total * 31 + cards.points + len(cards) + cards.highest().index + cards.lowest().rank
    ) % 65521


def _reads_everything(view):
    total = view.seat + view.partner + view.left + view.right + view.dealer + view.position
    total += view.round + view.passes + view.our_score + 2 * view.their_score + view.held
    total += view.taker + view.belote + view.winner + view.trick_size + view.trick_number
    total += view.our_points + 3 * view.their_points + view.our_tricks + 2 * view.their_tricks
    total += view.our_declarations + 2 * view.their_declarations + len(view.declared_by(view.left))
    total += view.hand.pattern(view.face_up.suit)
    total += view.we_took + view.is_leading + view.partner_is_winning + view.rules.must_ruff
    total += view.rules.target + view.rules.rounding + view.random(1000, salt=3)
    total += (
        view.face_up.points + view.led.suit.index + view.best.is_trump + view.best.beats(view.led)
    )
    for some in (view.hand, view.winning, view.trumps, view.trick, view.played, view.leads):
        total = _mixed(total, some)
    for seat in range(4):
        total = _mixed(total, view.may_hold(seat) | view.played_by(seat)) + view.is_void(
            seat, view.led.suit
        )
    total = _mixed(total, view.played_in(2) | view.masters | view.unseen.singletons)
    for card in view.hand.in_suits_of(view.trick) - view.hand.kings:
        total += card.index * (card in view.legal) + (card != view.face_up)
    return view.pick(view.legal, total)


def _bids_on_everything(view):
    total = (
        view.position
        + view.passes
        + view.dealer
        + view.our_score
        + view.held
        + len(view.unseen.aces)
    )
    for suit in SUITS:
        total = _mixed(total, view.hand.with_trumps(suit))
        if view.may_take(suit) and view.random(9, total) == 0:
            return suit
    return PASS


@pytest.mark.slow
def test_every_part_of_a_view_is_the_same_compiled_and_in_python():
    def played(compile):
        team = (
            bidder(compile=compile)(_bids_on_everything),
            player(compile=compile)(_reads_everything),
        )
        return records(
            team,
            "random",
            command=belote_sim.match,
            matches=12,
            workers=1,
            rules="ffb:declarations=true",
        )

    assert played(True) == played(False)
