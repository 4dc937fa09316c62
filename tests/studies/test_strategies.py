import json

import belote_sim
from tests.support import cli
from tests.support.commands import typed


def test_strategies_lists_names_and_parameters():
    listing = json.loads(cli("strategies", "--json").stdout)
    assert "threshold" in next(b for b in listing["bidders"] if b["name"] == "points")["params"]
    assert {"random", "greedy", "heuristic"} <= {player["name"] for player in listing["players"]}


def test_the_rules_choose_whose_bidders_are_listed():
    face_up, contree = belote_sim.strategies(), belote_sim.strategies(rules="coinche")
    assert "tuned" in {each.name for each in face_up.bidders} - {b.name for b in contree.bidders}
    assert {"points", "folk", "always", "never", "random"} <= {b.name for b in contree.bidders}
    assert face_up.players == contree.players
    assert "--rules contree" in " ".join(typed("strategies").split())
