from itertools import combinations_with_replacement, permutations

import numpy as np
import pytest

import belote_sim
from belote_sim.engine.compiling import fields_read, routine_of
from belote_sim.engine.cutting import GATHERED
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Partners, Team


@belote_sim.player
def remembering(view: belote_sim.PlayView) -> belote_sim.Card:
    """Its card depends on every field that the engine may neglect."""
    seen = len(view.played_in(2)) + view.played_in(1).points + view.leads.points + view.held
    known = len(view.may_hold(view.left)) + len(view.declared_by(view.right)) + view.our_score
    return view.pick(view.legal, seen + known + view.their_declarations + view.our_tricks)


@pytest.mark.parametrize("rules", ["classic", "casual:declarations=true"])
@pytest.mark.parametrize("wanted", [("score_key", "play_key", "take_key"), ("held", *GATHERED)])
def test_sorting_the_lanes_and_neglecting_unread_fields_changes_no_deal(rules, wanted):
    names = ("points+heuristic", "folk+greedy", "random+random")
    teams = [Catalogue().team(name) for name in names]
    unlike = Partners(remembering, teams[0].players.first)
    teams += [Team(teams[2].bidders, unlike), Team(teams[1].bidders, unlike)]
    numbers = np.arange(1000)
    deals = Deals.numbered(chance.MAIN, numbers).at_score(numbers, 2 * numbers, numbers % 7)
    table = Table(1, teams)
    for line_ups in (
        *([LineUp.of(a, b)] for a, b in combinations_with_replacement(teams, 2)),
        [LineUp.of(a, b) for a, b in permutations(teams, 2)],
    ):
        arguments = parse_rules(rules), line_ups, deals, wanted
        assert np.array_equal(table.play(*arguments), table.play_plainly(*arguments))


def test_the_engine_knows_which_fields_a_strategy_can_depend_on():
    def neglected(strategy):
        return {"streams", "ruled_out", "trick_numbers"} - fields_read(routine_of(strategy))

    shipped = Catalogue().strategies["player"]
    assert neglected(shipped["greedy"]) == {"streams", "ruled_out", "trick_numbers"}
    assert neglected(shipped["heuristic"]) == {"streams", "trick_numbers"}
    assert neglected(shipped["random"]) == {"ruled_out", "trick_numbers"}
    assert neglected(remembering) == set()
