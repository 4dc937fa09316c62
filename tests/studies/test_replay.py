import json

import pytest
from click.testing import CliRunner

import belote_sim
from belote_sim import InputError
from belote_sim.commands.cli import belote_sim as command
from reference import referee
from reference.dealing import records
from tests.support import RECORD, cli
from tests.support.studies import FRENCH, played_matches


def test_records_on_standard_output_replay_from_standard_input():
    written = cli("simulate", "--deals", 30, "--seed", 1, "--records", "-")
    assert "seed 1" in written.stderr
    replayed = cli("replay", "-", "--json", input=written.stdout).stdout
    scores = [
        [json.loads(line)["score"] for line in text.splitlines()]
        for text in (written.stdout, replayed)
    ]
    assert scores[0] == scores[1]
    assert cli("deal", 29, "--seed", 1, "--json").stdout == written.stdout.splitlines(True)[29]


def test_a_replay_is_readable_with_or_without_unicode():
    assert (
        "1. N J♥   E Q♥   S 8♥   W 7♥   N wins 23"
        in cli("replay", "-", input=json.dumps(RECORD)).stdout
    )
    narrow = {"PYTHONIOENCODING": "ascii"}
    assert "N JH " in cli("replay", "-", input=json.dumps(RECORD), env=narrow).stdout
    assert "+/-" in cli("simulate", "--deals", 100, env=narrow).stdout


@pytest.fixture(scope="module")
def ffb_deals():
    return records("points+random", "points+random", rules="ffb", deals=4000)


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
    for deals in played_matches(matches=5, rules=rules):
        sheet = belote_sim.replay(deals, match=True)
        _, *standings = referee.judge_match(deals)
        assert [line.totals for line in sheet] == [
            {team: standing[team] for team in ("NS", "EW")} for standing in standings
        ]
        winner = max(standings[-1], key=standings[-1].get)
        assert [line.winner for line in sheet] == [None] * (len(deals) - 1) + [winner]


def test_a_score_sheet_names_the_deal_that_does_not_belong():
    (deals,) = played_matches(matches=1)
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
