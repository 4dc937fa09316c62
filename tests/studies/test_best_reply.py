import pytest

import belote_sim


@pytest.mark.parametrize("form", ["model", "card", "face-up"])
def test_a_best_reply_gains_and_loads_as_the_bidder_that_was_measured(tmp_path, form):
    file = tmp_path / "mine.py"
    reply = belote_sim.best_reply(
        "folk", form=form, name="mine", save=file, deals="60k", steps=4, seed=1
    )
    loaded = belote_sim.compare("mine", "folk", load=file, deals="60k", seed=2).margin
    assert reply.margin.low > 1
    assert abs(loaded.value - reply.margin.value) < 1
