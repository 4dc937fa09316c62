import numpy as np
import pytest

import belote_sim
from tests.support.contree import records


@pytest.mark.parametrize(("rules", "auction"), [("classic", "face_up"), ("contree", "contree")])
def test_a_seated_policy_scores_in_each_deal_what_it_scores_in_the_environment(rules, auction):
    env, margins = belote_sim.single_env(rules=rules), []
    shape = env.observation_space.shape[0], env.action_space.n
    weights = np.random.default_rng(1).integers(100, size=shape)

    def policy(observations, masks):
        return ((1 + observations @ weights % 97) * masks).argmax(axis=-1)

    for number in range(30):
        (observation, info), is_over = env.reset(seed=None if number else 3), False
        while not is_over:
            action = policy(observation, info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
        margins.append(reward)
    team = belote_sim.seat_policy(policy, auction=auction), "with", "points+heuristic"
    scores = [record["score"] for record in records(team, "points+heuristic", rules, 30, seed=3)]
    assert [score["NS"] - score["EW"] for score in scores] == margins
