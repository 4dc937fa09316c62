import random
from copy import deepcopy

from belote_sim import Cards
from belote_sim.game import pack
from belote_sim.native.values import words_of
from belote_sim.views.bidding import bid_view
from reference import referee
from reference.dealing import records
from tests.support.games import state


def test_redealing_the_hidden_cards_leaves_a_bidders_view_unchanged():
    chance = random.Random(1)
    for record in records("never", "never", deals=20):
        for passes in range(8):
            deal = state(record, bids=["pass"] * passes)
            other = deepcopy(deal)
            places = [pack.cards_at(deal.pack, place) for place in range(16)]
            for group in ([p for p in range(4) if p != passes % 4], list(pack.STOCK)):
                for place, moved in zip(
                    group, chance.sample([places[p] for p in group], len(group)), strict=True
                ):
                    places[place] = moved
            other.pack = pack.planes_of(places, 4)
            view = bid_view(deal, passes >= 4)
            assert other.pack != deal.pack
            assert words_of(bid_view(other, passes >= 4)) == words_of(view)
            assert view.hand == Cards.parse(record["hands"][referee.SEATS[view.seat]])
            assert (view.round, view.position) == (passes // 4 + 1, passes % 4 + 1)
