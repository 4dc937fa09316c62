import random
import subprocess
import sys
from copy import copy

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from pettingzoo.test import api_test, seed_test

import belote_sim
from belote_sim import NOBODY, Card, Game, InputError, StrategyError, bidder, player, sample_world
from belote_sim.environments.observing import LAYOUT, SIZE, mask_words, observation_words
from belote_sim.game import bits, chance, pack, starts
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.views.open import deal_in
from belote_sim.views.playing import play_view
from tests.support import ROOT

DECLARING = "ffb:declarations=true"


def action_of(move):
    return move.index if isinstance(move, Card) else 32 + move.index


def any_legal(masks, chance):
    return (masks * (1 + chance.random(masks.shape))).argmax(axis=-1)


def plainly_observed(game):
    """The manual's table, for the seat to move: the indices that are 1 in each part."""
    view = game.view()
    seats = [view.seat, view.left, view.partner, view.right]

    def cards(*sets):
        return [32 * i + card.index for i, some in enumerate(sets) for card in some]

    def seat(number):
        return [] if number == NOBODY else [seats.index(number)]

    parts = {"hand": cards(view.hand), "face_up": [view.face_up.index]}
    parts |= {"position": [view.position - 1], "passes": [view.passes]}
    if game.is_bidding:
        return parts | {"is_bidding": [0]}
    named = ("trumps", "winning", "masters", "trick", "leads")
    return parts | {
        **{name: cards(getattr(view, name)) for name in named},
        **{name: seat(getattr(view, name)) for name in ("taker", "belote", "winner")},
        "best": [view.best.index] if view.best else [],
        "declared": [card.index for each in seats for card in view.declared_by(each)],
        "played_by": cards(*map(view.played_by, seats)),
        "may_hold": cards(*map(view.may_hold, seats[1:])),
        "played_in": cards(*map(view.played_in, range(1, 9))),
        "trick_number": [view.trick_number - 1],
        "trick_size": [view.trick_size],
        "our_points": range(view.our_points // 10),
        "their_points": range(view.their_points // 10),
    }


def assert_shows(game, observation, mask):
    expected = np.zeros(SIZE, np.int8)
    for name, ones in plainly_observed(game).items():
        expected[LAYOUT[name]][list(ones)] = 1
    assert np.array_equal(observation, expected)
    assert set(np.flatnonzero(mask)) == set(map(action_of, game.legal))


def after_action(game, action):
    return game.after(next(move for move in game.legal if action_of(move) == action))


def until_north(game, partner, opponents):
    while not game.is_over and game.to_move != 0:
        team = partner if game.to_move == 2 else opponents
        side = team.bidders if game.is_bidding else team.players
        game = game.after((side.first if game.to_move == 1 else side.second)(game.view()))
    return game


@pytest.mark.parametrize(
    ("rules", "mode", "partner", "opponents"),
    [
        ("classic", "NextStep", "points+heuristic", "points+heuristic"),
        (DECLARING, AutoresetMode.SAME_STEP, "random", "points+greedy with points+random"),
    ],
)
def test_the_vector_environment_plays_the_seeds_deals_as_a_plain_loop_does(
    rules, mode, partner, opponents
):
    size, watched, chance = 131, [0, 1, 2, 3, 127, 128, 130], np.random.default_rng(1)
    env = belote_sim.vector_env(size, partner, opponents, rules, autoreset_mode=mode)
    teams = Catalogue().team(partner), Catalogue().team(opponents)

    def dealt(number):
        return until_north(Game.deal(5, number, rules), *teams)

    observations, info = env.reset(seed=5)
    numbers, games = {i: i for i in watched}, {i: dealt(i) for i in watched}
    for _ in range(45):
        assert observations in env.observation_space and info["action_mask"].any(axis=1).all()
        actions = any_legal(info["action_mask"], chance)
        for lane, game in games.items():
            assert info["deal"][lane] == numbers[lane]
            if not game.is_over:
                assert_shows(game, observations[lane], info["action_mask"][lane])
        observations, rewards, over, cut_short, info = env.step(actions)
        assert not cut_short.any()
        for lane, game in games.items():
            was_over = game.is_over
            if not was_over:
                game = games[lane] = until_north(after_action(game, actions[lane]), *teams)
            ended = game.is_over and not was_over
            assert (over[lane], rewards[lane]) == (ended, ended * (game.score[0] - game.score[1]))
            if ended and mode != "NextStep":
                assert info["final_info"]["deal"][lane] == numbers[lane]
                played = info["final_obs"][lane][LAYOUT["played_by"]].sum()
                assert played == (0 if game.outcome == "passed" else 32)
            if was_over or (ended and mode != "NextStep"):
                numbers[lane] += size
                games[lane] = dealt(numbers[lane])
    assert min(numbers.values()) >= 3 * size


def test_gymnasiums_wrappers_count_the_episodes():
    env = RecordEpisodeStatistics(belote_sim.vector_env(4))
    assert isinstance(env.unwrapped, VectorEnv)
    _, info = env.reset(seed=1)
    returns = []
    for _ in range(25):
        _, rewards, over, _, info = env.step(env.action_space.sample(tuple(info["action_mask"])))
        returns += [(info["episode"]["r"][i], rewards[i]) for i in np.flatnonzero(over)]
    assert len(returns) >= 8 and all(whole == last for whole, last in returns)
    assert DictInfoToList(env.unwrapped).reset(seed=1)[1][3]["deal"] == 3


def test_a_reset_without_a_seed_goes_on_to_new_deals():
    env = belote_sim.vector_env(3)
    first = env.reset(seed=1)[0]
    second, info = env.reset()
    assert info["deal"].tolist() == [3, 4, 5]
    assert np.array_equal([*first, *second], belote_sim.vector_env(6).reset(seed=1)[0])
    assert np.array_equal(env.reset(seed=1)[0], first)


def test_an_illegal_action_is_refused_by_its_rule_and_moves_no_deal():
    env, untouched = belote_sim.vector_env(40), belote_sim.vector_env(40)
    with pytest.raises(InputError, match="Call reset first"):
        env.step(np.zeros(40, int))
    (observations, info), _ = env.reset(seed=1), untouched.reset(seed=1)
    legal, hands = info["action_mask"].argmax(axis=1), observations[:, LAYOUT["hand"]]
    withheld = (hands > info["action_mask"][:, :32]) & (legal < 32)[:, None]
    lane, card = np.argwhere(withheld)[0]
    for action, message in ((card, "N must "), (36, "to play a card"), (-1, "from 0 to 36")):
        with pytest.raises(InputError, match=f"In environment {lane}: .*{message}"):
            env.step(np.where(np.arange(40) == lane, action, legal))
    with pytest.raises(InputError, match=r"integers of shape \(40,\), not float64"):
        env.step(legal / 1)
    assert np.array_equal(env.step(legal)[0], untouched.step(legal)[0])


def test_a_bot_with_memory_is_new_in_each_deal_and_its_fault_is_told():
    @bidder
    @player
    class Counting:
        def __init__(self, most: int = 8):
            self.cards, self.most = 0, most

        def bid(self, view):
            return belote_sim.PASS

        def play(self, view):
            self.cards += 1
            assert self.cards == view.trick_number <= self.most
            return view.legal.lowest()

    def play(opponents):
        env = belote_sim.vector_env(5, opponents=opponents)
        _, info = env.reset(seed=1)
        for _ in range(30):
            *_, info = env.step(info["action_mask"].argmax(axis=1))
        return info["deal"]

    assert play(Counting).min() >= 10
    with pytest.raises(StrategyError, match=r"(?s)player counting.*raised.*in trick 3"):
        play(Counting.using(most=2))


def with_other_hidden_cards(deal, seat, chance):
    """The same deal for this seat, whose turn it need not be."""
    if not deal.trumps:
        other, own = copy(deal), (seat - deal.forehand) & 3
        places = [pack.cards_at(deal.pack, place) for place in range(16)]
        hidden = [card for card in bits.CARDS if not card & (places[own] | deal.face_up)]
        chance.shuffle(hidden)
        for place in set(range(16)) - {own, pack.FACE_UP}:
            places[place] = sum(hidden.pop() for _ in range(places[place].bit_count()))
        other.pack = pack.planes_of(places, 4)
        return other
    watching = copy(deal)
    watching.turn = seat
    other = deal_in(sample_world(play_view(watching), chance.randrange(1000)))
    other.turn, other.winner = deal.turn, deal.winner
    other.legal = deal.legal if seat == deal.turn else other.hand(deal.turn)
    return other


@pytest.mark.parametrize("rules", ["classic", DECLARING])
def test_no_seats_observation_changes_when_the_hidden_cards_are_redealt(rules):
    draws, moved = random.Random(1), 0
    for number in range(3):
        deal = starts.shuffled(parse_rules(rules).packed, 1, chance.MAIN, number)
        while deal.tricks_done < 8 and deal.passes < 8:
            for seat in range(4):
                other = with_other_hidden_cards(deal, seat, draws)
                moved += (other.owners != deal.owners) if deal.trumps else (other.pack != deal.pack)
                assert observation_words(other, seat) == observation_words(deal, seat)
                assert mask_words(other, seat) == mask_words(deal, seat)
            if deal.trumps:
                deal.advance_by_card(draws.choice([c for c in bits.CARDS if c & deal.legal]))
            else:
                bids = [0, 0, *filter(deal.may_bid, bits.SUIT_CARDS)]
                deal.advance_by_bid(draws.choice(bids))
    assert moved > 300


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("rules", ["classic", DECLARING])
def test_the_four_seats_pass_pettingzoos_own_tests(rules):
    api_test(belote_sim.aec_env(rules), num_cycles=100)
    seed_test(lambda: belote_sim.aec_env(rules), num_cycles=100)


def test_each_of_four_agents_sees_its_own_view_and_gets_its_teams_margin():
    env, chance = belote_sim.aec_env(DECLARING, render_mode="ansi"), np.random.default_rng(1)
    for number in range(6):
        env.reset(seed=None if number else 3)
        game, rewards = Game.deal(3, number, DECLARING), {}
        for agent in env.agent_iter():
            seen, rewards[agent], is_over, _, _ = env.last()
            action = None
            if not is_over:
                assert agent == f"seat_{game.to_move}" and env.game == game
                assert_shows(game, seen["observation"], seen["action_mask"])
                with pytest.raises(InputError):
                    env.step(seen["action_mask"].argmin())
                action = any_legal(seen["action_mask"], chance)
                game = after_action(game, action)
            env.step(action)
        margin = game.score[0] - game.score[1]
        assert [rewards[f"seat_{seat}"] for seat in range(4)] == [margin, -margin] * 2
        assert game.record()["play"] in env.render()


def test_the_manual_has_every_part_of_an_observation():
    manual = (ROOT / "docs/learning.md").read_text(encoding="utf-8")
    assert [name for name in LAYOUT if f"`{name}`" not in manual] == []
    assert f"{SIZE} " in manual


def test_without_the_extra_the_package_works_and_an_environment_says_what_to_install():
    script = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import belote_sim
for make in (lambda: belote_sim.vector_env(4), belote_sim.aec_env):
    try:
        make()
    except belote_sim.InputError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.count("pip install gymnasium pettingzoo") == 2
