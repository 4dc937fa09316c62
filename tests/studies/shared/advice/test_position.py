"""Positions of Contrée, as `suggest` and `odds` take them."""

import pytest

import belote_sim
from belote_sim import InputError

RAISED = {
    "rules": "contree:direction=clockwise",
    "dealer": "W",
    "hand": "9H 8H 7H AS 8S KD 8C 7C",
    "bids": "80H pass 100H pass pass pass",
    "worlds": 300,
    "seed": 1,
}


def test_partners_raise_shows_the_jack():
    unread, read = (belote_sim.odds(**RAISED, infer=infer) for infer in ("none", "bids"))
    assert unread.holds["JH"]["S"].value == pytest.approx(1 / 3)
    assert read.holds["JH"]["S"].low > 0.6
    assert "South probably holds J♥" in str(read)


def test_the_cards_are_valued_for_the_level_and_the_double():
    plain, doubled = (
        belote_sim.suggest(**RAISED | {"bids": bids}, no_levels=True)
        for bids in ("80 cœur, passe, cent à cœur, p, p, p", "80H pass capotH X pass pass pass")
    )
    assert plain.trumps == "H"
    assert plain.cards[0].margin.low > 0 > doubled.cards[0].margin.high
    assert doubled.cards[0].made_rate.value == doubled.cards[0].our_capot_rate.value


def test_open_cards_count_the_level_too():
    solved = {"hand": "JH 9H AH TH AS TS AD AC", "method": "open", "worlds": 2}
    low, high = (
        belote_sim.suggest(**RAISED | solved | {"bids": f"{level}H pass pass pass"}).cards[0]
        for level in (80, 90)
    )
    assert high.margin.value - low.margin.value == 10


def test_at_a_score_a_contract_that_is_made_wins_the_match():
    found = belote_sim.suggest(**RAISED | {"worlds": 100}, score="1900-1900", no_levels=True)
    best = found.cards[0]
    assert best.match_win.value == pytest.approx(best.made_rate.value, abs=0.03)


def test_a_saved_run_keeps_the_calls(tmp_path):
    saved = belote_sim.odds(**RAISED | {"bids": ["80♥", "p", "100H", "p", "p", "p"]}, out=tmp_path)
    assert belote_sim.odds(**RAISED, out=tmp_path).holds == saved.holds
    with pytest.raises(InputError, match="bids"):
        belote_sim.odds(**RAISED | {"bids": "80H pass 110H pass pass pass"}, out=tmp_path)


def test_a_call_that_the_team_would_never_make_is_named():
    found = belote_sim.odds(**RAISED | {"bids": "80H capotH pass pass pass"}, opponents="never")
    assert not found.fits_teams
    assert {"seat": "E", "card": None, "bid": "capotH"} in found.never_chosen
    assert "East called capot ♥" in " ".join(str(found).split())


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"bids": None}, "a position needs bids"),
        ({"bids": "80H pass"}, "The bidding is not over"),
        ({"bids": "pass pass pass pass"}, "All four passed"),
        ({"face_up": "JH"}, "there is no face_up"),
        ({"taker": "N"}, "By the bids, S is the taker"),
        ({"rules": "classic"}, "bids is for Contrée"),
    ],
)
def test_a_position_without_a_finished_auction_of_its_rules_is_refused(change, why):
    with pytest.raises(InputError, match=why):
        belote_sim.suggest(**RAISED | change)
