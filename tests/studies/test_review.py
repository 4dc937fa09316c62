import json

import pytest

import belote_sim
from belote_sim import InputError
from belote_sim.stats.estimate import surely_above
from belote_sim.stats.samples import Sample
from belote_sim.studies.review.mistakes import is_mistake
from reference import referee
from reference.dealing import records
from tests.support import ROOT, timeless
from tests.support.games import heard, taken
from tests.support.positions import as_remembered

FIRST_TRICKS = {"dealer": "W", "taker": "N", "trumps": "H", "tricks": ["AS TS 7D KS", "JH 9H"]}


@pytest.mark.slow
def test_the_review_of_a_bid_agrees_with_advise_and_says_for_whom_it_was_right():
    hands = {
        "N": "AS 8S 8D 7D 7C",
        "E": "9H AH TH AD KS",
        "S": "QS JS 9S TD KD",
        "W": "AC TC KC QC JC",
    }
    stock = "TS 7S KH QH 8H 7H QD JD 9D 9C 8C"
    record = {"dealer": "W", "hands": hands, "face_up": "JH", "stock": stock, "bids": ["pass", "H"]}
    result = belote_sim.review(record, worlds=3000, seed=1)
    passed, took = result.reviews[0].bids
    advice = belote_sim.advise(hands["N"], "JH", deals="30k", seed=1, no_levels=True)
    assert (passed.verdict, passed.best, passed.expected_loss) == ("mistake", "H", advice.lead)
    assert "club players" in passed.right_among
    assert (took.verdict, surely_above(took.expected_loss, 0)) == ("sound", False)
    assert "N's pass in round 1" in result.finding

    all_passed = belote_sim.review(record | {"bids": ["pass"] * 8}, worlds=50, seed=1)
    last = all_passed.reviews[0].bids[-1]
    assert (len(all_passed.bids), last.verdict, last.best, last.holds) == (8, "mistake", "C", True)
    assert "All passed" in str(all_passed)


def judged(card):
    """What rests on the seat's own knowledge."""
    figures = ("trick", "seat", "card", "search", "expected_loss", "made_rate")
    return [card[name] for name in figures], card.verdict == "mistake"


@pytest.mark.slow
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


def test_the_first_tricks_without_a_hand_are_drawn_and_say_what_is_missing():
    result = belote_sim.review(FIRST_TRICKS, seed=1)
    (deal,) = result.reviews
    assert ([trick.winner for trick in deal.tricks], deal.cards) == (["N", None], [])
    assert "legal" not in deal.result
    assert "without the hand" in result.finding
    own = {"seat": "E", "hand": "7S 8S AH TH AD KD"}  # what is left of it
    assert len(belote_sim.review(FIRST_TRICKS | own, worlds=1, seed=1).cards) == 2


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


@pytest.mark.slow
def test_a_mistake_that_cost_nothing_names_the_better_card_and_says_why():
    result = belote_sim.review(records("greedy", "greedy", deals=1), worlds=100, seed=1)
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
    assert [is_mistake(loss(mean), 3) for mean in (3, 5)] == [False, True]


def test_the_best_line_is_legal_and_reaches_the_value_of_the_deal():
    record = taken("classic", 3)[0]
    line = belote_sim.review(record | {"play": ""}, worlds=1, seed=1).reviews[0].best_line
    play = " ".join(card for trick in line.tricks for card in trick.cards)
    assert referee.judge(record | {"play": play})["points"] == line.result.points
    assert belote_sim.solve(record | {"play": ""})[0].points == line.result.points


def test_a_review_is_the_same_from_a_record_from_hands_and_from_tricks():
    record = taken("classic", 3)[1]
    (contract, hands), play = as_remembered(record), record["play"].split()
    forms = [
        {key: value for key, value in record.items() if key != "deal"},
        contract | {"hands": hands, "play": play},
        contract | {"tricks": [" ".join(play[at : at + 4]) for at in range(0, 32, 4)]},
    ]
    first, *others = (
        belote_sim.review(form, worlds=12, seed=1, workers=n, method="open")
        for n, form in enumerate(forms, 1)
    )
    assert all(timeless(other) == timeless(first) for other in others)

    # What the cards cost each team leads from the deal's value to its result.
    def lead(points):
        return points["NS"] - points["EW"]

    values = belote_sim.solve([record | {"play": play[:n]} for n in range(33)])
    for card, before, after in zip(first.cards.itertuples(), values, values[1:], strict=False):
        assert card.cost == max(abs(before.points[t] - after.points[t]) for t in ("NS", "EW"))
        assert (card.cost > 0) <= (card.verdict in ("mistake", "bad luck"))
    assert lead(values[-1].points) == lead(referee.judge(record)["points"])


