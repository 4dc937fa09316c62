import math

import numpy as np
import pytest

from belote_sim import AuctionView, Bid, Game, likely_worlds
from belote_sim.beliefs import calling
from belote_sim.network import CALL_UNIT, NOT_MADE, value_calls
from belote_sim.views import heard
from belote_sim.views.words import word_of
from reference.calibration import claims, of_a_strategy, positions
from reference.dealing import records


def test_a_finished_auction_is_gone_through_turn_by_turn():
    for game in positions("random", 30, 2, "contree"):
        view, said = game.play_view(), []
        then = heard.first_turn(view)
        while heard.is_a_turn(then, view):
            assert (then.calls, then.round) == (view.calls[: len(said)], len(said) // 4 + 1)
            said.append(heard.index_of_call(then, view))
            then = heard.next_turn(then, view)
        assert said == [Bid.parse(call).index for call in view.calls]


@pytest.mark.parametrize(
    ("call", "contracts"),
    [
        *((call, "suits") for call in ("pass", "100H", "120S", "double", "110C")),
        *((call, "all") for call in ("pass", "100H", "100NT", "100AT")),
    ],
)
def test_a_call_weighs_what_the_model_says(call, contracts):
    view = AuctionView.of("JH 9H 7H AS 8S 7S KD JC", "90D", rules=f"contree:contracts={contracts}")
    values = calling.new_values()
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


@pytest.mark.parametrize(("named", "rank"), [("NT", "aces"), ("AT", "jacks")])
@pytest.mark.parametrize("auction", ["classic", "contree"])
def test_whoever_names_no_suit_is_given_its_top_cards(auction, named, rank):
    dealt = records("points", "points", rules=f"{auction}:contracts=all", deals=1500, seed=4)
    chosen = [each for each in dealt if each["play"] and named in " ".join(each["bids"][-4:])]
    more = []
    for view in (Game.from_record(each | {"play": ""}).view() for each in chosen[:25]):
        if view.taker != view.seat:
            read, unread = (
                np.mean([len(getattr(world.hand_of(view.taker), rank)) for world in worlds])
                for worlds in (likely_worlds(view, 40, bids=bids) for bids in (True, False))
            )
            more.append(read - unread)
    assert np.mean(more) > 0.4
