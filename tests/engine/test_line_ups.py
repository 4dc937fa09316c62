import json
import shutil

import pytest

import belote_sim
from belote_sim import InputError, bidder, bidders
from tests.support import ROOT


@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
@pytest.mark.parametrize("in_python", [False, True])
def test_the_first_of_unlike_partners_sits_north_or_east(direction, in_python):
    @bidder(compile=False)
    def keen(view):
        return bidders.always(view)

    team = (keen if in_python else "always", "with", "never")
    rules = f"classic:direction={direction}"
    result = belote_sim.simulate(team, team, rules=rules, deals=40, seed=1, keep_deals=True)
    assert set(result.kept_deals.taker) == {"N", "E"}
    assert (result.a.seats, result.b.seats) == (["N", "S"], ["E", "W"])
    assert "(the first sits E, the second W)" in " ".join(str(result).split())


def test_polled_bidders_sit_as_they_do_in_a_whole_deal():
    run = {"rules": "classic:direction=counterclockwise", "deals": 300, "seed": 1}
    teams = "always+greedy with never+greedy", "never+greedy with points+greedy"
    swept = belote_sim.sweep(teams[1], vary="threshold=30,40,50", against=teams[0], **run)
    team = "never+greedy with points:threshold=40+greedy"
    whole_deals = belote_sim.compare(team, teams[0], keep_deals=True, **run)
    assert swept.points[1].margin == whole_deals.margin


def test_a_run_that_seated_the_first_at_west_opens_but_does_not_go_on(tmp_path):
    saved = ROOT / "tests/released/0.2.0/runs/simulate-counterclockwise"
    folder = shutil.copytree(saved, tmp_path / "run")
    stored, arguments = belote_sim.load(folder), json.loads((saved / "run.json").read_text())
    teams, run = arguments["arguments"]["teams"], {"seed": 1, "by": "taker"}
    with pytest.raises(InputError, match="another run: played again, its"):
        belote_sim.simulate(*teams, rules=stored.rules, deals=600, out=folder, **run)
    assert belote_sim.load(folder) == stored
    assert "sits" not in str(stored)
    assert belote_sim.simulate(*teams, rules="ffb", deals=300, **run).margin == stored.margin
