import pytest

from belote_sim import PlayView
from belote_sim.network import auction_facts, facts, layout
from belote_sim.network.certainties import outlook_of
from belote_sim.views.words import word_of
from tests.support.network import CONTREE_RULES, NO_SUIT_RULES, RULES, is_ending, views


@pytest.mark.parametrize("rules", RULES + CONTREE_RULES + NO_SUIT_RULES)
def test_every_fact_keeps_to_the_range_that_it_declares(rules):
    for view in views(rules, 12):
        position = facts.position_of(view)
        found = facts.position_facts(view, position)
        for table in [layout.MAIN, layout.ENDING][: 1 + is_ending(view)]:
            for slot in range(layout.SLOTS):
                of_slot = table.facts_of(position, outlook_of(view, position), position.legal, slot)
                found += [*of_slot.of_card, of_slot.kind, of_slot.of_part]
        given = position, outlook_of(view, position), auction_facts.heard_in(view)
        for card in view.legal if view.level or position.has_no_suit else ():
            found += auction_facts.card_facts(*given, word_of(card))
        assert all(0 <= fact.value < fact.size for fact in found)


@pytest.mark.parametrize(
    ("rules", "bids", "trumps", "ours_and_theirs"),
    [
        ("contree", "80H pass pass pass", "JH 9H", (80, 83)),
        ("contree", "120H pass pass pass", "JH 9H", (120, 43)),
        ("contree", "120H pass pass pass", "KH QH", (100, 63)),
        ("contree", "pass 120H pass pass pass", "JH 9H", (43, 120)),
        ("contree", "pass 120H pass pass pass", "KH QH", (43, 120)),
        ("contree", "capotH pass pass pass", "KH QH", (162, 1)),
        ("coinche", "80H pass pass pass", "JH 9H", (82, 82)),
        ("coinche", "pass 80H pass pass pass", "KH QH", (72, 92)),
    ],
)
def test_each_team_plays_for_the_points_that_decide_the_contract(
    rules, bids, trumps, ours_and_theirs
):
    view = PlayView.of(hand=f"{trumps} 7S 8S 9S 7D 8D AC", dealer="W", bids=bids, rules=rules)
    assert facts.targets(view, facts.position_of(view)) == ours_and_theirs


@pytest.mark.parametrize(("named", "ours_and_theirs"), [("AT", (80, 83)), ("NT", (120, 43))])
def test_each_belote_in_hand_counts_at_all_trump_and_none_at_no_trump(named, ours_and_theirs):
    bids, rules = f"120{named} pass pass pass", "contree:contracts=all"
    view = PlayView.of(hand="KH QH KS QS 9S KD 8D QC", dealer="W", bids=bids, rules=rules)
    assert facts.targets(view, facts.position_of(view)) == ours_and_theirs
