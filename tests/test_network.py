import numpy as np
import pytest

import belote_sim
from belote_sim import (
    Card,
    Game,
    InputError,
    StrategyError,
    bidders,
    network,
    player,
    players,
    sample_world,
)
from belote_sim.network import facts, layout, rank_cards, rows_of
from belote_sim.network.weights import BIAS
from belote_sim.views.words import word_of
from reference.dealing import records

RULES = ["classic", "casual", "ffb:declarations=true"]


def random_network(seed):
    """Whole numbers that packing leaves as they are."""
    chance = np.random.default_rng(seed)
    rows = chance.integers(1 - BIAS, BIAS, (network.ROWS, network.UNITS))
    rows[0] = BIAS - 1
    return rows, chance.integers(-3000, 3000, (network.OUTPUTS, network.UNITS))


def views(rules, deals):
    for number in range(deals):
        game = Game.deal(3, number, rules)
        while not game.is_over:
            if not game.is_bidding:
                yield game.view()
            game = game.after((bidders if game.is_bidding else players).random(game.view()))


def plain_rows(view, card):
    position = facts.position_of(view)
    suits = [layout.suit_row(position, word_of(suit)) for suit in belote_sim.SUITS]
    shared = [*suits, *layout.position_rows(view, position)]
    picked = [*shared, *layout.card_rows(position, word_of(card))]
    return picked, facts.kind_of(position, word_of(card)).value


@pytest.mark.parametrize("rules", RULES)
def test_the_vector_code_values_cards_as_plain_sums_do(rules):
    rows, outputs = random_network(1)
    weights = network.packed(rows, outputs / network.PER_POINT)
    for view in views(rules, 12):
        values = {}
        for card in view.legal:
            picked, output = plain_rows(view, card)
            values[card] = int(rows[picked].sum(axis=0).clip(0) @ outputs[output])
        ranking = rank_cards(view, weights)
        assert values[ranking.best] == max(values.values())
        assert all(ranking.shortfall(c) == values[ranking.best] - v for c, v in values.items())


@pytest.mark.parametrize("rules", RULES)
def test_every_fact_keeps_to_the_range_that_it_declares(rules):
    for view in views(rules, 25):
        position = facts.position_of(view)
        found = facts.position_facts(view, position)
        found += [facts.suit_fact(position, word_of(suit)) for suit in belote_sim.SUITS]
        found += [f for card in view.legal for f in facts.card_facts(position, word_of(card))]
        assert all(0 <= fact.value < fact.size for fact in found)


def test_the_rows_for_training_are_those_that_play_uses():
    batch = belote_sim.decisions("random", "random", seed=3, deals=4, rules=RULES[2]).batch
    rows = rows_of(batch, np.arange(len(batch)))
    for line, view in zip(range(len(batch)), views(RULES[2], 4), strict=True):
        cards = sorted(view.legal, key=word_of)
        assert list(rows.cards[line, : rows.counts[line]]) == [card.index for card in cards]
        for slot, card in enumerate(cards):
            picked = [*rows.shared[line], *rows.own[line, :, slot]]
            assert (picked, rows.outputs[line, slot]) == plain_rows(view, card)


def cards_called_for(strategy, record, rules):
    """Those of a deal's seats, if the strategy is called as Python in each of them."""
    game, cards = Game.from_record(record | {"play": "", "rules": rules}, seed=1), []
    while not game.is_over:
        cards.append(strategy(game.view()))
        game = game.after(cards[-1])
    return cards


@player
def side_suits_first(view):
    return players.learned(view.only(view.hand - view.trumps))


@player
def mixing_its_views(view):
    seen = sample_world(view).seen() if view.is_leading else view
    return players.learned(seen)


@player(sees_all_cards=True)
def narrowing_a_world(view):
    return players.learned(view.only(view.hand - view.trumps))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("strategy", [players.learned, side_suits_first, mixing_its_views])
def test_the_position_features_of_a_block_give_the_cards_of_one_view_at_a_time(strategy, rules):
    team = bidders.always, strategy
    for record in records(team, team, deals=140, rules=rules)[::7]:
        played = [Card.parse(card) for card in record["play"].split()]
        assert played == cards_called_for(strategy, record, rules)


@pytest.mark.parametrize("rival", ["greedy", "plain_greedy"])
def test_a_player_with_ready_features_plays_alike_whoever_else_is_seated(rival):
    plain_greedy = player(compile=False, name="plain_greedy")(lambda view: players.greedy(view))
    in_python = player(compile=False, name="in_python")(lambda view: players.learned(view))
    other = bidders.points, {"greedy": players.greedy, "plain_greedy": plain_greedy}[rival]
    compiled, called = (
        records((bidders.points, own), other, deals=150) for own in (players.learned, in_python)
    )
    assert [each["play"] for each in compiled] == [each["play"] for each in called]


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


def test_weights_of_the_wrong_size_or_format_are_refused(tmp_path):
    short = player(arrays={"weights": np.zeros(9, np.uint8)})(
        lambda view, weights: rank_cards(view, weights).best
    )
    with pytest.raises(StrategyError, match="wrong size"):
        belote_sim.simulate(short, deals=5, seed=1)
    np.savez(tmp_path / "new.npz", format=2, weights=[0])
    with pytest.raises(InputError, match="format 1"):
        network.load_weights(tmp_path / "new.npz")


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
