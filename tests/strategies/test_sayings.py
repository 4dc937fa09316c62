"""The club's sayings do what they say, and nothing else."""

import pytest

from belote_sim import Card, Cards, Game, PlayView
from belote_sim.bidders import points
from belote_sim.players import learned
from tests.support import shipped


def view_of(hand, play="", taker="E", dealer="W"):
    """Hearts are trumps."""
    return PlayView.of(hand=hand, dealer=dealer, taker=taker, trumps="H", play=play)


def cards_of(saying, view):
    player = shipped("player", f"saying_{saying}")
    return player(view), player.using(obey=False)(view)


@pytest.mark.parametrize(
    ("saying", "view", "obeying", "refusing"),
    [
        ("draw_trumps", ("JH 9H 7H AS 8S 7D 8D 7C", "", "N"), "JH 9H 7H", "AS 8S 7D 8D 7C"),
        ("trumps_to_partner", ("8H 7H AS 9S 8S 7D 8D 7C", "", "S"), "8H 7H", "AS 9S 8S 7D 8D 7C"),
        ("no_trumps_in_defence", ("8H 7H AS 9S 8S 7D 8D 7C",), "AS 9S 8S 7D 8D 7C", "8H 7H"),
        ("not_from_an_ace", ("AS 8S 7S AD 8D 7D AC 7C",), "AS AD AC", "8S 7S 8D 7D 7C"),
        ("aces_first", ("8H 7H AS 9S 8S 7D 8D 7C",), "AS", "8H 7H 9S 8S 7D 8D 7C"),
        ("singleton", ("8H 7H AS 9S 8S 7D 8D 7C",), "7C", "8H 7H AS 9S 8S 7D 8D"),
        (
            "return_the_suit",
            ("8H 7H 9S 7D 8D 7C 8C", "7S 8S AS QS", "E", "E"),
            "9S",
            "8H 7H 7D 8D 7C 8C",
        ),
        ("second_hand_low", ("AS KS 7S 8H 7H 7D 8D 7C", "QS"), "7S", "AS KS"),
        ("third_hand_high", ("TS KS 7S 8H 7H 7D 8D 7C", "8S QS"), "TS", "KS 7S"),
        ("ten_on_the_ace", ("TS KS 7S 8H 7H 7D 8D 7C", "AS QS"), "TS", "KS 7S"),
    ],
)
def test_one_player_obeys_a_saying_and_the_other_does_not(saying, view, obeying, refusing):
    obeyed, refused = cards_of(saying, view_of(*view))
    assert obeyed in Cards.parse(obeying)
    assert refused in Cards.parse(refusing)


def test_the_appel_asks_for_the_suit_of_an_ace():
    called, _ = cards_of("appel", view_of("AD 9D KS 8S 7S 9C 8C 7C", "JH 7H", taker="N"))
    assert called == Card.parse("9D")


def test_a_player_with_no_ace_to_show_makes_no_false_call():
    thrown, _ = cards_of("appel", view_of("9D 8D JS 8S 7S 9C 8C 7C", "JH 7H", taker="N"))
    assert thrown == Card.parse("JS")


@pytest.mark.parametrize(("call", "answer"), [("9D", "8D 7D"), ("9C", "8C 7C"), ("9S", "8S 7S")])
def test_partner_reads_the_appel_and_leads_that_suit(call, answer):
    view = view_of("8S 7S 8D 7D 8C 7C", f"JH 7H {call} 8H 9H QH KS KH", taker="N")
    assert cards_of("appel", view)[0] in Cards.parse(answer)


def test_a_picture_card_asks_for_nothing():
    view = view_of("8S 7S 8D 7D 8C 7C", "JH 7H QD 8H 9H QH 9C KH", taker="N")
    assert cards_of("appel", view) == (learned(view), learned(view))


def test_a_saying_about_leads_changes_no_other_card():
    game = Game.deal(seed=1, number=0)
    while game.is_bidding:
        game = game.after(points(game.view()))
    following = 0
    while not game.is_over:
        view = game.view()
        if not view.is_leading:
            following += 1
            assert {*cards_of("draw_trumps", view), *cards_of("singleton", view)} == {learned(view)}
        game = game.after(learned(view))
    assert following == 24


def test_a_view_of_only_some_cards_has_no_illegal_one_and_is_never_empty():
    view = view_of("AS KS 7S 8H 7H 7D 8D 7C", "QS")
    narrowed = view.only(Cards.parse("KS 7S 7D"))
    assert (narrowed.legal, narrowed.winning) == (Cards.parse("KS 7S"), Cards.parse("KS"))
    assert narrowed.hand == view.hand
    assert view.only(Cards.parse("7D")).legal == view.legal
