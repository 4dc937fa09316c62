from collections import Counter

import numpy as np
import pytest

import belote_sim
from belote_sim import Card, Game, InputError, PlayView, StrategyError, player
from belote_sim.engine.table import Table
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.stats.samples import Sample
from belote_sim.studies.review.mistakes import is_mistake
from belote_sim.studies.shared.advice.card_choice import Ranking, valuing_by
from belote_sim.studies.shared.advice.position import view_in
from belote_sim.views.cards import Cards
from belote_sim.views.worlds import world_of_hands
from reference import referee
from reference.dealing import records
from reference.first_lead import FACE_UP, HAND, margin_after
from reference.predictions import prediction_errors
from tests.support import VARIANTS, shipped, within
from tests.test_solver import KNOWN, as_remembered, fitting_deals
from tests.test_views import heard, state, taken

LEAD = {"hand": HAND, "dealer": "W", "trumps": "H", "face_up": FACE_UP}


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


def position_in(record, cards):
    """The arguments of `suggest` after so many cards."""
    seat, hands, *_ = list(referee.turns(record))[cards]
    belote, shown = heard(record, cards)
    return as_remembered(record)[0] | {
        "hand": " ".join(hands[seat]),
        "play": " ".join(record["play"].split()[:cards]),
        "belote": belote[0] if belote else None,
        "declared": [f"{s}={','.join(c)}" for s, c in (shown[1] if shown else {}).items() if c],
    }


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


@pytest.mark.parametrize("rules", VARIANTS[:4])
def test_the_odds_without_inference_are_those_of_listing_every_deal(rules):
    for number, record in enumerate(taken(rules, 8)):
        cards = 20 + number % 5
        deals = list(fitting_deals(record, cards))
        result = belote_sim.odds(**position_in(record, cards), infer="none")
        assert (result.exact, result.worlds) == (True, len(deals))
        for card, by_seat in result.holds.items():
            for seat, chance in by_seat.items():
                held = sum(Card.parse(card) in hands["NESW".index(seat)] for hands in deals)
                assert [*chance.values()] == pytest.approx([held / len(deals)] * 3)
        trumps = Cards.parse(" ".join(rank + result.trumps for rank in "789TJQKA"))
        seats = ["NESW".index(seat) for seat in result.trump_splits[0].split]
        splits = Counter(tuple(len(hands[seat] & trumps) for seat in seats) for hands in deals)
        found = {tuple(each.split.values()): each.chance.value for each in result.trump_splits}
        assert found == pytest.approx({split: n / len(deals) for split, n in splits.items()})


def test_the_odds_read_the_bids_and_then_the_play():
    position = LEAD | {"taker": "E", "play": "7H QH 9H KH 7D 9D"}
    none, bids, whole = (
        belote_sim.odds(**position, infer=infer, worlds=2000, seed=1)
        for infer in ("none", "bids", "all")
    )
    assert bids.holds["JH"].E.low > none.holds["JH"].E.value
    assert whole.holds != bids.holds
    for result in (bids, whole):
        assert sum(each.chance.value for each in result.trump_splits) == pytest.approx(1)
        assert result.holders.groupby("card").chance.sum().to_numpy() == pytest.approx(1)
    with pytest.raises(InputError, match="Choose from: none, bids, all"):
        belote_sim.odds(**position, infer="some")


