import json

import pytest

from belote_sim.web.guard import MOST_BYTES
from tests.support.table import CLASSIC, CLUB, served

NEW_MATCH = CLASSIC | {"revision": 0, "partner": CLUB, "opponents": CLUB}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with served(tmp_path_factory.mktemp("data")) as client:
        yield client
        assert client.table == {"revision": 0, "picture": None}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "belote.example"}, 403),
        ({"Host": "127.0.0.1.belote.example:80"}, 403),
        ({"Origin": "http://belote.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
        ({"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "document"}, 403),
        ({"Content_Type": "text/plain"}, 415),
    ],
)
def test_another_host_name_or_site_starts_no_match(client, headers, status):
    assert client.request("POST", "api/new-match", json.dumps(NEW_MATCH), **headers)[0] == status


def test_another_site_may_link_to_the_page_but_not_embed_it(client):
    foreign = {"Sec_Fetch_Site": "cross-site"}
    assert client.request("GET", "", Sec_Fetch_Dest="document", **foreign)[0] == 200
    assert client.request("GET", "", Sec_Fetch_Dest="iframe", **foreign)[0] == 403


def test_a_request_has_a_limit_of_size(client):
    assert client.request("POST", "api/table", "{}".ljust(MOST_BYTES))[0] == 200
    assert client.request("POST", "api/table", "{}".ljust(MOST_BYTES + 1))[0] == 413
    assert client.request("POST", "api/table", iter([b"{}"]))[0] == 413


@pytest.mark.parametrize(
    "more", [{"load": "bot.py"}, {"worlds": 10**9}, {"deal": "deals.jsonl"}, {"command": "run"}]
)
def test_a_question_names_no_file_and_no_amount_of_work(client, more):
    asked = CLASSIC | {"command": "review", "deal": {"dealer": "N", "hand": []}}
    assert client.request("POST", "api/about-a-deal", json.dumps(asked))[0] == 200
    assert client.request("POST", "api/about-a-deal", json.dumps(asked | more))[0] == 400


@pytest.mark.parametrize(
    "choice",
    [{"partner": "search:worlds=100000"}, {"opponents": "oracle"}, {"rules": "ffb:tie=made"}],
)
def test_only_the_teams_and_rules_on_offer_are_taken(client, choice):
    assert "does not offer" in client("new-match", **NEW_MATCH | choice)["refusal"]


def test_only_the_pages_own_files_are_served(client):
    assert client.request("GET", "web/static/main.js")[0] == 200
    assert client.request("GET", "web/static/../app.py")[0] == 404


def test_on_the_home_network_nothing_is_served_without_the_secret(tmp_path):
    with served(tmp_path, secret="abcd", hosts=["192.168.1.20"]) as client:
        phone = {"Host": "192.168.1.20:8162"}
        for path in ("", "web/static/main.js", "api/status"):
            assert client.request("GET", path, **phone)[0] == 200
            for wrong in ("/", "/abce/", "/abc/"):
                assert client.request("GET", wrong + path, **phone)[0] == 403
        assert client.request("POST", "/api/table", "{}")[0] == 403
        assert client.request("GET", "", Host="192.168.1.21:8162")[0] == 403
