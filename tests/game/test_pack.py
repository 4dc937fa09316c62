import numpy as np
import pytest
from scipy import stats

from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import bits, chance, pack
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue


def played(numbers, seed=1):
    team = Catalogue().team("always+greedy")
    deals = Deals.numbered(chance.MAIN, np.asarray(numbers))
    return Table(seed, [team]).play_out(parse_rules("classic"), LineUp.of(team, team), deals)


@pytest.fixture(scope="module")
def shuffles():
    return played(range(400_000))


def test_suit_lengths_match_the_exact_figures(shuffles):
    exact = np.array([6.992, 26.324, 35.830, 22.629, 7.072, 1.078]) / 100
    for seat in range(4):
        for suit in bits.SUIT_CARDS:
            lengths = np.bitwise_count(shuffles.dealt_to(seat) & suit)
            seen = np.bincount(lengths)[:6] / len(lengths)
            assert np.all(np.abs(seen - exact) < 4 * np.sqrt(exact * (1 - exact) / len(lengths)))


def test_somebody_holds_a_given_king_and_queen_in_7_of_31_deals(shuffles):
    for suit in bits.SUIT_CARDS:
        pair = bits.belote_cards(suit)
        held = sum(int((shuffles.dealt_to(seat) & pair == pair).sum()) for seat in range(4))
        assert stats.binomtest(held, 400_000, 7 / 31).pvalue > 1e-3


def test_every_card_is_as_likely_in_every_place_of_the_pack(shuffles):
    for place in range(16):
        cards = pack.cards_at(shuffles.pack, place)
        assert set(np.bitwise_count(cards)) == {5 if place < 4 else 1}
        assert stats.chisquare([(cards & card != 0).sum() for card in bits.CARDS]).pvalue > 1e-4


def test_the_compiled_shuffle_equals_inserting_cards_into_a_list():
    seed, numbers = 2**63 + 12345, [0, 1, 2**32 - 1, 2**32, 2**32 + 1, 10**13 - 1]
    deals = played(numbers, seed)
    for index, number in enumerate(numbers):
        key, counter = [seed % 2**32, seed // 2**32], [number % 2**32, number // 2**32, 0]
        words = [word for draw in range(7) for word in chance.philox([*counter, draw], key)]
        places = [0] * 5
        for place, word in zip([*sorted([1, 2, 3] * 5), *range(4, 16)], words, strict=False):
            places.insert(word * (len(places) + 1) >> 32, place)
        planes = [int(plane[index]) for plane in deals.pack]
        assert [
            sum((p >> bit & 1) << k for k, p in enumerate(planes)) for bit in range(32)
        ] == places
    assert len({tuple(plane[i] for plane in deals.pack) for i in range(6)}) == 6
