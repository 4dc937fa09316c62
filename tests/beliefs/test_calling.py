import math

import numpy as np
import pytest

from belote_sim import AuctionView, Bid
from belote_sim.beliefs import calling
from belote_sim.network import CALL_UNIT, NOT_MADE, value_calls
from belote_sim.views import heard
from belote_sim.views.words import word_of
from reference.calibration import claims, of_a_strategy, positions


def test_a_finished_auction_is_gone_through_turn_by_turn():
    for game in positions("random", 30, 2, "contree"):
        view, said = game.play_view(), []
        then = heard.first_turn(view)
        while heard.is_a_turn(then, view):
            assert (then.calls, then.round) == (view.calls[: len(said)], len(said) // 4 + 1)
            said.append(heard.index_of_call(then, view))
            then = heard.next_turn(then, view)
        assert said == [Bid.parse(call).index for call in view.calls]


@pytest.mark.parametrize("call", ["pass", "100H", "120S", "double", "110C"])
def test_a_call_weighs_what_the_model_says(call):
    view, values = AuctionView.of("JH 9H 7H AS 8S 7S KD 8C", "90D"), calling.new_values()
    value_calls(view, calling._WEIGHTS, values)
    behind = {i: (values.max() - v) // CALL_UNIT for i, v in enumerate(values) if v != NOT_MADE}
    own = behind.get(index := Bid.parse(call).index, math.inf)
    plain = (calling._FLOOR if index in behind else calling._UNNATURAL) + np.mean(
        [
            math.exp(-own / spread) / sum(math.exp(-each / spread) for each in behind.values())
            for spread in (calling._NEAR, calling._FAR)
        ]
    )
    weights = np.zeros(1)
    calling.weigh_call(weights, view, index, np.uint32([word_of(view.hand)]), values)
    assert weights[0] == pytest.approx(math.sqrt(plain), rel=1e-3)


@pytest.mark.parametrize("team", ["expert", "points"])
def test_a_strategys_worlds_are_the_better_for_reading_the_calls(team):
    games = positions(team, 60, 8, "contree")
    read, unread = (claims(games, of_a_strategy(1000, bids, False)) for bids in (True, False))
    assert read.log_loss < unread.log_loss - 0.02
