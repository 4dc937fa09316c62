import numpy as np
import pytest

import belote_sim
from belote_sim import Game, StrategyError, bidders, network, player, players
from belote_sim.network import rank_cards
from belote_sim.network.layout import ENDING, MAIN
from belote_sim.network.weights import BIAS
from reference.dealing import records
from tests.support import ROOT
from tests.support.network import (
    CONTREE_RULES,
    NO_SUIT_BIDDERS,
    NO_SUIT_RULES,
    RULES,
    is_ending,
    plain_auction_rows,
    plain_rows,
    side_suits_first,
    views,
)

SHIPPED = network.load_weights(ROOT / "strategies/learned.npz")


def random_network(seed, table, more_rows=0):
    """Whole numbers that packing leaves as they are."""
    chance = np.random.default_rng(seed)
    rows = chance.integers(1 - BIAS, BIAS, (table.rows + more_rows, network.UNITS))
    rows[0] = BIAS - 1
    return rows, chance.integers(-3000, 3000, (table.outputs, network.UNITS))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("has_endings", [False, True])
def test_the_vector_code_values_cards_as_plain_sums_do(rules, has_endings):
    main, ending = random_network(1, MAIN), random_network(2, ENDING)
    weights = network.packed(main[0], main[1] / network.PER_POINT)
    if has_endings:
        weights = network.with_endings(weights, ending[0], ending[1] / network.PER_POINT)
    for view in views(rules, 6):
        table, (rows, outputs) = (
            (ENDING, ending) if has_endings and is_ending(view) else (MAIN, main)
        )
        values = {}
        for card in view.legal:
            picked, output = plain_rows(view, card, table)
            values[card] = int(rows[picked].sum(axis=0).clip(0) @ outputs[output])
        ranking = rank_cards(view, weights)
        assert values[ranking.best] == max(values.values())
        assert all(ranking.shortfall(c) == values[ranking.best] - v for c, v in values.items())
        worth_playing, best = network.worth_playing(view), network.best_card(view, weights)
        assert best in worth_playing
        assert values[best] == max(values[card] for card in worth_playing)


@pytest.mark.parametrize("rules", CONTREE_RULES[:2] + NO_SUIT_RULES)
def test_the_networks_that_hear_the_auction_value_cards_as_plain_sums_do(rules):
    main, ending = (random_network(3, table, network.AUCTION_ROWS) for table in (MAIN, ENDING))
    pair = ((rows, outputs / network.PER_POINT) for rows, outputs in (main, ending))
    with_pair = network.with_no_suit if rules in NO_SUIT_RULES else network.with_contree
    weights = with_pair(SHIPPED, *pair)
    for view in views(rules, 4):
        table, (rows, outputs) = (ENDING, ending) if is_ending(view) else (MAIN, main)
        values = {}
        for card in view.legal:
            picked, output = plain_auction_rows(view, card, table)
            values[card] = int(rows[picked].sum(axis=0).clip(0) @ outputs[output])
        ranking = rank_cards(view, weights)
        assert all(ranking.shortfall(c) == max(values.values()) - v for c, v in values.items())


def test_the_networks_of_contree_leave_the_face_up_game_alone():
    for view in views("classic", 4):
        both, alone = (rank_cards(view, w) for w in (SHIPPED, network.without_contree(SHIPPED)))
        assert all(both.shortfall(card) == alone.shortfall(card) for card in view.legal)


def test_a_network_that_knows_only_suits_is_stopped_at_a_contract_with_none():
    rules, weights = NO_SUIT_RULES[0], network.without_contree(SHIPPED)
    with pytest.raises(ValueError, match="know only suits"):
        network.best_card(next(views(rules, 5)), weights)
    team = NO_SUIT_BIDDERS[rules], players.learned.using(weights=weights)
    with pytest.raises(StrategyError, match=r"know only suits.*with_no_suit"):
        belote_sim.simulate(team, team, deals=20, seed=1, rules=rules)


@player(sees_all_cards=True)
def narrowing_a_world(view):
    return players.learned(view.only(view.hand - view.trumps))


def test_a_world_can_be_narrowed_to_some_cards_in_compiled_code():
    seeing, blind = (
        records((bidders.always, each), "always+greedy", deals=20)
        for each in (narrowing_a_world, side_suits_first)
    )
    assert [each["play"] for each in seeing] == [each["play"] for each in blind]


def test_the_refusal_of_a_player_that_uses_the_network_names_an_ordinary_view():
    @player
    def mistyped(view):
        return players.learned(view.only(view.legl))

    with pytest.raises(StrategyError, match="legal") as refusal:
        belote_sim.simulate(mistyped, deals=5, seed=1)
    assert "Featured" not in str(refusal.value)


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true"])
def test_each_card_is_played_out_as_a_game_would_go_on(rules):
    teams = "always+heuristic with always+greedy", "points+random"
    seats = [players.heuristic, players.random, players.greedy, players.random]
    data = belote_sim.decisions(*teams, seed=1, deals=3, rules=rules, play_out="N, E")
    afters = iter(data.margins_after)
    for record in records(*teams, deals=3, rules=rules):
        for turn in range(32):
            game = Game.from_record(record | {"play": record["play"].split()[:turn]}, seed=1)
            expected = np.full(32, np.nan)
            for card in game.legal if len(game.legal) > 1 and game.to_move < 2 else ():
                end = game.after(card)
                while not end.is_over:
                    end = end.after(seats[end.to_move](end.view()))
                expected[card.index] = end.score[game.to_move] - end.score[1 - game.to_move]
            np.testing.assert_array_equal(next(afters), expected)
