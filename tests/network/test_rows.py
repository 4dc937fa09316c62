import numpy as np

import belote_sim
from belote_sim.network import rows_of
from belote_sim.views.words import word_of
from tests.support.network import RULES, plain_rows, views


def test_the_rows_for_training_are_those_that_play_uses():
    batch = belote_sim.decisions("random", "random", seed=3, deals=4, rules=RULES[2]).batch
    rows = rows_of(batch, np.arange(len(batch)))
    for line, view in zip(range(len(batch)), views(RULES[2], 4), strict=True):
        cards = sorted(view.legal, key=word_of)
        assert list(rows.cards[line, : rows.counts[line]]) == [card.index for card in cards]
        for slot, card in enumerate(cards):
            picked = [*rows.shared[line], *rows.own[line, :, slot]]
            assert (picked, rows.outputs[line, slot]) == plain_rows(view, card)
