import numpy as np
import pytest

import belote_sim


@pytest.mark.parametrize("role", ["bidder", "player"])
def test_training_data_is_what_a_batch_strategy_is_shown(role):
    names = dir(belote_sim.decisions(role=role, deals=1, seed=1).batch)
    seen = []

    def rows(batch, choices):
        values = [getattr(batch, name) for name in names]
        arrays = [v for v in values if isinstance(v, np.ndarray)] + [batch.random(1000), choices]
        return np.column_stack(arrays).tolist()

    def watching(batch):
        choices = (
            batch.legal * (1 + (np.arange(batch.legal.shape[1]) + batch.random(5)[:, None]) % 7)
        ).argmax(1)
        seen.extend(rows(batch, choices))
        return choices

    team, rules = getattr(belote_sim, role)(batch=True)(watching), "ffb:declarations=true"
    data = belote_sim.decisions(team, team, role=role, deals=150, seed=1, rules=rules)
    assert sorted(rows(data.batch, data.choice)) == sorted(seen)
    margins = belote_sim.simulate(
        team, team, deals=150, seed=1, rules=rules, workers=1, keep_deals=True
    ).kept_deals.margin
    assert list(data.margin) == list(margins[data.deal] * (1 - 2 * (data.batch.seat % 2)))


@pytest.mark.parametrize("role", ["bidder", "player"])
def test_decisions_can_be_given_as_an_environment_gives_them(role):
    data = belote_sim.decisions(role=role, rules="contree", deals=1, seed=1, observations=True)
    env = belote_sim.aec_env("contree")
    env.reset(seed=1)
    if role == "player":
        for call in belote_sim.decisions(role="bidder", rules="contree", deals=1, seed=1).choice:
            env.step(32 + call)
    assert len(data.action) >= 4
    for observation, mask, action in zip(
        data.observation, data.action_mask, data.action, strict=True
    ):
        seen = env.last()[0]
        assert np.array_equal(seen["observation"], observation)
        assert np.array_equal(seen["action_mask"], mask)
        env.step(action)
