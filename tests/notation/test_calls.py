import pytest

import belote_sim
from belote_sim import Bid, Game, PlayView
from tests.support.contree import RECORD


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("100♥|100 cœur|cent à cœur|Cent a Coeur|100 hearts|100h|100 ♥️", "100H"),
        ("quatre-vingts pique|quatre vingt à pique|80S", "80S"),
        ("quatre-vingt-dix trèfle|90♣", "90C"),
        ("cent-dix carreau|cent dix à carreau", "110D"),
        ("capot pique|capot à ♠|capotS|Capot spades", "capotS"),
        ("coinche|contre|X|contré|Double|je coinche", "double"),
        ("surcoinche|surcontre|XX|sur-coinche|redouble", "redouble"),
        ("passe|P|pass|je passe", "pass"),
    ],
)
def test_a_call_is_read_as_people_write_it(written, meant):
    assert {str(Bid.parse(each)) for each in written.split("|")} == {meant}


@pytest.mark.parametrize("text", ["100", "H", "100 X", "cent", "80H 90H", "", "1000H"])
def test_what_is_not_one_call_is_refused(text):
    with pytest.raises(belote_sim.InputError, match="call"):
        Bid.parse(text)


def test_an_auction_may_be_one_text():
    spoken = "cent à cœur, passe, 120 ♥ - coinche; passe passe passe"
    assert Game.from_record(RECORD | {"bids": spoken}) == Game.from_record(RECORD)


def test_a_record_of_contree_has_format_2_and_no_face_up_card():
    record = Game.from_record(RECORD).record()
    assert list(record) == ["format", "rules", "dealer", "hands", "bids", "play"]
    assert (record["format"], Game.deal(1).record()["format"]) == (2, 1)
    with pytest.raises(belote_sim.InputError, match="there is no face_up"):
        belote_sim.replay(RECORD | {"face_up": "TH"})
    with pytest.raises(belote_sim.InputError, match="A deal of Contrée has neither"):
        belote_sim.replay(RECORD | {"rules": "ffb"})


def test_a_remembered_deal_tells_its_contract_by_its_bids():
    game = Game.from_record(RECORD)
    while not game.is_over:
        game = game.after(game.legal[0])
    play = game.record()["play"].split()
    remembered = {
        "rules": "contree:direction=clockwise",
        "dealer": "W",
        "bids": RECORD["bids"],
        "tricks": [" ".join(play[at : at + 4]) for at in range(0, 32, 4)],
    }
    (whole,), (recalled,) = belote_sim.solve(game.record()), belote_sim.solve(remembered)
    assert recalled.points == whole.points == belote_sim.replay(game.record())[0].points
    with pytest.raises(belote_sim.InputError, match="By the bids, S is the taker"):
        belote_sim.solve(remembered | {"taker": "N"})


def test_a_view_made_by_hand_knows_the_contract():
    view = PlayView.of(
        hand=RECORD["hands"]["N"],
        dealer="W",
        bids=RECORD["bids"],
        rules="contree:direction=clockwise",
    )
    assert (view.level, view.is_doubled, view.taker, view.calls) == (120, True, 2, RECORD["bids"])
