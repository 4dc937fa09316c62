import numpy as np
import pytest

import belote_sim
from belote_sim import player

RUN = {"deals": 60, "seed": 1, "workers": 1}


@pytest.mark.parametrize(
    "study",
    [
        lambda bot: belote_sim.compare(("always", bot), ("points", bot), **RUN),
        lambda bot: belote_sim.sweep(("points", bot), vary="threshold=10,50,90", **RUN),
        lambda bot: belote_sim.hands(("points", bot), no_levels=True, **RUN),
        lambda bot: belote_sim.decisions(bot, bot, deals=5, seed=1, play_out="N"),
    ],
    ids=["compare", "sweep", "hands", "decisions"],
)
def test_no_batch_has_a_deal_twice(study, monkeypatch):
    from belote_sim.engine.python_seats import _BatchSeat

    sizes, indices = [], _BatchSeat._indices

    def noting(seat, lanes):
        sizes.append((len(lanes), len(np.unique(seat._group.row("number")[lanes]))))
        return indices(seat, lanes)

    @player(batch=True)
    def first(batch):
        return batch.legal.argmax(axis=1)

    monkeypatch.setattr(_BatchSeat, "_indices", noting)
    study(first)
    assert all(decisions == deals for decisions, deals in sizes)
    assert max(sizes)[0] > 1
