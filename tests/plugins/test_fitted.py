import numpy as np

import belote_sim
from belote_sim import PASS, Card, Cards, bidder
from belote_sim.plugins import fitted
from reference.dealing import records


def test_a_fitted_bidder_takes_where_its_features_say():
    weights = np.random.default_rng(1).integers(-50, 50, (8, fitted.feature_count()))
    model = belote_sim.fitted_bidder("model", 1, [" ".join(map(str, row)) for row in weights])

    @bidder(compile=False)
    def plain(view):
        cards, gains = view.hand | view.face_up, {PASS: 0}
        for suit in filter(view.may_take, belote_sim.SUITS):
            sides = [[cards.pattern(other)] for other in belote_sim.SUITS if other != suit]
            row = fitted.features([cards.pattern(suit)], np.array(sides), [view.face_up.rank])[0]
            gains[suit] = row @ weights[view.passes]
        return max(gains, key=gains.get)

    assert records(model, "never", deals=400) == records(plain, "never", deals=400, workers=1)
    assert Cards.parse("7H TH AH").pattern(Card.parse("7H").suit) == 1 + 64 + 128
