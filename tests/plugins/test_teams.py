import pytest
from hypothesis import given

import belote_sim
from belote_sim import Game, InputError, bidders, players
from belote_sim.notation import cards as notation
from belote_sim.notation.rules import parse_rules
from belote_sim.notation.spelling import parse_count
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.shared.duels.mirrored import Duel
from belote_sim.studies.sweep.axes import parse_axes
from reference.dealing import records
from tests.support import timeless, write
from tests.support.texts import scraps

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


DUEL = Duel(CATALOGUE.team("points"), CATALOGUE.team("folk"), parse_rules("classic"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("random", "random+random"),
        ("random:salt=2", "random:salt=2+random:salt=2"),
        ("greedy", "points+greedy"),
        (" Points : Threshold = +4e+1 + Greedy ", "points:threshold=40+greedy"),
        (("always", "greedy"), "always+greedy"),
    ],
)
def test_a_lone_name_fills_each_role_that_has_it(typed, meant):
    assert str(CATALOGUE.team(typed)) == meant


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"a": "hueristic"}, "Did you mean 'heuristic'"),
        ({"a": "points:treshold=4"}, "Did you mean 'threshold'"),
        ({"a": "points:threshold=4.5"}, "whole number"),
        ({"a": "points:threshold=1e12"}, "must be from"),
        ({"a": "points:jack=1,jack=2"}, "set twice"),
        ({"a": "points:45"}, "key=value"),
        ({"a": "greedy+points"}, "in that order"),
        ({"a": "points+"}, "BIDDER\\+PLAYER"),
        ({"a": len}, "@bidder or @player"),
        ({"rules": "fbb"}, "Did you mean 'ffb'"),
        ({"rules": "classic:must_rough=no"}, "Did you mean 'must_ruff'"),
        ({"rules": "classic:rounding=5"}, "Choose from: 1, 10"),
        ({"rules": "tie=made"}, "start with a preset"),
        ({"seed": -1}, "seed must be from 0"),
        ({"workers": 0}, "workers must be from 1"),
        ({"records": "/nowhere/at/all"}, "Cannot write"),
    ],
)
def test_a_wrong_argument_is_named_with_what_would_be_right(arguments, message):
    with pytest.raises(InputError, match=message):
        belote_sim.simulate(**arguments)


@pytest.mark.parametrize(
    ("parse", "start"),
    [
        (notation.parse_cards, ""),
        (CATALOGUE.team, ""),
        (CATALOGUE.team, "points:threshold="),
        (parse_rules, ""),
        (parse_rules, "classic:target="),
        (lambda text: parse_count(text, "deals"), ""),
        (lambda text: parse_axes([text], DUEL, CATALOGUE.strategy), ""),
        (lambda text: parse_axes([text], DUEL, CATALOGUE.strategy), "threshold=1.."),
    ],
)
@given(text=scraps)
def test_any_text_parses_or_gives_a_short_clear_error(parse, start, text):
    try:
        parse(start + text)
    except InputError as error:
        assert 10 < len(str(error)) < 600
