import numpy as np
import pytest

import belote_sim
from belote_sim import PASS, Game, InputError, bidder, bidders, player, players
from belote_sim.players import learned

RUN = {"seed": 1, "workers": 1}


@player
def wasteful(view):
    """Under the opponents' winning card, it throws its best one."""
    card = learned(view)
    is_a_discard = not view.is_leading and card.suit != view.led.suit and not card.is_trump
    if is_a_discard and not view.partner_is_winning:
        return (view.legal - view.trumps).highest()
    return card


@player
def opens_trumps(view):
    """In defence, its first lead is its best trump."""
    if view.is_leading and view.trick_number == 1 and not view.we_took and view.hand & view.trumps:
        return (view.hand & view.trumps).highest()
    return learned(view)


@player
def ruffs_partner(view):
    """It ruffs its partner's winner, as high as it can."""
    trumps = view.legal & view.trumps
    if view.partner_is_winning and trumps and not view.led.is_trump:
        return trumps.highest()
    return learned(view)


@bidder
def timid_dealer(view):
    return PASS if view.position == 4 and view.round == 2 else bidders.points(view)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weak", "situation"),
    [
        (wasteful, {"move": "discarding", "winning": "opponents"}),
        (opens_trumps, {"move": "leading", "side": "defending", "trick": 1}),
        (ruffs_partner, {"move": "ruffing", "winning": "partner"}),
        (timid_dealer, {"move": "passing", "round": 2, "position": 4}),
    ],
    ids=repr,
)
def test_a_planted_weakness_comes_first_with_an_example_whose_test_fails_for_it(weak, situation):
    found = belote_sim.explain(weak, against="points+learned", deals=3000, examples=1, **RUN)
    assert situation.items() <= found.situations[0].situation.items()
    assert situation["move"] in found.finding
    (example,) = found.examples
    assert example.situation == found.situations[0].situation and example.loss.low > 0
    names = {name: getattr(belote_sim, name) for name in belote_sim.__all__}
    exec(example.test, names | {weak.name: learned if weak.role == "player" else bidders.points})
    with pytest.raises(AssertionError):
        exec(example.test, names | {weak.name: weak})
    assert "which is better by" in " ".join(str(found).split())


@bidder
@player
class Forgetful:
    def __init__(self):
        self.turns = 0

    def bid(self, view):
        self.turns += 1
        return bidders.folk(view)

    def play(self, view):
        self.turns += 1
        return view.legal.highest() if self.turns % 3 else view.legal.lowest()


FIRST = player(name="first", batch=True)(lambda batch: batch.legal.argmax(axis=1))


@pytest.mark.parametrize(
    ("team", "against", "options"),
    [
        ("folk+greedy", "points+heuristic", {"hold": "N=JH 9H"}),
        (Forgetful, "points+heuristic with random", {"rules": "ffb:direction=counterclockwise"}),
        (("folk", FIRST), "points+greedy", {"rules": "coinche"}),
        ("points+heuristic", ("random", FIRST), {"rules": "contree"}),
    ],
)
def test_the_losses_add_up_to_the_margin_of_a_comparison(team, against, options):
    options = {"deals": 150, **options, **RUN}
    found = belote_sim.explain(team, against=against, examples=0, **options)
    compared = belote_sim.compare(against, team, **options).margin
    assert found.loss == pytest.approx(compared)
    for parts in (found.situations, found.moves):
        losses = [each.loss.value for each in parts]
        assert sum(losses) == pytest.approx(compared.value) and losses == sorted(losses)[::-1]
    assert found.bidding_loss.value + found.play_loss.value == pytest.approx(compared.value)


def plain_losses(rules, bid, number, side):
    """Both choices are played on, one move at a time."""

    def chosen(game, is_the_teams):
        if game.is_bidding:
            return bid[is_the_teams](game.view())
        return (players.greedy if is_the_teams else players.heuristic)(game.view())

    def worth(game):
        while not game.is_over:
            game = game.after(chosen(game, False))
        return game.score[side] - game.score[1 - side]

    game = Game.deal(1, number, rules)
    while not game.is_over:
        view, move, usual = game.view(), chosen(game, game.to_move % 2 == side), chosen(game, False)
        if move != usual:
            if game.is_bidding:
                kind = "passing" if not move else "doubling" if "double" in str(move) else "bidding"
                where = kind, min(view.round, 2), view.position
            else:
                kind = "ruffing" if move.is_trump else "discarding"
                kind = "following" if move.suit == view.led.suit else kind
                winning = "partner" if view.partner_is_winning else "opponents"
                where = ("leading", "nobody") if view.is_leading else (kind, winning)
                where += "taking" if view.we_took else "defending", view.trick_number
            yield where, worth(game.after(usual)) - worth(game.after(move))
        game = game.after(move)


@pytest.mark.parametrize(
    ("rules", "bid"),
    [
        ("classic", (bidders.points, bidders.folk)),
        ("contree", (bidders.contree_points, bidders.contree_folk)),
    ],
)
def test_each_situation_has_the_loss_that_a_plain_loop_gives(rules, bid):
    expected, found = {}, {}
    for number, side in np.ndindex(8, 2):
        for where, loss in plain_losses(rules, bid, number, side):
            expected[where] = expected.get(where, 0) + loss
    options = {"against": "points+heuristic", "rules": rules, "deals": 8, **RUN}
    for each in belote_sim.explain("folk+greedy", **options).situations:
        is_a_call = each.situation.phase == "auction"
        keys = ["round", "position"] if is_a_call else ["winning", "side", "trick"]
        where = tuple(each.situation[key] for key in ["move", *keys])
        found[where] = found.get(where, 0) + round(16 * each.loss.value)
    assert found == expected


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "contree"])
def test_an_example_is_valued_on_what_its_seat_knew_and_the_report_has_a_heat_map(tmp_path, rules):
    options = {"against": "points+heuristic", "rules": rules, "deals": 2000, "examples": 12, **RUN}
    found = belote_sim.explain("random", out=tmp_path, **options)
    assert found.plots == ["losses"] and belote_sim.load(tmp_path) == found
    assert len(found.examples) >= 6
    for example in found.examples:
        game = Game.from_record(example.record)
        assert game.seat_names[game.to_move] == example.seat and example.chose != example.better


def test_a_role_that_is_left_out_is_the_yardsticks_and_a_like_team_loses_nothing():
    found = belote_sim.explain("greedy", against="points:threshold=44+greedy", deals=50, **RUN)
    assert (found.situations, found.examples, found.loss.value) == ([], [], 0)
    assert "always chose as the yardstick" in str(found)


def test_a_yardstick_with_memory_is_refused():
    with pytest.raises(InputError, match="has memory"):
        belote_sim.explain("greedy", against=Forgetful)
