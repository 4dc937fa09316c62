from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from belote_sim import PASS, BidView, Cards, PlayView
from belote_sim.beliefs import pool
from belote_sim.beliefs.history import History
from belote_sim.game.equals import equal_to
from belote_sim.views.open import at_first_lead
from belote_sim.views.words import word_of
from belote_sim.views.worlds import sample_world
from reference.calibration import claims, of_a_strategy, of_the_advice, positions
from reference.dealing import records
from reference.predictions import NamedTable
from tests.support import shipped
from tests.support.games import view_at
from tests.support.positions import LEAD


def plain_chance(world, bidder, player):
    """That the three other seats bid and play as they did, by replaying this one world."""
    replayed, likelihood = at_first_lead(world), 1.0
    for seat in (world.left, world.partner, world.right):
        turns = range((seat - world.dealer - 1) % 4, world.passes + 1, 4)
        calls = [world.trump_suit if turn == world.passes else PASS for turn in turns]
        fives = combinations(map(str, replayed.hand_of(seat) - world.face_up), 5)
        said = (
            [
                bidder(BidView.of(" ".join(five), str(world.face_up), t % 4 + 1, t // 4 + 1))
                for t in turns
            ]
            for five in fives
        )
        likelihood *= np.mean([each == calls for each in said])
    while likelihood and replayed.played != world.played:
        (card,) = world.played_in(replayed.trick_number) & replayed.hand
        if replayed.seat != world.seat:
            words = map(word_of, (card, replayed.unseen | replayed.best, world.trumps))
            equal = replayed.legal & Cards(equal_to(*words), 0)
            likelihood *= (player(replayed.seen()) in equal) / len(equal)
        replayed = replayed.after(card)
    return likelihood


def test_worlds_come_as_often_as_the_named_team_would_have_bid_and_played_so(monkeypatch):
    monkeypatch.setattr(pool, "_DOUBT_OF_CARDS", 0)
    monkeypatch.setattr(pool, "_DOUBT_OF_ALL", 0)
    table, spreads = NamedTable("points+heuristic", seed=1), []
    strategies = shipped("bidder", "points"), shipped("player", "heuristic")
    for record in [each for each in records("points", "points", deals=8) if each["play"]][:4]:
        view = view_at(record, 25)
        worlds = (sample_world(view, salt) for salt in range(300))
        every = {(word_of(w.hand_of(w.left)), word_of(w.hand_of(w.partner))): w for w in worlds}
        chances = np.array([plain_chance(world, *strategies) for world in every.values()])
        drawn = Counter(zip(*table.likely(view, 1000).hands[:2].tolist(), strict=True))
        shares = np.array([drawn[hands] for hands in every]) / 1000
        assert shares == pytest.approx(chances / chances.sum(), abs=0.002)
        spreads.append(np.ptp(shares))
    assert max(spreads) > 0.1  # so uniform worlds would not pass


def test_a_player_that_draws_lots_tells_nothing_by_its_choice():
    table = NamedTable("always+random", seed=1)
    for record in records("always+random", "always+random", deals=6):
        assert table.likely(view_at(record, 24), 100).fits


def test_a_face_up_card_that_is_not_remembered_is_any_of_the_takers():
    view = PlayView.of(**LEAD | {"face_up": None}, taker="E")
    versions = History([view]).views
    assert len({version.face_up for version in versions}) == 24
    assert all((each.round == 1) == (each.face_up in view.trumps) for each in versions)


@pytest.mark.slow
def test_cards_placed_at_70_percent_are_there_as_often_at_the_table_that_is_named():
    games = positions("points+heuristic", 450, seed=8)
    said, true, count = claims(games, of_the_advice("points+heuristic")).true_share(0.6, 0.8)
    assert count > 400
    assert true == pytest.approx(said, abs=0.05)


@pytest.mark.slow
def test_a_table_that_is_not_the_one_named_is_still_read_better_than_by_chance():
    games = positions("folk+greedy", 200, seed=8)
    uniform = claims(games, of_a_strategy(400, bids=False, play=False))
    assert claims(games, of_the_advice("expert+learned")).log_loss < uniform.log_loss - 0.02
