import random
from collections import Counter

import pytest
from scipy import stats

from belote_sim import sample_world
from belote_sim.views.open import open_view
from reference import referee
from reference.exactness import NO_SUIT_OPTIONS, played_in
from tests.support import VARIANTS
from tests.support.games import state, taken, view_at
from tests.support.positions import fitting_deals


def hands_of(world):
    return tuple(world.hand_of(seat) for seat in range(4))


@pytest.mark.parametrize("rules", VARIANTS[:4])
@pytest.mark.slow
def test_the_sampler_is_uniform_over_just_the_deals_that_fit(rules):
    chances = []
    for number, record in enumerate(taken(rules, 10)):
        cards = 21 + number % 4
        fitting, view = set(fitting_deals(record, cards)), view_at(record, cards)
        truth = hands_of(open_view(state(record, cards), True))
        drawn = Counter(hands_of(sample_world(view, salt)) for salt in range(14 * len(fitting)))
        assert truth in drawn
        assert set(drawn) == fitting
        if len(fitting) > 1:
            chances.append(stats.chisquare(list(drawn.values())).pvalue)
    assert stats.combine_pvalues(chances).pvalue > 1e-3


def only_following_suit(hand, trick, trumps, rules):
    return referee.legal(hand, trick, "NT", rules)


@pytest.mark.parametrize(("named", "rules"), NO_SUIT_OPTIONS)
def test_the_sampler_uses_what_a_failure_to_rise_shows_and_no_more(named, rules):
    chance, narrowed = random.Random(2), 0
    for number in range(24):
        record, cards = played_in(named, rules, 32, chance), 23 + number % 3
        fitting, view = set(fitting_deals(record, cards)), view_at(record, cards)
        drawn = {hands_of(sample_world(view, salt)) for salt in range(14 * len(fitting))}
        assert drawn == fitting
        following_suit = fitting_deals(record, cards, legal=only_following_suit)
        narrowed += len(set(following_suit)) > len(fitting)
    assert (narrowed > 3) if named == "AT" else (narrowed == 0)


def test_the_sampler_can_give_the_lowest_and_highest_bits_of_its_result():
    from belote_sim.search.sampler import Hidden, deal_hidden

    first, second, third = 1, 1 << 31, 2
    sizes_and_rest = (1, 1, 0, 0, 0, 0, 0)
    dealt = deal_hidden(Hidden(first | second | third, first, second, third, *sizes_and_rest), 0)
    assert (dealt.left, dealt.partner) == (first, second)
