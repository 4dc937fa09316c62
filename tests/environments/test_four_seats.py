import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import belote_sim
from belote_sim import Game, InputError
from tests.support.environments import DECLARING, after_action, any_legal, assert_shows


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("rules", ["classic", DECLARING, "coinche"])
def test_the_four_seats_pass_pettingzoos_own_tests(rules):
    api_test(belote_sim.aec_env(rules), num_cycles=100)
    seed_test(lambda: belote_sim.aec_env(rules), num_cycles=100)


@pytest.mark.parametrize(
    "rules", [DECLARING, "coinche", "coinche:contracts=all", "ffb:contracts=all"]
)
def test_each_of_four_agents_sees_its_own_view_and_gets_its_teams_margin(rules):
    env, chance = belote_sim.aec_env(rules, render_mode="ansi"), np.random.default_rng(1)
    for number in range(6):
        env.reset(seed=None if number else 3)
        game, rewards = Game.deal(3, number, rules), {}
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
