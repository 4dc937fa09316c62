import numpy as np
import pytest

import belote_sim
from belote_sim.studies.best_reply.forms import FORMS


@pytest.mark.parametrize("form", ["model", "card", "face-up"])
def test_a_best_reply_gains_and_loads_as_the_bidder_that_was_measured(tmp_path, form):
    file = tmp_path / "mine.py"
    reply = belote_sim.best_reply(
        "folk", form=form, name="mine", save=file, deals="60k", steps=4, seed=1
    )
    loaded = belote_sim.compare("mine", "folk", load=file, deals="60k", seed=2).margin
    assert reply.margin.low > 1
    assert abs(loaded.value - reply.margin.value) < 1


def test_an_index_card_moves_by_a_point_only_where_takes_clearly_gain_or_lose():
    form = FORMS["face-up"]
    weights = np.tile([200, 130, 80, 90, 80, 30, 10, 60, 110, 20, *[-305] * 8], (8, 1))
    before, jack = form.params(weights), form.valued.index("face_up_jack")
    gains, squares = np.zeros((2, form.size), int), np.full((2, form.size), 100**2)
    gains[0, jack], gains[1, -1] = 290, -290
    assert form.corrected(weights, gains, squares) is None
    gains[0, jack] = 400
    assert form.params(form.corrected(weights, gains, squares)) == before | {"face_up_jack": 12}
    gains[1, -1] = -500
    assert form.params(form.corrected(weights, gains, squares)) == before | {"round2_4": 32}


def test_under_all_contracts_a_reply_says_that_it_names_only_suits():
    reply = belote_sim.best_reply(
        "always", rules="classic:contracts=all", deals="30k", steps=3, seed=1
    )
    assert reply.margin.low > 0 and "fitted to name only suits" in reply.finding
