import random
from copy import copy

import pytest

from belote_sim import sample_world
from belote_sim.environments.observations import LAYOUT, SIZE, mask_words, observation_words
from belote_sim.game import bits, chance, pack, starts
from belote_sim.game.face_up import FACE_UP
from belote_sim.notation.rules import parse_rules
from belote_sim.views.open import deal_in
from belote_sim.views.playing import play_view
from tests.support import ROOT
from tests.support.environments import DECLARING


def with_other_hidden_cards(deal, seat, chance):
    """The same deal for this seat, whose turn it need not be."""
    if not deal.trumps:
        other, own = copy(deal), (seat - deal.forehand) & 3
        places = [pack.cards_at(deal.pack, place) for place in range(16)]
        hidden = [card for card in bits.CARDS if not card & (places[own] | deal.face_up)]
        chance.shuffle(hidden)
        for place in set(range(16)) - {own, pack.FACE_UP}:
            places[place] = sum(hidden.pop() for _ in range(places[place].bit_count()))
        other.pack = pack.planes_of(places, 4)
        return other
    watching = copy(deal)
    watching.turn = seat
    other = deal_in(sample_world(play_view(watching), chance.randrange(1000)))
    other.turn, other.winner = deal.turn, deal.winner
    other.legal = deal.legal if seat == deal.turn else other.hand(deal.turn)
    return other


@pytest.mark.parametrize("rules", ["classic", DECLARING])
def test_no_seats_observation_changes_when_the_hidden_cards_are_redealt(rules):
    draws, moved = random.Random(1), 0
    for number in range(3):
        deal = starts.shuffled(parse_rules(rules).packed, 1, chance.MAIN, number)
        while deal.tricks_done < 8 and deal.passes < 8:
            for seat in range(4):
                other = with_other_hidden_cards(deal, seat, draws)
                moved += (other.owners != deal.owners) if deal.trumps else (other.pack != deal.pack)
                assert observation_words(other, seat) == observation_words(deal, seat)
                assert mask_words(other, seat) == mask_words(deal, seat)
            if deal.trumps:
                deal.advance_by_card(draws.choice([c for c in bits.CARDS if c & deal.legal]))
            else:
                bids = [0, 0, *(suit for suit in bits.SUIT_CARDS if FACE_UP.allows(deal, suit))]
                FACE_UP.advance(deal, draws.choice(bids))
    assert moved > 300


def test_the_manual_has_every_part_of_an_observation():
    manual = (ROOT / "docs/learning.md").read_text(encoding="utf-8")
    assert [name for name in LAYOUT if f"`{name}`" not in manual] == []
    assert f"{SIZE} " in manual
