import numpy as np
import pytest

from belote_sim import network
from belote_sim.bidders import expert
from tests.support import ROOT
from training import finishing


@pytest.mark.slow
def test_a_finishing_that_is_stopped_goes_on_to_the_same_weights(tmp_path, monkeypatch):
    start = network.load_weights(ROOT / "tests/released/0.2.0/old_network/learned.npz")
    plan = finishing.Finish(1, 2, 2, rounds_of_watching=1, lessons_a_round=2, deals_a_lesson=256)
    whole = finishing.finished(start, expert, tmp_path, plan)
    assert not np.array_equal(whole[: len(start)], start)
    (tmp_path / "finishing.npz").unlink()
    train_round, played = finishing._train_round, []

    def stopping_once(main, ending, bidder, number, plan):
        played.append(number)
        if played == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        train_round(main, ending, bidder, number, plan)

    monkeypatch.setattr(finishing, "_train_round", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        finishing.finished(start, expert, tmp_path, plan)
    assert np.array_equal(finishing.finished(start, expert, tmp_path, plan), whole)
    assert played == [0, 1, 2, 3, 3]
