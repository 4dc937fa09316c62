import pickle

import pytest

from belote_sim.game.auctions import AUCTIONS


@pytest.mark.parametrize("name", AUCTIONS)
def test_an_auction_that_is_sent_to_a_worker_is_the_workers_own(name):
    assert pickle.loads(pickle.dumps(AUCTIONS[name])) is AUCTIONS[name]
