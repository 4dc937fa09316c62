import pytest

from belote_sim import Card, Game, bidders, player, players, sample_world
from belote_sim.network import best_card, load_weights, rank_cards
from belote_sim.network.weights import SIZE
from reference.dealing import records
from tests.support import ROOT
from tests.support.network import RULES, side_suits_first


def cards_called_for(strategy, record, rules):
    """Those of a deal's seats, if the strategy is called as Python in each of them."""
    game, cards = Game.from_record(record | {"play": "", "rules": rules}, seed=1), []
    while not game.is_over:
        cards.append(strategy(game.view()))
        game = game.after(cards[-1])
    return cards


@player
def mixing_its_views(view):
    seen = sample_world(view).seen() if view.is_leading else view
    return players.learned(seen)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("strategy", [players.learned, side_suits_first, mixing_its_views])
def test_the_position_features_of_a_block_give_the_cards_of_one_view_at_a_time(strategy, rules):
    team = bidders.always, strategy
    for record in records(team, team, deals=140, rules=rules)[::7]:
        played = [Card.parse(card) for card in record["play"].split()]
        assert played == cards_called_for(strategy, record, rules)


@pytest.mark.parametrize("rules", ["contree", "contree:contracts=all"])
def test_lanes_that_are_meant_for_different_networks_get_each_its_own(rules):
    team = bidders.contree_random, players.learned
    for record in records(team, team, deals=140, rules=rules)[::5]:
        played = [Card.parse(card) for card in record["play"].split()]
        assert played == cards_called_for(players.learned, record, rules)


@player(arrays={"weights": load_weights(ROOT / "strategies/learned.npz")})
def asking_many_questions(view, weights):
    """Which it asks first depends on the deal, and the two networks have one address."""
    own = weights[:SIZE] if view.hand.aces else weights
    if view.hand.jacks:
        return best_card(view, own)
    ranking, worst = rank_cards(view, own), best_card(view, weights)
    for card in view.legal:
        if ranking.shortfall(card) > ranking.shortfall(worst):
            worst = card
    return worst


def test_a_lane_never_takes_the_answer_to_the_question_of_another():
    team = bidders.always, asking_many_questions
    for record in records(team, team, deals=140)[::5]:
        played = [Card.parse(card) for card in record["play"].split()]
        assert played == cards_called_for(asking_many_questions, record, "classic")


@pytest.mark.parametrize("rival", ["greedy", "plain_greedy"])
def test_a_player_with_ready_features_plays_alike_whoever_else_is_seated(rival):
    plain_greedy = player(compile=False, name="plain_greedy")(lambda view: players.greedy(view))
    in_python = player(compile=False, name="in_python")(lambda view: players.learned(view))
    other = bidders.points, {"greedy": players.greedy, "plain_greedy": plain_greedy}[rival]
    compiled, called = (
        records((bidders.points, own), other, deals=150) for own in (players.learned, in_python)
    )
    assert [each["play"] for each in compiled] == [each["play"] for each in called]
