import pytest

from belote_sim.network import facts, layout
from belote_sim.network.certainties import outlook_of
from tests.support.network import RULES, is_ending, views


@pytest.mark.parametrize("rules", RULES)
def test_every_fact_keeps_to_the_range_that_it_declares(rules):
    for view in views(rules, 12):
        position = facts.position_of(view)
        found = facts.position_facts(view, position)
        for table in [layout.MAIN, layout.ENDING][: 1 + is_ending(view)]:
            for slot in range(layout.SLOTS):
                of_slot = table.facts_of(position, outlook_of(view, position), position.legal, slot)
                found += [*of_slot.of_card, of_slot.kind, of_slot.of_part]
        assert all(0 <= fact.value < fact.size for fact in found)
