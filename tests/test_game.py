import numpy as np
import pytest

import belote_sim
from belote_sim import (
    HEARTS,
    NOBODY,
    PASS,
    SPADES,
    BidView,
    Card,
    Game,
    InputError,
    PlayView,
    Strategy,
    StrategyError,
    bidders,
    player,
    players,
    sample_world,
    solve_world,
)
from belote_sim.bidders import points
from belote_sim.engine import keys
from belote_sim.engine.compiling import reads_match_score
from belote_sim.game import bits, starts
from belote_sim.game.contract import PASSED_CODE, Contract
from belote_sim.native.values import words_of
from belote_sim.notation.rules import parse_rules
from belote_sim.players import heuristic, learned
from belote_sim.views.words import word_of
from reference.dealing import records
from tests.support import RECORD, VARIANTS, write


def games_of(game, bidder=points, player=heuristic):
    """The game before each move, and at its end."""
    games = [game]
    while not game.is_over:
        view = game.view()
        games.append(game := game.after(bidder(view) if game.is_bidding else player(view)))
    return games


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
        ({}, "JH", "A move is a Suit, PASS or a Card"),
    ],
)
def test_an_illegal_move_is_refused_by_the_name_of_the_rule(cut, move, message):
    with pytest.raises(InputError, match=message):
        Game.from_record(RECORD | cut).after(move)


@pytest.mark.parametrize("rules", VARIANTS[:5])
def test_a_world_goes_on_as_the_game_does(rules):
    for number in range(10):
        games = games_of(Game.deal(2, number, rules), bidders.always, players.random)[1:]
        world = games[0].open_view()
        for game in games[:-1]:
            seen, real = world.seen(), game.view()
            seen._draw = real._draw  # a world has draws of its own
            assert (type(seen), words_of(seen)) == (PlayView, words_of(real))
            assert (world.is_over, world.score_of(0)) == (False, 0)
            world = world.after(players.random(real))
        assert world.is_over
        assert (world.score_of(2), world.score_of(3)) == games[-1].score
        assert world.points_of(1) == belote_sim.replay(games[-1].record())[0].points.EW


def rollout(view):
    """Play one sampled deal out after each card."""
    best, most = view.legal.lowest(), -1000
    for card in view.legal:
        world = sample_world(view, 0).after(card)
        while not world.is_over:
            world = world.after(learned(world.seen()))
        margin = world.score_of(view.seat) - world.score_of(view.left)
        if margin > most:
            best, most = card, margin
    return best


def test_a_player_that_plays_worlds_out_with_a_shipped_one_compiles_as_it_stands():
    run = {"deals": 3, "workers": 1, "rules": "ffb:declarations=true"}
    compiled, plain = (("always", player(compile=c)(rollout)) for c in (True, False))
    assert records(compiled, **run) == records(plain, **run)


def test_a_compiled_world_refuses_an_illegal_card():
    @player(sees_all_cards=True)
    def careless(world):
        return world.legal.lowest() if world.after(world.unseen.lowest()).is_over else world.led

    with pytest.raises(StrategyError, match="only go on by one of its legal cards"):
        belote_sim.simulate(careless, deals=5, seed=1)


def test_views_are_built_from_the_arguments_of_suggest_and_advise():
    view = PlayView.of(
        hand="KS QS 9S KD TD 9D 7C",
        dealer="W",
        taker="N",
        trumps="H",
        face_up="TH",
        play="KH QH AH 7H AD 8D 7D",
    )
    assert heuristic(view) in view.legal
    assert view.trump_suit == Card.parse("JH").suit
    bid = BidView.of(hand="JH 9H AS 7D 8C", face_up="7S", position=3, round=2, score="40-90")
    assert (bid.position, bid.round, bid.passes, bid.their_score) == (3, 2, 6, 90)
    assert (bid.hand, points(bid)) == (belote_sim.Cards.parse("JH 9H AS 7D 8C"), HEARTS)
    with pytest.raises(InputError, match="there twice"):
        BidView.of(hand="JH 9H AS 7D 8C", face_up="JH")


def test_every_shipped_strategy_can_be_imported():
    listing = belote_sim.strategies()
    for module, listed in ((bidders, listing.bidders), (players, listing.players)):
        assert sorted(module.__all__) == sorted(entry.name for entry in listed)
        for name in module.__all__:
            assert isinstance(getattr(module, name), Strategy)
            assert getattr(module, name).name == name


def test_a_strategy_called_from_compiled_code_keeps_its_parameters_and_arrays(tmp_path):
    source = """
        from belote_sim import bidder
        from belote_sim.bidders import tuned

        bold = tuned.using(boldness=9)

        @bidder
        def borrowed(view):
            return bold(view) if view.round == 1 else tuned(view, boldness=9)
    """
    file = write(tmp_path / "mine.py", source)
    assert records("borrowed", load=file, deals=200) == records("tuned:boldness=9", deals=200)
    assert [found.name for found in belote_sim.check(file)] == ["borrowed"]


def test_a_solutions_score_is_not_taken_for_the_score_of_the_match():
    @player(sees_all_cards=True)
    def solving(world):
        card = world.legal.lowest()
        return card if solve_world(world).our_score(card) else world.legal.highest()

    @player(sees_all_cards=True)
    def watching(world):
        return world.legal.lowest() if world.seen().our_score else world.legal.highest()

    assert not reads_match_score(players.search)
    assert not reads_match_score(solving)
    assert reads_match_score(watching)


def test_a_contract_comes_back_from_its_code():
    contracts = [Contract(passes, suit) for passes in range(8) for suit in bits.SUIT_CARDS]
    contracts.append(Contract(8, 0))
    assert [contract.code for contract in contracts] == list(range(PASSED_CODE + 1))
    assert [Contract.from_code(contract.code) for contract in contracts] == contracts


def test_a_key_refuses_a_value_that_its_field_cannot_hold():
    key = keys.Key(low=5, high=1)
    assert key.pack(low=7, high=1) == 15
    for value in (8, -1, np.array([0, 8])):
        with pytest.raises(OverflowError, match="the field low"):
            key.pack(low=value, high=0)
    with pytest.raises(OverflowError, match="need 33"):
        keys.Key(wide=2**31, more=1)


def test_the_highest_score_that_the_rules_allow_fits_its_key():
    by_rank = ["J9", "87", "AT", "KQ"]  # N-S hold four fours, and W the belote
    hands = [
        word_of(belote_sim.Cards.parse(" ".join(r + s for r in ranks for s in "SHDC")))
        for ranks in by_rank
    ]
    rules = parse_rules("classic:declarations=true,failed_belote=defence,rounding=10").packed
    deal = starts.at_first_lead(rules, 3, 0, Contract(1, bits.SUIT_CARDS[1]), hands)
    deal.tricks_done, deal.ns_tricks, deal.ns_cards = 8, 8, bits.PACK
    deal.settle()
    assert deal.score == [820, 0]
    assert keys.margins(np.array([keys.score_key(deal)])) == [820]
    assert keys.PLAY.field(np.array([keys.play_key(deal)]), "declared") == [55]
