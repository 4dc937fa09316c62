import pytest

import belote_sim
from belote_sim import HEARTS, NOBODY, PASS, SPADES, Card, Game, InputError, bidders, players
from belote_sim.native.values import words_of
from reference.dealing import records
from tests.support import RECORD, VARIANTS
from tests.support.games import games_of


def test_a_game_stepped_by_hand_is_the_deal_of_that_number():
    game = games_of(Game.deal(seed=1, number=42, rules="classic"))[-1]
    played = belote_sim.deal(42, seed=1)
    assert game.record() == played.record
    assert (game.score, game.outcome) == ((played.score.NS, played.score.EW), played.outcome)
    assert (game.to_move, game.legal) == (NOBODY, ())


@pytest.mark.parametrize("rules", VARIANTS[:4])
def test_games_draw_and_score_as_the_engine_does_and_come_back_from_their_records(rules):
    for record in records("random", "random", deals=12, rules=rules, seed=5):
        games = games_of(Game.deal(5, record["deal"], rules), bidders.random, players.random)
        assert games[-1].record() == record
        for game in games[:-1:5]:
            again = Game.from_record(game.record(), seed=5)
            assert (again, words_of(again.view())) == (game, words_of(game.view()))


def test_a_game_never_changes():
    game = Game.from_record(RECORD)
    before = game.record()
    assert len({game.after(card) for card in game.legal}) == 7
    assert game.record() == before


@pytest.mark.parametrize(
    ("cut", "move", "message"),
    [
        ({"play": "JH"}, Card.parse("KS"), "E must follow suit"),
        ({"play": "JH"}, HEARTS, "The bidding is over: E is to play"),
        ({"play": "", "bids": []}, SPADES, "in round 1 only the face-up suit"),
        ({"play": "", "bids": []}, Card.parse("JH"), "N is to speak"),
        ({"play": "", "bids": ["pass"] * 8}, PASS, "The deal is over"),
        ({}, "JH", "A move is a Suit, a Bid, PASS or a Card"),
    ],
)
def test_an_illegal_move_is_refused_by_the_name_of_the_rule(cut, move, message):
    with pytest.raises(InputError, match=message):
        Game.from_record(RECORD | cut).after(move)
