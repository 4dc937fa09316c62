import numpy as np
import pytest

import belote_sim
from belote_sim import InputError, players
from belote_sim.network import rows_of
from belote_sim.network.layout import ENDING, MAIN
from belote_sim.views.words import word_of
from tests.support.network import (
    NO_SUIT_BIDDERS,
    RULES,
    is_ending,
    plain_auction_rows,
    plain_rows,
    views,
)


@pytest.mark.parametrize("ending", [False, True])
def test_the_rows_for_training_are_those_that_play_uses(ending):
    run = {"seed": 3, "deals": 4, "rules": RULES[2], "from_trick": 5 if ending else 1}
    batch = belote_sim.decisions("random", "random", **run).batch
    rows = rows_of(batch, np.arange(len(batch)), ending)
    seen = [view for view in views(RULES[2], 4) if is_ending(view) or not ending]
    for line, view in zip(range(len(batch)), seen, strict=True):
        cards = sorted(view.legal, key=word_of)
        assert list(rows.cards[line, : rows.counts[line]]) == [card.index for card in cards]
        for slot, card in enumerate(cards):
            found = [*rows.shared[line], *rows.own[line, :, slot]], rows.outputs[line, slot]
            assert found == plain_rows(view, card, ENDING if ending else MAIN)


def test_the_rows_for_training_contree_are_those_that_play_uses():
    batch = belote_sim.decisions(*["expert+random"] * 2, seed=3, deals=2, rules="contree").batch
    rows = rows_of(batch, np.arange(len(batch)), with_auction=True)
    for line, view in zip(range(len(batch)), views("contree", 2), strict=True):
        for slot, card in enumerate(sorted(view.legal, key=word_of)):
            picked, output = plain_auction_rows(view, card, MAIN)
            assert sorted([*rows.shared[line], *rows.own[line, :, slot]]) == sorted(picked)
            assert rows.outputs[line, slot] == output


def test_a_network_of_contree_has_no_rows_for_a_take():
    batch = belote_sim.decisions("always", "always", seed=3, deals=1).batch
    with pytest.raises(InputError, match="with a level"):
        rows_of(batch, np.arange(len(batch)), with_auction=True)


def test_the_rows_of_suits_are_refused_for_a_contract_with_no_suit():
    rules = "classic:contracts=all"
    team = NO_SUIT_BIDDERS[rules], players.greedy
    batch = belote_sim.decisions(team, team, seed=3, deals=3, rules=rules).batch
    with pytest.raises(InputError, match="networks of their own"):
        rows_of(batch, np.arange(len(batch)))


def test_the_network_of_the_endings_has_no_rows_for_a_full_hand():
    batch = belote_sim.decisions("always", "always", seed=3, deals=1).batch
    with pytest.raises(InputError, match="at most 4 cards"):
        rows_of(batch, np.arange(len(batch)), ending=True)
