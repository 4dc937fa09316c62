import pytest

import belote_sim
from belote_sim.network import facts
from belote_sim.views.words import word_of
from tests.support.network import RULES, views


@pytest.mark.parametrize("rules", RULES)
def test_every_fact_keeps_to_the_range_that_it_declares(rules):
    for view in views(rules, 25):
        position = facts.position_of(view)
        found = facts.position_facts(view, position)
        found += [facts.suit_fact(position, word_of(suit)) for suit in belote_sim.SUITS]
        found += [f for card in view.legal for f in facts.card_facts(position, word_of(card))]
        assert all(0 <= fact.value < fact.size for fact in found)
