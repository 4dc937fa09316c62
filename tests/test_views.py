import random
from copy import deepcopy

import pytest

import belote_sim
from belote_sim import NO_CARD, NOBODY, PASS, SUITS, Card, Cards, PlayView, bidder, player
from belote_sim.game import pack
from belote_sim.native.values import words_of
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.views.bidding import bid_view
from belote_sim.views.playing import play_view
from reference import referee
from reference.dealing import records
from tests.support import VARIANTS


def state(record, cards=0, **changes):
    cut = record | {"play": " ".join(record["play"].split()[:cards])} | changes
    return replay(parse_record(cut, parse_rules("classic"))).deal


def view_at(record, cards):
    deal = state(record, cards)
    return play_view(deal, deal.trick_size != 0)


def heard(record, cards, hands=None):
    """What the table has been told, by the referee's account."""
    _, trumps, dealt = referee.contract(record)
    hands = hands or dealt
    played, pair = set(record["play"].split()[:cards]), {"K" + trumps, "Q" + trumps}
    belote = [seat for seat, hand in hands.items() if pair <= set(hand) and pair & played]
    return belote, cards >= 4 and "declarations" in record["rules"] and referee.shown(hands, trumps)


def taken(rules, deals):
    return [r for r in records("random", "random", rules=rules, deals=deals) if r["play"]]


def cards(names):
    return Cards.parse(" ".join(names))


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


def test_redealing_the_hidden_cards_leaves_a_bidders_view_unchanged():
    chance = random.Random(1)
    for record in records("never", "never", deals=20):
        for passes in range(8):
            deal = state(record, bids=["pass"] * passes)
            other = deepcopy(deal)
            places = [pack.cards_at(deal.pack, place) for place in range(16)]
            for group in ([p for p in range(4) if p != passes % 4], list(pack.STOCK)):
                for place, moved in zip(
                    group, chance.sample([places[p] for p in group], len(group)), strict=True
                ):
                    places[place] = moved
            other.pack = pack.planes_of(places, 4)
            view = bid_view(deal, passes >= 4)
            assert other.pack != deal.pack
            assert words_of(bid_view(other, passes >= 4)) == words_of(view)
            assert view.hand == Cards.parse(record["hands"][referee.SEATS[view.seat]])
            assert (view.round, view.position) == (passes // 4 + 1, passes % 4 + 1)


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
    for cards in (view.hand, view.winning, view.trumps, view.trick, view.played, view.leads):
        total = _mixed(total, cards)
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


def test_a_python_strategy_is_called_on_its_real_turns_and_no_others():
    seen = []

    @player(compile=False)
    def spy(view):
        assert isinstance(view, PlayView)
        seen.append((referee.SEATS[view.seat], view.hand, view.trick))
        return view.legal.lowest()

    played = records(spy, "random", deals=150, workers=1)
    real = [
        (seat, cards(hands[seat]), cards(trick))
        for record in played
        if record["play"]
        for seat, hands, trick, _, _ in referee.turns(record)
        if seat in "NS"
    ]
    assert sorted(map(repr, map(_plain, seen))) == sorted(map(repr, map(_plain, real)))


def _plain(turn):
    return turn[0], turn[1].with_trumps(PASS), turn[2].with_trumps(PASS)
