import numpy as np
import pytest

from belote_sim import players
from belote_sim.engine.keys import margins
from belote_sim.engine.table import LineUp, Table
from belote_sim.network import load_call_weights
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from training.contree.lessons import CONTRACT
from training.contree.outcomes import Outcomes
from training.contree.recipe import COLVERS, Recipe, train

TINY = Recipe(deals=400, stages=3, stages_with_points=1, rounds_a_stage=1, deals_a_lesson=64)


@pytest.mark.parametrize("rules", ["contree", "coinche", COLVERS])
def test_a_look_up_scores_an_auction_as_playing_it_does(rules):
    rules, outcomes, chosen = (
        parse_rules(rules),
        Outcomes.play(1, 300, players.greedy),
        np.arange(300),
    )
    team = Catalogue().under(rules.auction).team("points+greedy")
    played = Table(1, []).play(
        rules, [LineUp.of(team, team)], outcomes.deals(chosen), ["score_key", *CONTRACT]
    )
    assert (outcomes.ns_margins(rules, chosen, played[0, 1:]) == margins(played[0, 0])).all()


@pytest.mark.slow
def test_a_recipe_that_is_stopped_goes_on_to_the_same_weights(tmp_path):
    train(tmp_path, TINY)
    whole = load_call_weights(tmp_path / "contree_expert.npz")
    for name in ("contree_expert.npz", "calls-2.npz", "calls-3.npz"):
        (tmp_path / name).unlink()
    train(tmp_path, TINY)
    assert (load_call_weights(tmp_path / "contree_expert.npz") == whole).all()
