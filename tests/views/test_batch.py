import numpy as np
import pytest

import belote_sim
from belote_sim import Batch, Card, Cards, Game, StrategyError, bidders, player
from belote_sim.plugins.catalogue import Catalogue
from tests.support.bots import played
from tests.support.games import games_of


def test_a_batch_takes_sets_of_cards_by_keyword_too():
    @player(batch=True)
    def at_random(batch):
        return batch.pick(cards=batch.legal)

    assert np.array_equal(played(at_random, 20), played("points+random", 20))


def test_a_batch_does_not_offer_to_narrow_its_legal_cards_as_a_view_does():
    @player(batch=True)
    def narrowing(batch):
        return batch.only(batch.trumps).legal.argmax(axis=1)

    with pytest.raises(StrategyError, match="A batch has no 'only'"):
        played(narrowing, 20)


@pytest.mark.parametrize("role", ["bidder", "player"])
def test_the_hidden_hands_are_those_of_the_left_the_partner_and_the_right(role):
    data = belote_sim.decisions(role=role, deals=12, seed=1, hidden_hands=True)
    bidding, playing = Catalogue().team("points").strategies
    expected = []
    for number in range(12):
        game = Game.deal(seed=1, number=number)
        fives = [Cards.parse(game.record()["hands"][seat]) for seat in "NESW"]
        while not game.is_over:
            view = game.view()
            others = view.left, view.partner, view.right
            if game.is_bidding and role == "bidder":
                expected.append([fives[seat] for seat in others])
            elif not game.is_bidding and role == "player":
                expected.append([game.open_view().hand_of(seat) for seat in others])
            game = game.after(bidding(view) if game.is_bidding else playing(view))
    found = [[set(np.flatnonzero(hand)) for hand in hands] for hands in data.hidden_hands]
    assert found == [[{card.index for card in hand} for hand in hands] for hands in expected]
    assert belote_sim.decisions(role=role, deals=1, seed=1).hidden_hands is None


def test_a_view_and_a_batch_have_the_cards_in_the_order_played():
    games = [game for game in games_of(Game.deal(1, 5), bidders.always)[:-1] if not game.is_bidding]
    views = [game.view() for game in games]
    for game, view, row in zip(games, views, Batch.of(views).play.tolist(), strict=True):
        cards = list(map(Card.parse, game.record()["play"].split()))
        assert view.play == cards
        assert row == [card.index for card in cards] + [32] * (32 - len(cards))
