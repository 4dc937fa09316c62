"""The table customs: the way round, the cut, a match of a set length, and its score sheet."""

import json
from collections import Counter
from itertools import groupby, pairwise

import pytest
from click.testing import CliRunner
from scipy.stats import chisquare

import belote_sim
from belote_sim import Game, InputError, PlayView, StrategyError, bidder
from belote_sim.commands.cli import belote_sim as command
from reference import referee
from reference.dealing import records
from tests.support import RECORD, ROOT

FRENCH = "classic:direction=counterclockwise"
MIRROR = str.maketrans("EW", "WE")


def mirrored(record):
    """The same deal, as a table that plays counterclockwise names it."""
    hands = {seat.translate(MIRROR): hand for seat, hand in record["hands"].items()}
    return record | {"rules": FRENCH, "dealer": record["dealer"].translate(MIRROR), "hands": hands}


def remembered(record):
    taker, trumps, _ = referee.contract(record)
    cards = record["play"].split()
    tricks = [" ".join(cards[lead : lead + 4]) for lead in range(0, 32, 4)]
    return {"dealer": record["dealer"], "taker": taker, "trumps": trumps, "tricks": tricks}


def matches(*teams, **options):
    played = records(*teams, command=belote_sim.match, **options)
    return [list(deals) for _, deals in groupby(played, lambda record: record["match"])]


@pytest.fixture(scope="module")
def ffb_deals():
    return records("points+random", "points+random", rules="ffb", deals=4000)


def test_counterclockwise_deals_are_the_same_with_east_and_west_swapped():
    assert records(rules=FRENCH, deals=20) == [mirrored(record) for record in records(deals=20)]
    usual, french = (
        belote_sim.simulate(rules=rules, deals=50, seed=1, keep_deals=True).kept_deals
        for rules in ("classic", FRENCH)
    )
    assert list(french.columns) == list(usual.columns)
    assert french.hand_w.equals(usual.hand_e)
    assert french.five_e.equals(usual.five_w)
    for column in ("dealer", "taker", "belote"):
        assert list(french[column].dropna()) == [
            seat.translate(MIRROR) for seat in usual[column].dropna()
        ]


def test_every_reader_of_a_record_names_the_seats_the_way_round_of_its_rules():
    record = mirrored(RECORD) | {"play": "JH"}
    (replayed,) = belote_sim.replay(record)
    assert replayed.to_play == belote_sim.solve(record)[0].to_play == "W"
    assert "Play goes counterclockwise (N W S E).\nE deals" in str(replayed)
    game = Game.from_record(record)
    assert game.seat_names[game.to_move] == "W"
    assert "W is to play" in repr(game)
    assert game.record()["dealer"] == "E"
    with pytest.raises(InputError, match="K♠ by W: W must follow suit"):
        belote_sim.replay(record | {"play": "JH KS"})


def test_a_position_is_described_the_way_round_of_its_rules():
    position = {"hand": "KS QS TD 9D 7C QH 9S KD", "taker": "N", "trumps": "H", "play": "JH"}
    french = PlayView.of(**position, dealer="E", rules=FRENCH)
    assert repr(french) == repr(PlayView.of(**position, dealer="W"))
    suggested = belote_sim.suggest(**position, dealer="Est", rules=FRENCH, worlds=1, seed=1)
    assert suggested.seat == "W"
    assert "read counterclockwise" in " ".join(str(suggested).split())


def test_a_fault_names_the_seat_the_way_round_of_the_rules():
    @bidder(compile=False)
    def failing(view):
        raise RuntimeError

    with pytest.raises(StrategyError, match="deal 0 of seed 1, as W in"):
        belote_sim.deal(0, "never", failing, seed=1, rules=FRENCH)


def test_a_record_that_fits_only_the_other_way_round_is_told_so():
    with pytest.raises(InputError, match=r"read clockwise .* need direction=counterclockwise"):
        belote_sim.replay(mirrored(RECORD) | {"rules": "classic"})
    with pytest.raises(InputError, match="need direction=clockwise"):
        Game.from_record(RECORD | {"rules": FRENCH})
    with pytest.raises(InputError, match=r"Legal: Q♥\.$"):
        belote_sim.replay(RECORD | {"play": "JH KS"})


