import pytest

import belote_sim
from belote_sim import StrategyError, player


def test_only_a_player_that_says_so_sees_all_cards_and_it_is_marked():
    result = belote_sim.compare("oracle", "greedy", deals=12, seed=1)
    assert (result.a.sees_all_cards, result.b.sees_all_cards) == (True, False)
    assert "points+oracle sees all four hands" in str(result)
    for compile in (True, False):
        with pytest.raises(StrategyError):
            peeking = player(name="peek", compile=compile)(lambda view: view.hand_of(1).lowest())
            belote_sim.simulate(peeking, deals=5, seed=1, workers=1)
