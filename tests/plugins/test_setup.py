import numpy as np
import pytest

import belote_sim

RANKS = np.arange(32) % 8
MODEL = None


def choose(batch, model, weights="weights.npy"):
    return np.where(batch.legal, model, -1e9).argmax(1)


def margin(strategy, workers):
    return belote_sim.compare(strategy, "heuristic", deals=60, seed=1, workers=workers).margin


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_model_that_is_retrained_between_runs_is_the_one_that_plays(
    tmp_path, monkeypatch, workers
):
    monkeypatch.chdir(tmp_path)
    from_file = belote_sim.player(batch=True, setup=lambda weights: np.load(weights))(choose)
    from_global = belote_sim.player(batch=True, setup=lambda: MODEL)(choose)
    found = []
    for model in (RANKS, -RANKS):
        np.save("weights.npy", model)
        monkeypatch.setitem(globals(), "MODEL", model)
        afresh = belote_sim.player(batch=True, arrays={"model": model})(choose)
        found.append(margin(afresh, 1))
        assert margin(from_file, workers) == margin(from_global, workers) == found[-1]
    assert found[0] != found[1]