def test_a_remembered_deal_is_credited_to_the_right_seats_and_its_leader_is_checked():
    record = records("always+greedy", "always+greedy", rules=FRENCH, deals=4)[3]
    assert record["dealer"] == "E"
    deal = remembered(record) | {"leader": "Nord"}
    with pytest.raises(InputError, match=r"so S leads the first trick, not N.*fits counterclock"):
        belote_sim.solve(deal)
    result = belote_sim.review(deal, rules=FRENCH, worlds=1, seed=1)
    (review,) = result.reviews
    assert [card.seat for card in review.cards] == [turn[0] for turn in referee.turns(record)]
    hands = referee.contract(record)[2]
    assert all(set(review.hands[seat].split()) == set(hands[seat]) for seat in "NESW")
    assert review.direction == "counterclockwise"
    assert "read counterclockwise" in " ".join(str(result).split())


def test_a_saved_review_of_the_first_release_still_knows_its_deals(monkeypatch):
    from belote_sim.commands.running import checked_study
    from belote_sim.runs.storage.identity import digest
    from belote_sim.studies.review import Review

    monkeypatch.chdir(ROOT / "tests/released/0.1.0")
    stored = json.loads((ROOT / "tests/released/0.1.0/runs/review/run.json").read_text())
    file = stored["arguments"]["teams"][0]
    assert digest(checked_study(Review(file, method="open")).inputs) == stored["inputs"]


def test_every_cut_pack_comes_from_the_deal_before_by_a_fair_stack_and_cut():
    teams = "points:threshold=60+greedy", "points:threshold=60+random"  # they often pass
    played = matches(*teams, matches=150, rules="classic:shuffle=cut")
    found = [referee.cuts_between(*pair) for deals in played for pair in pairwise(deals)]
    assert all(found)
    # With the other pile on top, a pack is the same but for a cut. So only passed deals tell the
    # cut, and only the stacks that no legal cut mimics tell the pile.
    cuts = Counter(ways[0][1] for ways in found if ways[0][0] is None)
    assert sorted(cuts) == list(range(3, 30))
    assert chisquare(list(cuts.values())).pvalue > 0.001
    piles = Counter(ways[0][0] for ways in found if len(ways) == 1)
    assert chisquare([piles["NS"], piles["EW"]]).pvalue > 0.001
    shuffled = matches(*teams, matches=3)
    assert [deals[0]["hands"] for deals in shuffled] == [deals[0]["hands"] for deals in played[:3]]
    assert not referee.cuts_between(*shuffled[0][:2])


def test_a_cut_pack_leaves_more_voids_than_a_shuffled_one():
    kept = belote_sim.match(
        matches=500, rules="ffb:shuffle=cut", seed=1, keep_deals=True
    ).kept_deals
    hands = kept.hand_n[kept.deal > 0].dropna()
    voids = sum(suit not in hand for hand in hands for suit in "SHDC")
    assert voids / (4 * len(hands)) > 0.08  # a shuffle leaves 6.99 %


def test_a_deal_of_a_cut_match_is_played_again_by_its_number():
    rules = "classic:shuffle=cut"
    record = matches(matches=3, rules=rules)[2][2]
    again = belote_sim.deal(2, match=2, seed=1, rules=rules).record
    assert again | {"match": 2} == record


@pytest.mark.parametrize(
    "ask",
    [
        belote_sim.simulate,
        belote_sim.hands,
        lambda rules: belote_sim.advise("JH 9H AS 7D 8C", "7H", rules=rules),
        lambda rules: belote_sim.deal(0, seed=1, rules=rules),
        lambda rules: belote_sim.replay(RECORD, rules=rules),
        lambda rules: Game.deal(1, rules=rules),
    ],
)
def test_the_cut_is_refused_outside_matches(ask):
    with pytest.raises(InputError, match="only for whole matches"):
        ask(rules="ffb:shuffle=cut")


