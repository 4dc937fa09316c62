import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, StrategyError, network, player
from belote_sim.network import rank_cards


def test_weights_of_the_wrong_size_or_format_are_refused(tmp_path):
    short = player(arrays={"weights": np.zeros(9, np.uint8)})(
        lambda view, weights: rank_cards(view, weights).best
    )
    with pytest.raises(StrategyError, match="wrong size"):
        belote_sim.simulate(short, deals=5, seed=1)
    np.savez(tmp_path / "new.npz", format=2, weights=[0])
    with pytest.raises(InputError, match="format 1"):
        network.load_weights(tmp_path / "new.npz")
