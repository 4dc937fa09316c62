from itertools import combinations

import numpy as np
import pytest

from belote_sim import player
from belote_sim.engine.mirror import bid_alike, mirrored
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.plugins.teams import Partners, Team

RULES = parse_rules("contree")
DEALS = 300


@player(compile=False)
def listener(view):
    """Its cards depend on the first bids, which the contract does not show."""
    opened = view.first_bid_of(view.seat).level + view.first_bid_of(view.partner).level
    return view.legal.highest() if opened % 20 else view.legal.lowest()


def listening(*bidders):
    catalogue = Catalogue().under(RULES.auction)
    return [catalogue.team(bidder).with_player(listener) for bidder in bidders]


def test_contree_shares_a_play_only_where_the_calls_were_the_same(monkeypatch):
    a, near, b = listening("points:threshold=48", "points:raising=50", "points")
    table = Table(1, [a, near, b])
    deals, pairs = table.deals(chance.MAIN, np.arange(DEALS)), [(a, b), (near, b)]
    line_ups = [LineUp.of(*teams) for pair in pairs for teams in (pair, pair[::-1])]
    unshared = table.play(RULES, line_ups, deals, ["score_key", "taker", "trumps", "level"])
    same_contract = (unshared[0, 1:] == unshared[1, 1:]).all(axis=0)
    assert (same_contract & (unshared[0, 0] != unshared[1, 0])).any()

    play, played = table.play, []

    def counting(rules, line_ups, deals, wanted):
        played.extend(len(deals) for line_up in line_ups if line_up.players)
        return play(rules, line_ups, deals, wanted)

    monkeypatch.setattr(table, "play", counting)
    shared = mirrored(table, RULES, pairs, deals)
    assert np.array_equal(np.reshape(shared, (4, DEALS)), unshared[:, 0])
    assert DEALS < sum(played) < 3 * DEALS


@pytest.mark.parametrize("other", ["points", "points:raising=50"])
def test_deals_that_were_bid_alike_score_alike(other):
    teams = tuple(listening("points", other))
    table = Table(1, teams)
    deals = table.deals(chance.MAIN, np.arange(DEALS // 3))
    ((home, away),) = mirrored(table, RULES, [teams], deals)
    alike = bid_alike(table, RULES, teams, deals, (home, away))
    assert alike.any()
    assert alike.all() == (other == "points")
    assert np.array_equal(home[alike], away[alike])


@pytest.mark.parametrize(
    "rules", ["classic", "classic:direction=counterclockwise,forced_take=jack"]
)
@pytest.mark.parametrize("has_one_rival", [True, False])
def test_polls_replies_and_shared_plays_give_what_whole_deals_give(rules, has_one_rival):
    catalogue, rules = Catalogue(), parse_rules(rules)
    names = ("points:threshold=30", "points:threshold=32", "points:threshold=70", "never", "random")
    teams = [catalogue.team(name) for name in ("folk", *names)]
    unlike = Partners(teams[1].bidders.first, teams[0].bidders.first)
    teams.append(Team(unlike, teams[0].players))
    pairs = [(team, teams[0]) for team in teams] if has_one_rival else [*combinations(teams, 2)]
    table = Table(1, teams)
    deals = table.deals(chance.MAIN, np.arange(3 * DEALS))
    line_ups = [LineUp.of(*teams) for pair in pairs for teams in (pair, pair[::-1])]
    whole = table.play_plainly(rules, line_ups, deals, ["score_key"])
    shared = mirrored(table, rules, pairs, deals)
    assert np.array_equal(np.reshape(shared, whole.shape), whole)