def test_a_match_of_a_set_length_goes_on_only_while_it_is_level():
    rules = "classic:length=2,rounding=10"
    played = matches("points+random", "points+random", matches=150, rules=rules)
    assert all(referee.judge_match(deals) for deals in played)
    lengths = Counter(sum(bool(record["play"]) for record in deals) for deals in played)
    assert min(lengths) == 2 < max(lengths)
    assert "over 2 played deals" in belote_sim.match(matches=20, rules=rules, seed=1).finding
    with pytest.raises(InputError, match="how many deals are left"):
        belote_sim.advise("JH 9H AS 7D 8C", "7H", score="100-50", rules=rules)


def test_on_91_all_the_takers_belote_is_kept_or_held_with_the_rest(ffb_deals):
    def is_tied_with_takers_belote(record):
        scores = record["score"]
        return sorted(scores.values()) == [20, 91] and referee.judge(record)["outcome"] == "held"

    record = next(filter(is_tied_with_takers_belote, ffb_deals))
    kept, held = belote_sim.replay([record, record | {"rules": "ffb:tied_belote=held"}])
    assert (sorted(kept.score.values()), kept.held) == ([20, 91], 71)
    assert (sorted(held.score.values()), held.held) == ([0, 91], 91)


def test_held_points_go_on_the_score_sheet_of_the_next_winner(ffb_deals):
    def scoring(ns, ew, outcome, dealers):
        for record in ffb_deals:
            for turned in (record, turned_round(record)):
                fits = turned["score"] == {"NS": ns, "EW": ew} and turned["dealer"] in dealers
                if fits and referee.judge(turned)["outcome"] == outcome:
                    return turned

    def turned_round(record):
        hands = {referee.after(seat, 2): hand for seat, hand in record["hands"].items()}
        return record | {"dealer": referee.after(record["dealer"], 2), "hands": hands}

    deals = [scoring(0, 81, "held", "N"), scoring(62, 100, "made", "E")]
    first, second = belote_sim.replay(deals, match=True)
    assert (first.totals, first.still_held, first.winner) == ({"NS": 0, "EW": 81}, 81, None)
    assert (second.totals, second.collected) == ({"NS": 62, "EW": 262}, 81)
    assert str(second).endswith("Match: N-S 62, E-W 262, with 81 held points collected.")


@pytest.mark.parametrize("rules", ["classic", "ffb:length=12,shuffle=cut", FRENCH])
def test_the_score_sheet_agrees_with_the_referee(rules):
    for deals in matches(matches=5, rules=rules):
        sheet = belote_sim.replay(deals, match=True)
        _, *standings = referee.judge_match(deals)
        assert [line.totals for line in sheet] == [
            {team: standing[team] for team in ("NS", "EW")} for standing in standings
        ]
        winner = max(standings[-1], key=standings[-1].get)
        assert [line.winner for line in sheet] == [None] * (len(deals) - 1) + [winner]


def test_a_score_sheet_names_the_deal_that_does_not_belong():
    (deals,) = matches(matches=1)
    wrong = {
        f"Record {len(deals) + 1}: This deal follows the end of the match": deals + deals,
        "Record 2: S deals out of turn: N dealt last, so E is to deal.$": deals[::2],
        "Record 2: W deals out of turn.*fit direction=counterclockwise": deals[::3],
        "Record 2: This deal follows one that is unfinished": [RECORD, deals[0]],
        "Record 2: This deal has the rules ffb": [deals[0], deals[1] | {"rules": "ffb"}],
    }
    for message, listed in wrong.items():
        with pytest.raises(InputError, match=message):
            belote_sim.replay(listed, match=True)
    lines = "\n".join(map(json.dumps, deals))
    printed = CliRunner().invoke(command, ["replay", "-", "--match", "--json"], input=lines).stdout
    assert json.loads(printed.splitlines()[-1])["winner"] in ("NS", "EW")
