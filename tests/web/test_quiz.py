import pytest

import belote_sim
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.web.problems import OBVIOUS_LOSES
from belote_sim.web.state import Quiz, State
from tests.support.table import CLASSIC, CLUB, served


@pytest.mark.slow
def test_a_problems_answer_holds_on_other_deals_and_only_the_first_choice_counts(client):
    while not (found := client("new-problem", kind="bid", **CLASSIC))["is_found"]:
        pass
    problem = found["quiz"]["problem"]
    picture, passes = problem["picture"], len(problem["picture"]["calls"])
    turn = " ".join(picture["hands"]["S"]), picture["face_up"], passes % 4 + 1, passes // 4 + 1
    club, _ = Catalogue().team(CLUB).bidders
    bid = club(belote_sim.BidView.of(*turn))
    obvious = "SHDC"[bid.index] if bid else "pass"
    again = belote_sim.advise(*turn, seed=99, deals="30k", no_levels=True, workers=1)
    assert again.best != obvious and not again.too_close

    quiz = client("choose", problem=problem["number"], move=obvious)["quiz"]
    assert quiz["problem"]["answer"]["best"] == again.best
    assert (quiz["answered"], quiz["right"]) == (1, 0) and quiz["lost"] >= OBVIOUS_LOSES
    assert client("choose", problem=problem["number"], move=again.best)["quiz"] == quiz


@pytest.mark.slow
def test_jacks_and_nines_are_a_problem_whose_answer_is_all_trump(tmp_path):
    hands = {
        "S": "JS 9S JH 9H JD 9D 7C 8C",
        "W": "AS TS AH TH AD TD JC 9C",
        "N": "KS QS KH QH KD QD AC TC",
        "E": "8S 7S 8H 7H 8D 7D KC QC",
    }
    record = {"rules": "contree:contracts=all", "deal": 0, "dealer": "E", "hands": hands}
    record |= {"bids": [], "play": []}
    (tmp_path / "table.json").write_text(State(quiz=Quiz(problem=record)).model_dump_json())
    with served(tmp_path) as client:
        choices = client("quiz")["quiz"]["problem"]["choices"]
        quiz = client("choose", problem=0, move="pass")["quiz"]
    best = quiz["problem"]["answer"]["best"]
    assert best.endswith("AT") and best in choices
    assert (quiz["answered"], quiz["right"]) == (1, 0) and quiz["lost"] > 0
