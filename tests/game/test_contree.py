import json
import random

import pytest

import belote_sim
from belote_sim import PASS, Bid, Game
from reference import contree, referee
from reference.peers import COLVER_CALLS, COLVER_CARDS, COLVER_CONTREE, colver_auction
from tests.support import ROOT
from tests.support.contree import RECORD, VARIANTS, records
from tests.support.games import replayed_as_expected

CASES = [json.loads(line) for line in (ROOT / "tests/data/contree_cases.jsonl").open()]


def spelled(call):
    return "pass" if call == PASS else str(call)


def low_call(game, draws):
    """Mostly a pass or one of the lowest calls, so that auctions are long and some are made."""
    *calls, _ = game.legal
    return draws.choice([PASS] * 8 + calls[:5] + calls[-1:])


def test_every_case_of_contree_replays_as_expected():
    assert len(CASES) > 400
    for case in CASES:
        replayed_as_expected(case)


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_plain_referee_allows_the_same_calls_and_gives_the_same_score(rules):
    draws, outcomes = random.Random(1), set()
    for number in range(120):
        game, calls = Game.deal(1, number, rules), []
        while game.is_bidding:
            assert game.view().calls == calls and not contree.is_over(calls)
            assert sorted(map(spelled, game.legal)) == sorted(contree.legal_calls(calls))
            calls.append(spelled(call := low_call(game, draws)))
            game = game.after(call)
        while not game.is_over:
            game = game.after(draws.choice(game.legal))
        assert game.record()["bids"] == calls
        assert referee.judge(game.record())["score"] == game.record()["score"]
        outcomes.add(game.outcome)
    assert {"made", "failed"} <= outcomes


@pytest.mark.parametrize("rules", VARIANTS[:3])
@pytest.mark.parametrize("teams", [("points", "folk"), ("random", "always with never")])
def test_the_engine_plays_what_the_referee_confirms(teams, rules):
    for record in records(*teams, rules=rules):
        assert referee.judge(record)["score"] == record["score"]


@pytest.mark.slow
def test_colver_allows_the_same_calls_and_cards_and_gives_the_same_score():
    draws = random.Random(2)
    for number in range(300):
        game = Game.deal(2, number, COLVER_CONTREE)
        record = game.record()
        theirs = colver_auction(
            record["dealer"], {s: h.split() for s, h in record["hands"].items()}
        )
        while not game.is_over:  # colver takes any move, so the legal ones are compared first
            if game.is_bidding:
                actions = {COLVER_CALLS.index(spelled(call)): call for call in game.legal}
                move = low_call(game, draws)
            else:
                actions = {COLVER_CARDS.index(referee.PACK[c.index]): c for c in game.legal}
                move = draws.choice(game.legal)
            assert (theirs.current_player(), set(theirs.legal_actions())) == (
                game.to_move,
                set(actions),
            )
            theirs.step(next(action for action, each in actions.items() if each == move))
            game = game.after(move)
        assert theirs.is_terminal() and tuple(theirs.rewards()) == game.score


@pytest.mark.parametrize(
    ("bids", "rule"),
    [
        ("85H", "the levels are 80, 90, ... 160 and capot"),
        ("170H", "the levels are"),
        ("90H 90S", "above the standing bid's level. The standing bid is N's 90♥"),
        ("double", "only the opponents' standing bid may be doubled. Nobody has bid"),
        ("80H pass double", "only the opponents' standing bid may be doubled"),
        ("80H double 90H", "after a double, the only calls are a pass and a redouble"),
        ("80H double pass redouble", "only the team that was doubled may redouble"),
        ("80H redouble", "only the team that was doubled may redouble"),
        ("80H pass pass pass 90S", "Bid 5 comes after the third pass in a row"),
        ("80H double redouble pass", "Bid 4 comes after a redouble"),
        ("pass pass pass pass 80S", "Bid 5 comes after the pass of all four"),
    ],
)
def test_an_illegal_call_is_refused_by_its_rule(bids, rule):
    with pytest.raises(belote_sim.InputError, match=rule):
        belote_sim.replay(RECORD | {"bids": bids, "play": ""})


def test_each_auction_refuses_the_calls_of_the_other():
    with pytest.raises(belote_sim.InputError, match="a bid names a level and a suit"):
        Game.deal(1, rules="contree").after(belote_sim.HEARTS)
    with pytest.raises(belote_sim.InputError, match="80H is for Contrée"):
        Game.deal(1).after(Bid.parse("80H"))


def test_the_longest_auction_is_kept_whole():
    bids = ["pass"] * 3
    for level in contree.LEVELS:
        bids += [f"{level}S", "pass", "pass"]
    bids += ["double", "pass", "pass", "redouble"]
    assert Game.from_record(RECORD | {"bids": bids, "play": ""}).record()["bids"] == bids


@pytest.mark.parametrize(
    "rules", ["contree:tie=made", "coinche:tied_belote=held", "ffb:base=162", "classic:scoring=bid"]
)
def test_an_option_of_the_other_auction_is_refused_by_name(rules):
    option = rules.partition(":")[2].partition("=")[0]
    with pytest.raises(belote_sim.InputError, match=f"option {option} means nothing in"):
        Game.deal(1, rules=rules)


def test_a_match_whose_pack_is_only_cut_is_dealt_three_two_three(tmp_path):
    rules, file = "contree:shuffle=cut,target=1000", tmp_path / "match.jsonl"
    belote_sim.match("points", "folk", matches=6, seed=1, rules=rules, records=file)
    deals = [json.loads(line) for line in file.open()]
    for number in range(6):
        referee.judge_match([deal for deal in deals if deal["match"] == number])
