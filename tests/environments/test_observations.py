import random
from copy import copy

import numpy as np
import pytest

import belote_sim
from belote_sim import Game, bidders, observe, players, sample_world
from belote_sim.environments.actions import mask_words
from belote_sim.environments.observations import layout_of, observation_words, size_of
from belote_sim.environments.variants import VARIANTS, Variant
from belote_sim.game import bits, chance, pack, starts
from belote_sim.game.deal import Phase
from belote_sim.notation.replay import legal_calls
from belote_sim.notation.rules import parse_rules
from belote_sim.views.open import deal_in
from belote_sim.views.playing import play_view
from tests.support import ROOT
from tests.support.environments import DECLARING
from tests.support.games import games_of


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


@pytest.mark.parametrize("rules", ["classic", DECLARING, "coinche", "contree:contracts=all"])
def test_no_seats_observation_changes_when_the_hidden_cards_are_redealt(rules):
    draws, moved, auction = random.Random(1), 0, parse_rules(rules).auction
    variant = Variant.of(parse_rules(rules).packed)
    for number in range(3):
        deal = starts.shuffled(parse_rules(rules).packed, 1, chance.MAIN, number)
        while deal.phase != Phase.OVER:
            for seat in range(4):
                other = with_other_hidden_cards(deal, seat, draws)
                moved += (other.owners != deal.owners) if deal.trumps else (other.pack != deal.pack)
                for words in (observation_words, mask_words):
                    assert words(variant, other, seat) == words(variant, deal, seat)
            if deal.trumps:
                deal.advance_by_card(draws.choice([c for c in bits.CARDS if c & deal.legal]))
            else:
                auction.advance(deal, draws.choice([0, *legal_calls(deal)]))
    assert moved > 300


@pytest.mark.parametrize("role", ["bidder", "player"])
@pytest.mark.parametrize(("rules", "bidder"), [("ffb", "random"), ("coinche", "contree_random")])
def test_a_batch_is_observed_as_each_of_its_views_is(rules, bidder, role):
    data = belote_sim.decisions("random", "random", role=role, rules=rules, deals=3, seed=1)
    expected = [
        observe(game.view())
        for number in range(3)
        for game in games_of(Game.deal(1, number, rules), getattr(bidders, bidder), players.random)
        if not game.is_over and game.is_bidding == (role == "bidder")
    ]
    assert np.array_equal(observe(data.batch), expected)


@pytest.mark.parametrize(("variant", "size"), [*zip(VARIANTS, (836, 868, 1012, 1144), strict=True)])
def test_the_manual_has_every_part_of_an_observation(variant, size):
    manual = (ROOT / "docs/learning.md").read_text(encoding="utf-8")
    assert [name for name in layout_of(variant) if f"`{name}`" not in manual] == []
    assert size_of(variant) == size and f"{size:,} " in manual
