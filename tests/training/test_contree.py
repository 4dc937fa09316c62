from dataclasses import replace

import numpy as np
import pytest

from belote_sim import bidders, players
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.network import load_call_weights
from belote_sim.network.call_layout import SIZE
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from training.contree.lessons import CONTRACT
from training.contree.outcomes import Outcomes
from training.contree.recipe import COLVERS, Recipe, train

SHIPPED = np.array(bidders.contree_expert.definition.arrays["weights"], np.int32)
TINY = Recipe(deals=400, stages=3, stages_with_points=1, rounds_a_stage=1, deals_a_lesson=64)


@pytest.mark.parametrize("rules", ["contree", "coinche", COLVERS, "coinche:contracts=all"])
def test_a_look_up_scores_an_auction_as_playing_it_does(rules):
    rules, chosen = parse_rules(rules), np.arange(300)
    outcomes = Outcomes.play(rules, 1, 300, players.greedy)
    team = Catalogue().under(rules.auction).team("points+greedy")
    played = Table(1, []).play(
        rules, [LineUp.of(team, team)], outcomes.deals(chosen), ["score_key", *CONTRACT]
    )
    assert (outcomes.ns_margins(rules, chosen, played[0, 1:]) == margins(played[0, 0])).all()


@pytest.mark.slow
@pytest.mark.parametrize("suits", [None, SHIPPED], ids=["suits", "all"])
def test_a_recipe_that_is_stopped_goes_on_to_the_same_weights(tmp_path, suits):
    train(tmp_path, recipe := replace(TINY, suits=suits))
    whole = load_call_weights(tmp_path / "contree_expert.npz")
    for name in ("contree_expert.npz", "calls-2.npz", "calls-3.npz"):
        (tmp_path / name).unlink()
    train(tmp_path, recipe)
    assert (load_call_weights(tmp_path / "contree_expert.npz") == whole).all()
    assert (whole[:SIZE] == SHIPPED[:SIZE]).all() == (suits is not None)
