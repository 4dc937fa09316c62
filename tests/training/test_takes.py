import numpy as np
import pytest

import belote_sim
from belote_sim import bidders, players
from training.takes.recipe import Recipe, train

SMALL = Recipe(steps=3, deals=200_000, player=players.heuristic)


@pytest.mark.slow
def test_a_stopped_recipe_goes_on_to_the_same_bidder_which_gains_by_the_contracts(tmp_path):
    def trained():
        train(tmp_path, SMALL)
        with np.load(tmp_path / "expert_no_suit.npz") as stored:
            return stored["items"]

    whole = trained()
    (tmp_path / "takes-3.npy").unlink()
    assert (trained() == whole).all()
    teams = (bidders.expert.using(no_suit_items=whole), players.heuristic), "expert:no_suit=false"
    result = belote_sim.compare(*teams, rules="classic:contracts=all", deals="200k", seed=3, top=0)
    assert result.margin.low > 0
