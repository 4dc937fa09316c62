import json
import random
from collections import Counter
from itertools import combinations

import pytest
from scipy import stats

import belote_sim
from belote_sim import Cards, InputError, StrategyError, player, sample_world, solve_world
from belote_sim.notation import cards as notation
from belote_sim.views.open import open_view
from reference import exactness, referee
from reference.dealing import records
from tests.support import RECORD, VARIANTS, cli, timeless
from tests.test_views import heard, state, taken, view_at


@pytest.mark.parametrize("rules", exactness.PLAY_OPTIONS)
def test_the_solver_equals_brute_force_on_endings(rules):
    assert exactness.against_brute_force(rules, 40) == 0


def test_the_endings_include_both_teams_capots():
    ends = belote_sim.solve(exactness.endings("classic", 60))
    assert {(252, 0), (0, 252)} <= {(end.points.NS, end.points.EW) for end in ends}


def test_the_solver_equals_colver_card_by_card():
    assert exactness.against_colver(12) == 0


@pytest.mark.parametrize("rules", ["casual", "ffb:declarations=true"])
def test_a_solutions_scores_are_those_of_perfect_play(rules):
    for record in records("random+oracle", "random+oracle", rules=rules, deals=12):
        deal = state(record, 17)
        world = open_view(deal, True)
        end, card = solve_world(world), belote_sim.Card.parse(record["play"].split()[17])
        us = referee.TEAM[referee.SEATS[world.seat]]
        scores = record["score"][us], record["score"][referee.OTHER[us]]
        assert (end.our_score(card), end.their_score(card)) == scores


def hands_of(world):
    return tuple(world.hand_of(seat) for seat in range(4))


def fitting_deals(record, cards):
    """Every way to give the others their cards under which the referee accepts what was seen."""
    seat, hands, *_ = list(referee.turns(record))[cards]
    (taker, trumps, dealt), rules = referee.contract(record), referee.read_rules(record["rules"])
    history = list(referee.turns(record))[:cards]
    first, second, third = (other for other in "NESW" if other != seat)
    hidden = {*hands[first], *hands[second], *hands[third]}
    for ones in combinations(sorted(hidden), len(hands[first])):
        for twos in combinations(sorted(hidden - set(ones)), len(hands[second])):
            now = {seat: hands[seat], first: ones, second: twos, third: hidden - {*ones, *twos}}
            whole = {s: [*now[s], *(set(dealt[s]) - set(hands[s]))] for s in "NESW"}
            held = {s: list(hand) for s, hand in whole.items()}
            for who, _, trick, _, card in history:
                if card not in referee.legal(held[who], trick, trumps, rules):
                    break
                held[who].remove(card)
            else:
                if record["face_up"] in whole[taker] and heard(record, cards, whole) == heard(
                    record, cards
                ):
                    yield tuple(Cards.parse(" ".join(now[s])) for s in "NESW")


@pytest.mark.parametrize("rules", VARIANTS[:4])
@pytest.mark.slow
def test_the_sampler_is_uniform_over_just_the_deals_that_fit(rules):
    chances = []
    for number, record in enumerate(taken(rules, 10)):
        cards = 21 + number % 4
        fitting, view = set(fitting_deals(record, cards)), view_at(record, cards)
        truth = hands_of(open_view(state(record, cards), True))
        drawn = Counter(hands_of(sample_world(view, salt)) for salt in range(14 * len(fitting)))
        assert truth in drawn
        assert set(drawn) == fitting
        if len(fitting) > 1:
            chances.append(stats.chisquare(list(drawn.values())).pvalue)
    assert stats.combine_pvalues(chances).pvalue > 1e-3


def test_only_a_player_that_says_so_sees_all_cards_and_it_is_marked():
    result = belote_sim.compare("oracle", "greedy", deals=12, seed=1)
    assert (result.a.sees_all_cards, result.b.sees_all_cards) == (True, False)
    assert "points+oracle sees all four hands" in str(result)
    for compile in (True, False):
        with pytest.raises(StrategyError):
            peeking = player(name="peek", compile=compile)(lambda view: view.hand_of(1).lowest())
            belote_sim.simulate(peeking, deals=5, seed=1, workers=1)


def test_solve_prints_a_line_for_each_record():
    line = cli("solve", "-", "--all-cards", "--json", input=json.dumps(RECORD)).stdout
    (solved,) = belote_sim.solve(RECORD, all_cards=True)
    assert json.loads(line) == solved
    assert sorted(solved.cards) == belote_sim.replay(RECORD)[0].legal
    assert belote_sim.solve(RECORD)[0].points == solved.points


def as_remembered(record):
    taker, trumps, hands = referee.contract(record)
    contract = {key: record[key] for key in ("rules", "dealer", "face_up")}
    return contract | {"taker": taker, "trumps": trumps}, hands


def test_a_review_is_the_same_from_a_record_from_hands_and_from_tricks():
    record = taken("classic", 3)[1]
    (contract, hands), play = as_remembered(record), record["play"].split()
    forms = [
        record,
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


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_a_suggestion_from_one_seats_knowledge_has_the_view_that_the_engine_gives(rules):
    from belote_sim.native.values import words_of
    from belote_sim.plugins.catalogue import Catalogue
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
        deal = Suggest(**known).study(Catalogue()).deal
        assert words_of(play_view(deal, deal.trick_size != 0)) == words_of(view_at(record, cards))


KNOWN = {
    "dealer": "W",
    "taker": "N",
    "trumps": "H",
    "hand": "TS 7S 8S JH 9H AH TH AD",
    "play": "AS",
}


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


def test_the_sampler_can_give_the_lowest_and_highest_bits_of_its_result():
    from belote_sim.search.sampler import Hidden, deal_hidden

    first, second, third = 1, 1 << 31, 2
    sizes_and_rest = (1, 1, 0, 0, 0, 0, 0)
    dealt = deal_hidden(Hidden(first | second | third, first, second, third, *sizes_and_rest), 0)
    assert (dealt.left, dealt.partner) == (first, second)
