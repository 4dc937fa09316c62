import pytest

import belote_sim
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.web.problems import OBVIOUS_LOSES
from tests.support.table import CLASSIC, CLUB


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
def test_a_problem_of_bidding_offers_no_trump_and_all_trump(client):
    rules = CLASSIC | {"rules": "contree", "contracts": "all"}
    while not (found := client("new-problem", kind="bid", **rules))["is_found"]:
        pass
    problem = found["quiz"]["problem"]
    move = next(call for call in problem["choices"] if call.endswith(("NT", "AT")))
    quiz = client("choose", problem=problem["number"], move=move)["quiz"]
    assert (quiz["answered"], quiz["lost"]) == (1, quiz["problem"]["losses"][move])
    assert quiz["right"] == (move == quiz["problem"]["answer"]["best"])
