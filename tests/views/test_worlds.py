import pytest

import belote_sim
from belote_sim import Game, PlayView, StrategyError, bidders, player, players, sample_world
from belote_sim.native.values import words_of
from belote_sim.players import learned
from reference.dealing import records
from tests.support import VARIANTS
from tests.support.games import games_of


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
