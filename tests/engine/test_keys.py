import numpy as np
import pytest

import belote_sim
from belote_sim.engine import keys
from belote_sim.game import bits, starts
from belote_sim.game.deal import Deal
from belote_sim.native.values import words_of
from belote_sim.notation.rules import parse_rules
from belote_sim.views.words import word_of


def test_a_key_refuses_a_value_that_its_field_cannot_hold():
    key = keys.Key(low=5, high=1)
    assert key.pack(low=7, high=1) == 15
    for value in (8, -1, np.array([0, 8])):
        with pytest.raises(OverflowError, match="the field low"):
            key.pack(low=value, high=0)
    with pytest.raises(OverflowError, match="need 33"):
        keys.Key(wide=2**31, more=1)


def test_the_highest_score_that_the_rules_allow_fits_its_key():
    by_rank = ["J9", "87", "AT", "KQ"]  # N-S hold four fours, and W the belote
    hands = [
        word_of(belote_sim.Cards.parse(" ".join(r + s for r in ranks for s in "SHDC")))
        for ranks in by_rank
    ]
    rules = parse_rules("classic:declarations=true,failed_belote=defence,rounding=10").packed
    deal = starts.at_first_lead(
        Deal(words_of(rules), 3, passes=1, taker=1, trumps=bits.SUIT_CARDS[1]), hands
    )
    deal.tricks_done, deal.ns_tricks, deal.ns_cards = 8, 8, bits.PACK
    deal.settle()
    assert deal.score == [820, 0]
    assert keys.margins(np.array([keys.score_key(deal)])) == [820]
    assert keys.PLAY.field(np.array([keys.play_key(deal)]), "declared") == [55]
