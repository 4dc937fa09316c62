import pytest

import belote_sim
from tests.support.table import CLASSIC, CLUB, served, to_play


@pytest.mark.slow
def test_the_review_has_my_mistakes_worst_first_as_the_command_finds_them(client, tmp_path):
    client.new_match()
    client.finish_the_deal()
    assert [each["loss"] for each in client("progress")["deals"]] == [None]
    found = client("review", match=0, deal=0)
    mistakes = [each for each in found["faults"] if each["verdict"] == "mistake"]
    losses = [each["points"] for each in mistakes]
    assert losses and losses == sorted(losses, reverse=True)
    assert client("progress")["deals"][0]["loss"] == found["loss"] >= round(sum(losses), 2)

    steps = client("steps", match=0, deal=0)["steps"]
    for fault in found["faults"]:
        step = steps[fault["turn"]]
        assert step["turn"] == "S" and {fault["move"], fault["better"]} <= set(step["legal"])
    same = {
        "partner": CLUB,
        "opponents": CLUB,
        "worlds": 500,
        "seats": "S",
        "seed": 2,
        "workers": 1,
    }
    (whole,) = belote_sim.review(tmp_path / "match-0000.jsonl", **same).reviews
    mine = [each.expected_loss for each in (*whole.bids, *whole.cards)]
    assert max(each.value or 0 for each in mine) == pytest.approx(losses[0], rel=0.3, abs=3)


@pytest.mark.slow
def test_a_passed_deal_is_reviewed_too(tmp_path, monkeypatch):
    monkeypatch.setattr("belote_sim.web.offer.LEVELS", {"nobody": "never+greedy"})
    with served(tmp_path) as client:
        client.new_match(partner="never+greedy", opponents="never+greedy")
        table = client.finish_the_deal(choose=lambda picture: "pass")
        assert table["picture"]["result"]["outcome"] == "passed"
        faults = client("review", match=0, deal=0)["faults"]
        assert {fault["turn"] for fault in faults} <= {1, 5}


@pytest.mark.slow
def test_a_deal_of_contree_has_hints_for_its_cards_and_a_review_of_its_calls(client):
    def boldly(picture):
        return "capotH" if "capotH" in picture["legal"] else picture["legal"][0]

    client.new_match(rules="contree")
    client.play_until(to_play, boldly)
    assert client("hint", revision=client.table["revision"])
    client.finish_the_deal()
    worst = client("review", match=0, deal=0)["faults"][0]
    assert (worst["move"], worst["verdict"]) == ("capotH", "mistake")


@pytest.mark.slow
def test_a_deal_at_all_trump_has_hints_answers_and_a_review(client):
    def boldly(picture):
        return "capotAT" if "capotAT" in picture["legal"] else picture["legal"][0]

    rules = CLASSIC | {"rules": "contree", "contracts": "all"}
    client.new_match(**rules)
    picture = client.play_until(lambda now: to_play(now) and now["last_trick"], boldly)["picture"]
    assert picture["contract"]["bid"] == "capotAT"
    hint = client.act("hint")["hint"]
    assert hint["best"] in picture["legal"] and "at all trump" in hint["notes"][-1]

    own = [each["card"] for each in picture["played"] if each["seat"] == "S"]
    deal = {
        "dealer": picture["dealer"],
        "bids": [each["call"] for each in picture["calls"]],
        "hand": [*picture["hands"]["S"], *own],
        "play": [each["card"] for each in picture["played"]],
        "announced": [card for each in picture["belotes"] for card in each["cards"]],
    }
    odds = client("about-a-deal", command="odds", deal=deal, **rules)
    assert odds["finding"].startswith("In each suit")

    client.finish_the_deal()
    worst = client("review", match=0, deal=0)["faults"][0]
    assert (worst["move"], worst["verdict"]) == ("capotAT", "mistake")
