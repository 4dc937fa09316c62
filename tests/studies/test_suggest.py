import random

import numpy as np
import pytest

import belote_sim
from belote_sim import Card, Game, InputError, PlayView, StrategyError, player
from belote_sim.commands.running import checked_study
from belote_sim.engine.table import Table
from belote_sim.notation import cards as notation
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.shared.advice.card_choice import Ranking, valuing_by
from belote_sim.studies.shared.advice.position import view_in
from belote_sim.views.worlds import world_of_hands
from reference import referee
from reference.first_lead import margin_after
from reference.predictions import prediction_errors
from tests.support import shipped, within
from tests.support.games import heard, state, taken, view_at
from tests.support.positions import KNOWN, LEAD, as_remembered, position_in


def test_a_suggestion_knows_that_the_taker_has_a_hand_worth_taking():
    ours, theirs = (
        belote_sim.suggest(**LEAD, taker=taker, worlds=2000, seed=1).cards[0] for taker in "SE"
    )
    assert 25 < ours.margin.low < ours.margin.high < 80
    assert -90 < theirs.margin.low < theirs.margin.high < -35
    assert min(ours.made_rate.low, theirs.made_rate.low) > 0.7
    blind = belote_sim.suggest(**LEAD, taker="S", method="open", worlds=40, seed=1).cards[0]
    assert blind.margin.high < 0
    assert blind.made_rate.value < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("taker", "SE")
def test_a_first_lead_is_worth_about_what_it_is_on_deals_that_were_really_bid_so(taker):
    best = belote_sim.suggest(**LEAD, taker=taker, seed=1).cards[0]
    real = margin_after(best.card, taker, deals=1200, seed=1)
    assert real.low - 12 < best.margin.value < real.high + 12


@pytest.mark.slow
def test_the_margin_predicted_is_the_one_that_happens_for_either_side():
    for errors in prediction_errors(1400, seed=1, worlds=500).values():
        for error, allowed in ((errors.margin, 3), (errors.made_rate, 0.015)):
            assert error.low < allowed and error.high > -allowed
        assert errors.margin.high - errors.margin.low < 16


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_the_play_outs_are_those_of_plain_python(rules):
    team, learned = Catalogue().team("expert+learned"), shipped("player", "learned")
    table, valuing = Table(1, [team]), valuing_by("real", 50, parse_rules(rules), team.players)
    for record, turn in zip(taken(rules, 8), (2, 13, 19, 24), strict=False):
        view, salts = view_in(state(record, turn), 1), np.arange(2)
        ranking = Ranking(view, valuing.tally(table, view, salts), valuing.batches)
        hands = valuing.batches.hands(view, salts).T.tolist()
        for card in view.legal:
            total = 0
            for left, partner, _ in hands:
                world = world_of_hands(view, left, partner, 0).after(card)
                while not world.is_over:
                    world = world.after(learned(world.seen()))
                total += world.score_of(view.seat) - world.score_of(view.left)
            assert ranking.margin(card).total == total


@pytest.mark.parametrize("method", ["real", "open"])
def test_the_last_card_has_the_margin_and_the_outcome_of_the_deal(method):
    for record in taken("classic:belote_counts=false", 12):
        game = Game.from_record(record)
        result = belote_sim.suggest(**position_in(record, 31), method=method, worlds=2, seed=1)
        ours, theirs = game.score if result.seat in "NS" else game.score[::-1]
        assert result.cards[0].margin.value == ours - theirs
        assert result.cards[0].made_rate.value == (game.outcome == "made")


def test_the_intervals_of_a_late_position_cover_although_worlds_repeat():
    position = position_in(taken("classic", 3)[0], 12)
    truth = belote_sim.suggest(**position, worlds="5k", seed=0).cards[0]
    runs = [belote_sim.suggest(**position, worlds=250, seed=seed).cards for seed in range(1, 21)]
    same = [card for cards in runs for card in cards if card.card == truth.card]
    assert sum(within(card.margin, truth.margin.value) for card in same) >= 16


def test_a_suggestion_shows_what_any_kind_of_player_would_play():
    def choice(strategy, **position):
        return belote_sim.suggest(**KNOWN | position, player=strategy, worlds=1, seed=1).choice

    @player(batch=True)
    def last(batch):
        return 31 - batch.legal[:, ::-1].argmax(axis=1)

    @player
    class Counting:
        def __init__(self):
            self.turns = 0

        def play(self, view):
            self.turns += 1
            return view.legal.highest() if self.turns == 2 else view.legal.lowest()

    view = PlayView.of(**KNOWN)
    for name in ("greedy", "heuristic", "learned"):
        assert Card.parse(choice(name)) == shipped("player", name)(view)
    assert Card.parse(choice(last)).index == max(card.index for card in view.legal)
    assert (choice(Counting), choice(Counting, play="AS 7S 9S JS KS")) == ("7S", "TS")
    with pytest.raises(StrategyError, match="the legal cards are"):
        choice(player(name="wild", compile=False)(lambda view: view.hand.highest()))
    with pytest.raises(InputError, match="not a player"):
        choice("expert")


def test_a_player_that_sees_all_cards_is_asked_in_likely_worlds():
    @player(sees_all_cards=True, compile=False)
    def seer(view):
        return view.legal.highest() if len(view.hand_of(view.partner)) == 8 else view.legal.lowest()

    result = belote_sim.suggest(**KNOWN, player=seer, worlds=50, seed=1)
    assert result.choice == "TS"
    assert "seer would play 10♠" in str(result)


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_a_suggestion_from_one_seats_knowledge_has_the_view_that_the_engine_gives(rules):
    from belote_sim.native.values import words_of
    from belote_sim.studies.suggest import Suggest
    from belote_sim.views.playing import play_view

    chance = random.Random(1)
    for record in taken(rules, 60):
        cards = chance.randrange(32)
        _, hands, *_ = turn = list(referee.turns(record))[cards]
        belote, shown = heard(record, cards)
        known = as_remembered(record)[0] | {
            "hand": " ".join(hands[turn[0]]),
            "play": " ".join(record["play"].split()[:cards]),
            "belote": belote[0] if belote else None,
            "declared": [f"{s}={','.join(c)}" for s, c in (shown[1] if shown else {}).items() if c],
        }
        deal = checked_study(Suggest(**known)).deal
        assert words_of(play_view(deal, deal.trick_size != 0)) == words_of(view_at(record, cards))


@pytest.mark.parametrize(("method", "worlds"), [("open", 300), ("real", 2000)])
def test_a_suggestion_ranks_the_legal_cards(method, worlds):
    result = belote_sim.suggest(**KNOWN, method=method, worlds=worlds, seed=1)
    assert {option.card for option in result.cards[:2]} == {"7S", "8S"}
    assert result.cards[2].loss.low > 0
    assert notation.show_card(notation.parse_card(result.best)) in result.finding


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": "TS 7S"}, "E's turn, with 8 cards left"),
        ({"play": "TS"}, "N played or showed it"),
        ({"face_up": "JH"}, "The taker, N, gets the face-up card"),
        ({"belote": "S"}, "cannot have announced"),
        ({"play": "AS 7S 7D KS QS 8S 9S JS 7C"}, "S held 9♠, and must follow suit"),
        (
            {
                "play": "AS 7S 7D 8D AC 9H 7C 8C",
                "hand": "TS 8S JH AH TH AD",
                "taker": "S",
                "face_up": "KS",
            },
            "No deal fits",
        ),
    ],
)
def test_an_impossible_position_names_the_cause(change, message):
    with pytest.raises(InputError, match=message):
        belote_sim.suggest(**KNOWN | change)
