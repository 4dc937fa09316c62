from itertools import combinations

import pytest

from belote_sim import Card, Cards, PlayView, sample_world, solve_world
from belote_sim.network import facts, worth_playing
from belote_sim.network.certainties import outlook_of
from belote_sim.views.words import word_of
from tests.support.network import CONTREE_RULES, NO_SUIT_RULES, RULES, views


def north_to_play(hand, play="", dealer="W"):
    return PlayView.of(hand=hand, dealer=dealer, taker="N", trumps="H", face_up="10H", play=play)


@pytest.mark.parametrize("rules", RULES + CONTREE_RULES + NO_SUIT_RULES)
def test_one_card_worth_playing_is_as_good_as_each_other_card_in_every_world(rules):
    dropped = 0
    for view in views(rules, 40):
        kept = worth_playing(view)
        assert kept
        assert not kept - view.legal
        if kept == view.legal or len(view.hand) > 6:
            continue
        ends = [solve_world(sample_world(view, salt)) for salt in range(4)]
        margins = {c: [end.our_score(c) - end.their_score(c) for end in ends] for c in view.legal}
        for card in view.legal - kept:
            dropped += 1
            assert any(all(map(int.__ge__, margins[other], margins[card])) for other in kept), view
    assert dropped > 100


def plainly_possible(view):
    """What each other seat holds in some deal of the unseen cards."""
    seats = view.left, view.partner, view.right
    may = [set(view.may_hold(seat)) for seat in seats]
    sizes = [8 - len(view.played_by(seat)) for seat in seats]
    found = [0, 0, 0]
    for left in combinations(may[0], sizes[0]):
        for partner in combinations(may[1].difference(left), sizes[1]):
            right = set(view.unseen).difference(left, partner)
            if right <= may[2]:
                hands = left, partner, right
                found = [
                    so_far | sum(map(word_of, hand))
                    for so_far, hand in zip(found, hands, strict=True)
                ]
    return found


def test_counting_rules_out_just_the_cards_that_a_seat_holds_in_no_deal():
    narrowed = 0
    for view in views("classic", 25):
        if len(view.hand) <= 3:
            outlook = outlook_of(view, facts.position_of(view))
            assert [outlook.left, outlook.partner, outlook.right] == plainly_possible(view)
            narrowed += outlook.left != word_of(view.may_hold(view.left))
    assert narrowed > 10


def test_of_equal_cards_only_the_lowest_is_worth_playing():
    view = north_to_play("7S 8S 9S 7H 8H 10H 7D 9D")
    assert worth_playing(view) == Cards.parse("7S 7H 10H 7D 9D")
    assert worth_playing(view.only(Cards.parse("8S 9S 8H"))) == Cards.parse("8S 8H")


def test_cards_become_equal_once_the_one_between_them_is_played():
    view = north_to_play("7S 9S 7H 8H 10H 7D 9D AC", play="AS 8S JS", dealer="N")
    assert worth_playing(view) == Cards.parse("7S")


def test_a_ten_is_not_thrown_under_the_ace_when_the_king_would_do():
    view = north_to_play("10S KS 7H 8H 10H 7D 9D AC", play="AS 8S JS", dealer="N")
    assert worth_playing(view) == Cards.parse("KS")


def test_a_trick_that_is_surely_won_gets_the_higher_of_two_neighbours():
    view = north_to_play("10S KS 7H 8H 10H 7D 9D AC", play="8S AS JS", dealer="N")
    assert worth_playing(view) == Cards.parse("10S")


def test_a_hand_of_masters_draws_trumps_with_its_cheapest():
    assert worth_playing(north_to_play("JH 9H AH 10H KH AS 10S AD")).lowest() == Card.parse("KH")


def north_without_a_suit(named, hand, play=""):
    bids, dealer = f"80{named} pass pass pass", "N" if play else "W"
    return PlayView.of(
        hand=hand, dealer=dealer, bids=bids, play=play, rules="contree:contracts=all"
    )


def test_nines_are_as_worthless_as_eights_at_no_trump_but_not_at_all_trump():
    hand = "7S 8S 9S 8H 9H 7D AD QC"
    assert worth_playing(north_without_a_suit("NT", hand)) == Cards.parse("7S 8H 7D AD QC")
    assert worth_playing(north_without_a_suit("AT", hand)) == Cards.parse("7S 9S 8H 9H 7D AD QC")


def test_at_all_trump_a_trick_that_is_surely_lost_gets_the_ace_and_not_the_nine():
    view = north_without_a_suit("AT", "9S AS 7H 8H 10H 7D 9D AC", play="7S 8S JS")
    assert worth_playing(view) == Cards.parse("AS")
