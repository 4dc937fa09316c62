import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import belote_sim
from belote_sim import Game, InputError, StrategyError, bidder, player
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from tests.support import ROOT
from tests.support.environments import DECLARING, after_action, any_legal, assert_shows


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
        ("contree", "NextStep", "points+heuristic", "folk with random"),
        ("coinche", "SameStep", "never", "folk"),
        ("contree:contracts=all", "NextStep", "random", "random"),
    ],
)
def test_the_vector_environment_plays_the_seeds_deals_as_a_plain_loop_does(
    rules, mode, partner, opponents
):
    size, watched, chance = 131, [0, 1, 2, 3, 127, 128, 130], np.random.default_rng(1)
    env = belote_sim.vector_env(size, partner, opponents, rules, autoreset_mode=mode)
    catalogue = Catalogue().under(parse_rules(rules).auction)
    teams = catalogue.team(partner), catalogue.team(opponents)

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
                played = info["final_obs"][lane][env.layout["played_by"]].sum()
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
    legal, hands = info["action_mask"].argmax(axis=1), observations[:, env.layout["hand"]]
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


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["classic", "contree"])
def test_the_single_environment_passes_gymnasiums_checker(rules):
    check_env(gymnasium.make("belote_sim:Belote-v0", rules=rules).unwrapped)


@pytest.mark.parametrize("order", ["belote_sim, gymnasium", "gymnasium", "gymnasium, belote_sim"])
@pytest.mark.slow
def test_the_environment_is_registered_whichever_package_is_imported_first(order):
    script = f"import {order}; gymnasium.make('belote_sim:Belote-v0').reset()"
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", script], cwd=ROOT, check=True)


def test_in_the_single_environment_an_illegal_action_forfeits_the_deal_and_says_why():
    env = gymnasium.make("belote_sim:Belote-v0")
    env.action_space.seed(1)
    (_, info), forfeits = env.reset(seed=1), 0
    for _ in range(60):
        action, masks = env.action_space.sample(), env.unwrapped.action_masks()
        assert np.array_equal(masks, info["action_mask"])
        _, reward, is_over, _, info = env.step(action)
        assert ("illegal" in info) == (reward == -1000 and is_over) == (not masks[action])
        if is_over:
            forfeits += "N " in info.get("illegal", "")
            _, info = env.reset()
    assert forfeits > 20 and info["deal"] >= forfeits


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
