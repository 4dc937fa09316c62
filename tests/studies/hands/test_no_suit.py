import pytest

import belote_sim
from belote_sim.studies.hands.model import experts_weights
from tests.support.studies import CLUB

SMALL = {"seed": 1, "workers": 1, "no_levels": True}
NEVER = "never+heuristic"


def test_a_take_without_a_suit_gains_over_the_best_suit_what_advise_says():
    hand, same = "AS TS AH AD TC", SMALL | {"rules": "classic:contracts=all", "face_up": "7C"}
    study = belote_sim.hands(NEVER, hold=f"N={hand}", dealer="W", deals=4000, **same)
    advice = belote_sim.advise(hand, round=2, partner=NEVER, opponents=NEVER, deals=4000, **same)
    margins = {option.bid: option.margin.value for option in advice.options}
    otherwise = max(margins[bid] for bid in ("pass", "S", "H", "D"))
    rows = study.no_suit.query("position == 1").set_index("contract")
    assert rows[["tops", "seconds", "pays"]].to_numpy().tolist() == [[3, 2, True], [0, 0, False]]
    for contract in ("NT", "AT"):
        assert rows.gain[contract] == pytest.approx(margins[contract] - otherwise, abs=8)
    assert "take no trump with at least A A A 10 10." in study.finding
    assert "no hand with which the forehand surely gains by all trump" in study.finding


def test_jacks_and_nines_open_all_trump_and_its_raises_are_not_those_of_a_suit():
    held = {"hold": "N=JS 9S JH 9H JD 7D 8C 7C", "dealer": "W", "rules": "contree:contracts=all"}
    study = belote_sim.hands(CLUB, deals=1500, **held, **SMALL)
    paying = study.no_suit.query("pays")[["contract", "tops", "seconds"]]
    assert paying.to_numpy().tolist() == [["AT", 3, 2]]
    assert "open all trump with at least J J J 9 9." in study.finding
    assert set(study.no_suit_raises.contract) == {"AT"}
    assert len(study.raises) == 0


def test_a_small_runs_poor_model_does_not_make_a_weak_hand_pay(monkeypatch):
    def always_the_worst_suit(products, at_a_score):
        weights = -experts_weights()
        weights[:, -8:] = 10_000
        return weights, [0.0] * 8

    monkeypatch.setattr("belote_sim.studies.hands.study.fitted_model", always_the_worst_suit)
    study = belote_sim.hands(NEVER, rules="classic:contracts=all", deals=3000, **SMALL)
    weak = study.no_suit.query("tops == 0 and hands >= 30")
    assert len(weak) >= 8 and (weak.gain < 0).all()


def test_a_face_up_jack_that_forces_a_take_never_comes_to_no_trump():
    rules = "classic:contracts=all,forced_take=jack"
    study = belote_sim.hands(NEVER, rules=rules, deals=800, **SMALL)
    assert "J" not in set(study.by_face_up.face_up)
    tried = study.no_suit.query("contract == 'NT'").hands.sum()
    assert tried == pytest.approx(2 * 800 * 7 / 8, rel=0.05)  # N and S, on the other deals