def judged(card):
    """What rests on the seat's own knowledge."""
    figures = ("trick", "seat", "card", "search", "expected_loss", "made_rate")
    return [card[name] for name in figures], card.verdict == "mistake"


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_one_hand_and_some_tricks_are_judged_as_in_the_whole_deal(rules):
    run = {"worlds": 4, "seed": 1}
    for record, seat, cards in zip(taken(rules, 9), "SENW", (32, 14, 9, 20), strict=False):
        (contract, hands), play = as_remembered(record), record["play"].split()[:cards]
        belote, shown = heard(record, cards)
        remembered = contract | {
            "hands": {seat: " ".join(hands[seat])},
            "first_five": record["hands"][seat],
            "tricks": [" ".join(play[at : at + 4]) for at in range(0, cards, 4)],
            "belote": belote[0] if belote else None,
            "declared": {s: sorted(c) for s, c in shown[1].items()} if shown else None,
        }
        result = belote_sim.review(remembered, **run)
        (own,), (whole,) = result.reviews, belote_sim.review(record | {"play": play}, **run).reviews
        assert list(map(judged, own.cards)) == [judged(c) for c in whole.cards if c.seat == seat]
        assert own.bids == [bid for bid in whole.bids if bid.seat == seat]
        assert own.tricks == whole.tricks
        assert all((card.cost is None) == (cards < 32) for card in own.cards)
        assert all(set(own.hands[each].split()) <= set(hands[each]) for each in "NESW")
        assert ("not known" in str(result)) == (cards < 32)


FIRST_TRICKS = {"dealer": "W", "taker": "N", "trumps": "H", "tricks": ["AS TS 7D KS", "JH 9H"]}


def test_the_first_tricks_without_a_hand_are_drawn_and_say_what_is_missing():
    result = belote_sim.review(FIRST_TRICKS, seed=1)
    (deal,) = result.reviews
    assert ([trick.winner for trick in deal.tricks], deal.cards) == (["N", None], [])
    assert "legal" not in deal.result
    assert "without the hand" in result.finding
    own = {"seat": "E", "hand": "7S 8S AH TH AD KD"}  # what is left of it
    assert len(belote_sim.review(FIRST_TRICKS | own, worlds=1).cards) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": {"E": "7S 8S"}}, "E's hand has 4 cards with those that it played"),
        ({"hands": {"S": "7D 8S 9D TD JD QD KD AD"}}, "S held 8♠, and must follow suit"),
        ({"hands": {"E": "TS 9H KS 7C 8C 9C TC JC"}}, "K♠ is there twice"),
        ({"hand": "TS 9H 7S 7C 8C 9C TC JC"}, "Say whose hand"),
        ({"first_five": {"N": "AS JH 7C 8C 9C"}}, "give face_up too"),
        ({"face_up": "7S", "taker": "S"}, "S held 7♠, and must follow suit"),
        ({"tricks": ["AS 7D 8D 9D"], "hands": {"N": "AS 7C 8C 9C TC JC QC KC"}}, "No deal fits"),
    ],
)
def test_a_deal_that_is_remembered_wrongly_names_the_cause(change, message):
    with pytest.raises(InputError, match=message):
        belote_sim.review(FIRST_TRICKS | change)


def test_a_mistake_that_cost_nothing_names_the_better_card_and_says_why():
    result = belote_sim.review(records("greedy", "greedy", deals=2), worlds=250, seed=1)
    text = " ".join(result._repr_html_().split())
    harmless = [
        (card, deal)
        for deal in result.reviews
        for card in deal.cards
        if card.verdict == "mistake" and card.cost == 0
    ]
    assert harmless
    assert text.count("No harm: as the cards lay") == len(harmless)
    for card, deal in harmless:
        assert card.search != card.card
        if "escape" in card:
            assert card.escape.card in deal.hands[card.escape.seat]


def test_a_loss_that_one_test_would_flag_is_not_a_mistake_among_a_deals_many():
    def loss(mean):
        return Sample.of([mean - 10, mean + 10], [50, 50], surprise=1)

    assert loss(3).estimate().low > 0
    assert [is_mistake(loss(mean), 3) for mean in (3, 4)] == [False, True]


def test_the_best_line_is_legal_and_reaches_the_value_of_the_deal():
    record = taken("classic", 3)[0]
    line = belote_sim.review(record | {"play": ""}, worlds=1, seed=1).reviews[0].best_line
    play = " ".join(card for trick in line.tricks for card in trick.cards)
    assert referee.judge(record | {"play": play})["points"] == line.result.points
    assert belote_sim.solve(record | {"play": ""})[0].points == line.result.points
