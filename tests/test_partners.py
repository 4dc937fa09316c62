import pytest

import belote_sim
from belote_sim import Game, InputError, bidders, players
from belote_sim.plugins.catalogue import Catalogue
from reference.dealing import records
from tests.support import timeless, write

CATALOGUE = Catalogue()


def by_hand(number, seats):
    game = Game.deal(seed=1, number=number)
    while not game.is_over:
        bidder, player = seats[game.to_move].split("+")
        strategy = getattr(bidders, bidder) if game.is_bidding else getattr(players, player)
        game = game.after(strategy(game.view()))
    return game.record()


@pytest.mark.parametrize(
    "seats",
    [
        ["points+heuristic", "random+random", "folk+greedy", "points+greedy"],
        ["points+heuristic", "points+heuristic", "folk+greedy", "folk+greedy"],
        ["folk+random", "points+greedy", "folk+heuristic", "points+greedy"],
    ],
)
def test_each_seat_has_its_own_strategies(seats):
    north, east, south, west = seats
    played = records(f"{north} with {south}", f"{east} with {west}", deals=60)
    assert played == [by_hand(number, seats) for number in range(60)]


def test_a_team_with_itself_gives_its_own_figures():
    run = {"deals": 500, "seed": 1}
    doubled = belote_sim.compare("folk+greedy with folk+greedy", "points", **run)
    assert timeless(doubled) == timeless(belote_sim.compare("folk+greedy", "points", **run))


def test_a_sweep_of_unlike_partners_is_the_comparisons_that_it_stands_for():
    run = {"deals": 1500, "seed": 1}
    swept = belote_sim.sweep(
        "folk+greedy with points", vary="threshold=30,40,50", against="points with folk", **run
    )
    for point in swept.points:
        team = f"folk+greedy with points:threshold={point.params['threshold']}"
        alone = belote_sim.compare(team, "points with folk", keep_deals=True, **run)
        assert point.margin == alone.margin
    assert alone.a.partner.bidder.params["threshold"] == 50


def test_every_command_that_takes_a_team_takes_unlike_partners():
    team, run = "points with folk+greedy", {"deals": 300, "seed": 1}
    results = [
        belote_sim.match(team, matches=20, seed=1),
        belote_sim.tournament(team, "points", **run),
        belote_sim.advise("JH 9H AS 7D 8C", "7S", 3, partner=team, opponents=team, **run),
        belote_sim.hands(team, repeat_with="random with folk", **run),
        belote_sim.best_reply(team, steps=1, **run),
    ]
    for result in results:
        assert "folk+greedy" in str(result)
    assert belote_sim.deal(7, team, seed=1).record == records(team, deals=8)[7]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("greedy  WITH folk", "points+greedy with folk+heuristic"),
        ("points:threshold=40 with points", "points:threshold=40+heuristic with points+heuristic"),
        ((players.greedy, "with", (bidders.folk, "random")), "points+greedy with folk+random"),
    ],
)
def test_unlike_partners_are_spelled_with_with(given, meant):
    assert str(CATALOGUE.team(given)) == meant


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("greedy with", "two seats"),
        ("greedy with folk with points", "two seats"),
        ("points:threshold=40 with gredy", "Did you mean 'greedy'"),
    ],
)
def test_a_wrong_pair_of_partners_is_named(given, message):
    with pytest.raises(InputError, match=message):
        CATALOGUE.team(given)


def test_the_word_with_may_still_be_in_the_value_of_a_parameter(tmp_path):
    source = "import belote_sim\n@belote_sim.player(compile=False)\ndef bot(view, mood=''): pass"
    team = Catalogue(write(tmp_path / "bot.py", source)).team("bot:mood=fed up with it with greedy")
    assert [player.params for player in team.players] == [{"mood": "fed up with it"}, {}]
