import pytest

from tests.support.table import CLASSIC, served

HAND = ["KS", "QS", "9S", "7H", "AH", "TD", "9D", "7C"]
DEAL = {"dealer": "N", "taker": "E", "trumps": "H", "face_up": "TH", "hand": HAND}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with served(tmp_path_factory.mktemp("data")) as client:
        yield client


def test_the_seats_follow_the_winner_of_each_trick_past_a_forgotten_card(client):
    deal = DEAL | {"play": ["8H", "AH", "?", "9H", "AS"]}
    deal["hand"] = ["8D" if card == "7H" else card for card in HAND]
    assert client("seats", deal=deal, **CLASSIC) == {"seats": list("ESWNNE")}


@pytest.mark.parametrize(
    ("play", "refusal"),
    [
        ("JH 7C", "Pli 1, 7♣ par S : S avait A♥ 7♥, et devait fournir à la couleur demandée."),
        ("JH 7H KS", "R♠ figure deux fois : dans les cartes de S et dans les cartes de O."),
        ("JH 7H TH", "Le preneur, E, reçoit la retourne, mais O a 10♥."),
        ("JH 7H", "Ce n’est pas à vous de jouer."),
    ],
)
def test_a_deal_that_cannot_be_asked_about_says_why_in_french(client, play, refusal):
    deal = DEAL | {"play": play.split()}
    answer = client("about-a-deal?lang=fr", command="suggest", deal=deal, **CLASSIC)
    assert answer["refusal"].replace("\u00a0", " ").startswith(refusal)


def test_contrees_calls_are_offered_as_the_rules_allow(client):
    rules = CLASSIC | {"rules": "contree"}
    assert client("calls", bids=["160H", "double"], **rules)["legal"] == ["pass", "redouble"]
    assert client("calls", bids=["80H", *["pass"] * 3], **rules)["legal"] == []
    assert "above the standing" in client("calls", bids=["90H", "80S"], **rules)["refusal"]
