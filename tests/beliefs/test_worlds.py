import math
from collections import Counter

import numpy as np
import pytest

import belote_sim
from belote_sim import Card, Cards, Game, likely_worlds, player, players
from belote_sim.beliefs import playing
from belote_sim.network import PER_POINT, rank_cards
from reference import referee
from reference.calibration import claims, of_a_strategy, positions
from reference.dealing import records

WEIGHTS = players.learned.definition.arrays["weights"]
NAMES = {card.index: str(card) for card in Cards.parse(" ".join(referee.PACK))}


def indices(cards):
    return [card.index for card in cards]


def hands_in(world):
    return tuple(frozenset(map(str, world.hand_of(seat))) for seat in range(4))


def after_cards(record, count):
    return Game.from_record(record | {"play": record["play"].split()[:count]}, seed=1)


def plain_chance_of_play(record, world):
    """The model of `beliefs.playing`, written out: the deal is played again with these hands."""
    truth, swaps = after_cards(record, len(world.played)).open_view(), {}
    for seat in range(4):
        true, drawn = truth.hand_of(seat), world.hand_of(seat)
        swaps |= zip(indices(true - drawn), indices(drawn - true), strict=True)

    def swapped(cards):
        return [NAMES[swaps.get(index, index)] for index in indices(map(Card.parse, cards.split()))]

    hands = {seat: swapped(cards) for seat, cards in record["hands"].items()}
    dealt = {"hands": hands, "stock": swapped(record["stock"]), "play": "", "score": None}
    game = Game.from_record(record | dealt)
    by_kind = np.ones((4, playing.KINDS))
    for name in record["play"].split()[: len(world.played)]:
        view = game.view()
        (card,) = (card for card in view.legal if card.index == Card.parse(name).index)
        ranking = rank_cards(view, WEIGHTS)
        for index, kind in enumerate(playing._KINDS if len(view.legal) > 1 else ()):
            behind = {c: ranking.shortfall(c) * 8 // PER_POINT / 8 for c in view.legal}
            liking = {c: math.exp(-points / kind.spread) for c, points in behind.items()}
            by_kind[view.seat, index] *= (
                kind.by_value * liking[card] / sum(liking.values())
                + kind.by_habit * playing._chance_by_habit(view, card)
                + (1 - kind.by_value - kind.by_habit) / len(view.legal)
            )
        game = game.after(card)
    left, partner, right = by_kind[[world.left, world.partner, world.right]]
    mix = np.array([kind.share for kind in playing._KINDS]).dot
    return (
        0.5 * mix(left * partner * right)
        + 0.4 * mix(left * right) * mix(partner)
        + 0.1 * mix(left) * mix(partner) * mix(right)
    )


def test_worlds_come_as_often_as_a_plain_sum_over_all_of_them_says():
    distances = []
    for record in records("always+learned", "always+greedy", deals=4):
        view = after_cards(record, 24).view()
        every = {hands_in(w): w for w in likely_worlds(view, 90, bids=False, play=False)}
        chances = np.array([plain_chance_of_play(record, world) for world in every.values()])
        drawn = Counter(
            hands_in(world)
            for salt in range(80)
            for world in likely_worlds(view, 50, salt, bids=False)
        )
        shares = np.array([drawn[hands] for hands in every]) / drawn.total()
        assert np.abs(shares - chances / chances.sum()).sum() < 0.12
        distances.append(np.abs(shares - 1 / len(every)).sum())
    assert max(distances) > 0.5  # so uniform worlds would not pass


@pytest.mark.parametrize("rules", ["classic", "casual", "ffb:declarations=true"])
def test_random_bids_and_cards_never_rule_out_the_truth(rules):
    played = records("random+random", "random+random", rules=rules, deals=12)
    for record in (record for record in played if record["play"]):
        game = after_cards(record, 28)  # the last three hidden cards can lie in at most six ways
        truth = hands_in(game.open_view())
        drawn = (w for salt in range(4000) for w in likely_worlds(game.view(), 20, salt))
        assert any(hands_in(world) == truth for world in drawn)


@pytest.mark.slow
@pytest.mark.parametrize("team", ["expert+learned", "folk+greedy"])
def test_cards_placed_at_70_percent_are_there_about_as_often(team):
    games = positions(team, 500, seed=8)
    read = claims(games, of_a_strategy(2000))
    said, true, count = read.true_share(0.6, 0.8)
    assert count > 400
    assert true == pytest.approx(said, abs=0.07)
    assert read.log_loss < claims(games, of_a_strategy(400, bids=False, play=False)).log_loss - 0.05


def test_the_bids_alone_put_the_jack_of_trumps_with_the_taker():
    more = []
    for record in (record for record in records("expert", "expert", deals=120) if record["play"]):
        view = after_cards(record, 0).view()
        if view.taker != view.seat and view.unseen & view.trumps.jacks:
            shares = [
                np.mean([bool(w.hand_of(view.taker) & view.trumps.jacks) for w in worlds])
                for worlds in (likely_worlds(view, 40, bids=bids) for bids in (True, False))
            ]
            more.append(shares[0] - shares[1])
    assert np.mean(more) > 0.15


@pytest.mark.slow
def test_a_plug_in_draws_the_same_worlds_compiled_and_plain():
    def guessing(view):
        aces = 0
        for world in likely_worlds(view, 5, 3):
            aces += len(world.hand_of(view.partner).aces)
        return view.legal.highest() if aces & 1 else view.legal.lowest()

    forms = player(guessing), player(compile=False)(guessing)
    compiled, plain = (records(form, "folk+greedy", deals=6, workers=1) for form in forms)
    assert compiled == plain


def test_a_count_of_no_worlds_is_refused():
    (record,) = records("always", "always", deals=1)
    with pytest.raises(ValueError, match="at least 1"):
        belote_sim.likely_worlds(after_cards(record, 3).view(), 0)
