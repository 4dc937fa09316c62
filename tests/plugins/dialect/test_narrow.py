import numba
import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, bidder, player
from tests.support.bots import played

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")

WORTH = np.array([0, 0, 40, 20, 70, 10, 5, 30], np.int8)
SHARES = np.array([0.1, 0.2, 0.3, 0.7], np.float32)
BYTES = np.array([3, 200, 90, 255], np.uint8)
WIDE = np.array([1000, 2000, 3000, 4000])


def quantised(view):
    suit = view.face_up.suit
    total = WORTH[view.face_up.rank]
    for card in view.hand.of(suit):
        total = total + WORTH[card.rank]
    return suit if view.round == 1 and total >= 90 else PASS


def test_a_bidder_whose_sum_wraps_round_does_not_beat_itself():
    fast, slow = bidder(quantised), bidder(compile=False)(quantised)
    assert belote_sim.compare(fast, slow, deals=400, seed=1, workers=1).differing_deals == 0


@numba.njit
def doubled(items, at):
    return items[at] + items[at]


def whole(item):
    return int(item)


def mixed(view, scale: int = 3):
    seat = view.seat
    salt = int(SHARES[seat] * 10 > seat + 1) + 2 * int(SHARES[seat] > 0.1 * (seat + 1))
    salt += int(BYTES[seat] * scale) + int(BYTES[seat] - BYTES[1]) + int(-BYTES[seat])
    salt += int(WIDE[seat] + WORTH[seat + 2]) + int(BYTES[seat]) * 3  # these stay wide
    salt += whole(WORTH[4]) * 5 + int(float(SHARES[seat]) * float(SHARES[3]) * 1e9)
    salt += int(doubled(WORTH, 4))
    total = 0
    for card in view.hand:
        total += WORTH[card.rank]
    salt += int(total) + int(sum(WORTH[card.rank] for card in view.legal))
    return view.pick(view.legal, 1000 + salt)


def test_narrow_numbers_wrap_and_round_as_numpys_do_and_wide_ones_stay_wide():
    assert np.array_equal(played(player(mixed), 20), played(player(compile=False)(mixed), 20))
