import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import belote_sim
from reference.referee import PACK
from tests.support.table import served, to_follow, to_play


def records(folder, name="match-0000.jsonl"):
    return [json.loads(line) for line in (folder / name).read_text().splitlines()]


def until_a_deal_has(client, is_wanted):
    client.new_match()
    while (table := client.play_until(is_wanted))["picture"]["result"]:
        client.act("go-on")
    return table


@pytest.mark.parametrize("rules", ["ffb:declarations=true,target=300", "coinche:target=500"])
def test_a_whole_match_is_scored_and_kept_as_replay_would(rules, tmp_path):
    with served(tmp_path, rules) as client:
        offer = re.search(r'id="offer">(.*?)</script>', client.request("GET", "")[1])[1]
        client.new_match(rules=json.loads(offer)["rules"], direction="counterclockwise")
        while not (sheet := client.finish_the_deal(choose=lambda p: p["legal"][0])["sheet"])[
            "winner"
        ]:
            client.act("go-on")
        assert client.act("go-on")["was_stale"]
    *_, last = replayed = belote_sim.replay(tmp_path / "match-0000.jsonl", match=True)
    assert len(replayed) == len(sheet["lines"]) > 1
    assert (last.totals, last.winner) == ({"NS": sheet["NS"], "EW": sheet["EW"]}, sheet["winner"])


def test_the_page_gets_no_card_that_the_seat_has_not_seen(client, tmp_path):
    client.new_match()
    sent = []
    client.finish_the_deal(choose=lambda picture: sent.append(client.table) or picture["legal"][-1])
    (record,) = records(tmp_path)
    play = record["play"].split()
    assert len(sent) >= 8
    for table in sent:
        picture = table["picture"]
        mine = {each["card"] for each in sent[-1]["picture"]["played"] if each["seat"] == "S"}
        mine |= set(sent[-1]["picture"]["hands"]["S"])
        if picture["is_bidding"]:
            mine = set(record["hands"]["S"].split())
        seen = {*mine, record["face_up"], *play[: len(picture.get("played", []))]}
        assert set(re.findall(r"\w+", json.dumps(table))) & set(PACK) <= seen
        assert "seed" not in json.dumps(table)
    client.act("go-on")
    assert "no such finished deal" in client("steps", match=0, deal=1)["refusal"]


def test_an_illegal_card_is_refused_with_its_rule_in_either_language(client):
    table = until_a_deal_has(client, to_follow)
    picture = table["picture"]
    barred = next(card for card in picture["hands"]["S"] if card not in picture["legal"])
    assert client.act("move", move=barred)["refusal"].startswith("You must ")
    assert client.act("move?lang=fr", move=barred)["refusal"].startswith("Vous devez ")
    unheld = picture["played"][0]["card"]
    assert client.act("move", move=unheld)["refusal"] == "You do not hold that card."
    assert client.table == table


def test_an_illegal_call_is_refused_with_its_rule(client):
    client.new_match(rules="contree")
    client.play_until(lambda picture: picture["turn"] == "S")
    assert "only the team that was doubled" in client.act("move", move="redouble")["refusal"]


def test_of_two_tabs_that_play_at_once_only_one_is_heard(client):
    table = until_a_deal_has(client, to_play)
    cards = table["picture"]["legal"] * 2
    with ThreadPoolExecutor(len(cards)) as tabs:
        answers = tabs.map(
            lambda card: client("move", revision=table["revision"], move=card), cards
        )
    assert sum("was_stale" not in answer for answer in answers) == 1
    assert len(client.table["picture"]["played"]) == len(table["picture"]["played"]) + 1


def test_a_take_back_returns_to_my_last_turn_and_marks_the_deal(client, tmp_path):
    before = until_a_deal_has(client, to_play)["picture"]
    client.act("move", move=before["legal"][0])
    client.play_until(to_play)
    assert client.act("take-back")["table"]["picture"] == before
    client.finish_the_deal()
    assert client.act("take-back")["was_stale"]
    assert (records(tmp_path)[-1]["taken_back"], records(tmp_path)[-1]["hinted"]) == (True, False)


def test_a_replay_leaves_the_match_as_it_was(client, tmp_path):
    client.new_match()
    finished = client.finish_the_deal()
    assert client.act("play-on", match=0, deal=0, turn=1)["table"]["picture"]["calls"][1:] == []
    client.finish_the_deal(choose=lambda picture: picture["legal"][0])
    assert client.act("go-on")["table"] | {"revision": 0} == finished | {"revision": 0}
    (replay,) = records(tmp_path, "match-0000-replays.jsonl")
    (original,) = records(tmp_path)
    assert replay["taken_back"] and replay["hands"] == original["hands"]