@pytest.mark.parametrize(("method", "worlds"), [("open", 60), ("real", 2000)])
def test_throwing_a_ten_under_an_opponents_ace_is_a_mistake_and_not_bad_luck(method, worlds):
    hands = {
        "N": "AS 7H 8H 7D 8D 7C 8C 9C",
        "E": "TS 7S 8S JH 9H AH TH AD",
        "S": "KS QS KH 9D JD JC QC KC",
        "W": "9S JS QH QD KD TD TC AC",
    }
    deal = {"dealer": "W", "taker": "E", "trumps": "H", "hands": hands, "play": "AS TS"}
    blunder = belote_sim.review(deal, method=method, worlds=worlds, seed=1).reviews[0].cards[1]
    assert (blunder.verdict, blunder.cost > 0) == ("mistake", True)
    assert blunder.search in ("7S", "8S")


ONE_HAND = {"dealer": "W", "taker": "S", "trumps": "H", "face_up": "TH", "seat": "E"}


def test_leading_the_jack_from_a_sure_capot_is_no_mistake():
    tricks = ["JH 7H 8H 7S", "9H QH 7C 8C", "AH 8S 9C 7D", "AS 9S JS JC", "TS QS KS QC"]
    deal = ONE_HAND | {
        "taker": "N",
        "seat": "N",
        "hand": "JH 9H AH TH KH AS TS AD",
        "tricks": tricks,
    }
    result = belote_sim.review(deal, worlds=100, seed=1)
    assert {(card.verdict, card.expected_loss.high) for card in result.reviews[0].cards} == {
        ("sound", 0)
    }
    assert result.finding == "5 cards: no mistake found."


def test_an_open_verdict_gets_more_worlds_and_is_unsure_if_it_stays_open():
    deal = ONE_HAND | {"hand": "KS QS 9S JH KD TD 9D 7C", "tricks": ["AD TD 8D 7D"]}
    club = {"partner": "points+heuristic", "opponents": "points+heuristic", "seed": 1}
    few, many = (belote_sim.review(deal, worlds=worlds, **club) for worlds in (60, 3000))
    (open_,), (settled,) = few.reviews[0].cards, many.reviews[0].cards
    assert (open_.verdict, open_.worlds, settled.verdict) == ("unsure", 8 * 60, "mistake")
    assert open_.search != "TD"
    assert open_.expected_loss.value > 0
    assert "no mistake found, but 1 unsure" in few.finding
    assert settled.worlds < 8 * 3000


def test_a_forgotten_small_card_stays_unknown_and_the_others_are_judged():
    deal = ONE_HAND | {"hand": "KS QS 9S QH KD TD 9D 7C", "tricks": ["KH QH AH ?", "AD ? 7D TD"]}
    result = belote_sim.review(deal, worlds=20, seed=1)
    (reviewed,) = result.reviews
    assert [trick.cards for trick in reviewed.tricks] == [trick.split() for trick in deal["tricks"]]
    assert (reviewed.hands.W, [card.card for card in reviewed.cards]) == ("", ["QH", "TD"])
    assert reviewed.cards[1].worlds
    assert "W ?" in str(result)


def test_a_forgotten_card_of_ones_own_is_not_judged():
    deal = ONE_HAND | {"hand": "KS QS 9S QH TD 9D 8D 7C", "tricks": ["AD ? KD JD"]}
    (card,) = belote_sim.review(deal, worlds=20, seed=1).reviews[0].cards
    assert (card.card, card.search, card.verdict) == ("?", "?", "not judged")


def test_the_score_of_a_review_is_that_of_the_seat_that_is_judged():
    deal = ONE_HAND | {"dealer": "N", "taker": "E", "hand": "JH 9H AH TH KH AS TS AD", "play": "AS"}
    ahead, behind = (
        belote_sim.review(deal, worlds=500, seed=1, score=score).reviews[0].cards[0]
        for score in ("480-260", "260-480")
    )
    assert behind.verdict == "mistake"
    assert ahead.expected_loss.value == 0


def test_the_manuals_example_has_a_mistake():
    manual = (ROOT / "docs/advice.md").read_text(encoding="utf-8")
    deal = json.loads(manual.partition("```json")[2].partition("```")[0])
    (card,) = belote_sim.review(deal | {"first_five": {}}, worlds=500, seed=1).reviews[0].cards
    assert (card.card, card.verdict) == ("TS", "mistake")


@pytest.mark.slow
def test_a_remembered_all_trump_has_two_belotes_and_no_word_of_ruffs():
    deal = {"rules": "classic:contracts=all", "dealer": "W", "taker": "S", "trumps": "AT"}
    deal |= {"hands": {"S": "JS 9S JH 9H JD 9D JC QC"}, "belote": "KS QH"}
    result = belote_sim.review(
        deal | {"play": "KS 7S 9S TS JH TH QH 7H JS AS QS 8S"}, worlds=100, seed=1
    )
    (reviewed,) = result.reviews
    assert [trick.points for trick in reviewed.tricks] == [17, 20, 21]
    assert "All trump" in str(result) and "ruff" not in str(result)
    with pytest.raises(InputError, match="Q♠"):
        belote_sim.review(deal | {"play": "KS 7S 9S TS JH TH QH 7H JS AS 8S QS"}, worlds=100)
