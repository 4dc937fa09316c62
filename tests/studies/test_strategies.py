import json

from tests.support import cli


def test_strategies_lists_names_and_parameters():
    listing = json.loads(cli("strategies", "--json").stdout)
    assert "threshold" in next(b for b in listing["bidders"] if b["name"] == "points")["params"]
    assert {"random", "greedy", "heuristic"} <= {player["name"] for player in listing["players"]}
