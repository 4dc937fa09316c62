import pytest

import belote_sim


@pytest.mark.slow
def test_the_learned_bidders_rank_as_the_manual_says():
    def margin(a, b):
        return belote_sim.compare(a, b, deals="400k", seed=9).margin

    assert margin("tuned", "points").low > 0.8
    assert margin("table", "tuned").low > -1.1
    assert margin("table+learned", "expert+learned").low > -1
    assert margin("table+learned", "points+learned").low > 1
