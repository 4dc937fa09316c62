import numpy as np
import pytest

from belote_sim import Cards
from belote_sim.beliefs.history import History
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import Table
from belote_sim.game import chance
from belote_sim.game.equals import wins_the_rest
from belote_sim.native.values import words_of
from belote_sim.notation.rules import parse_rules
from belote_sim.plugins.catalogue import Catalogue
from belote_sim.studies.shared.advice.company import Company, asking
from belote_sim.studies.shared.advice.play_outs import play_out
from belote_sim.studies.shared.advice.position import view_in
from belote_sim.views.open import OpenView, deal_in
from belote_sim.views.playing import PlayView
from belote_sim.views.words import word_of
from belote_sim.views.worlds import solve_world
from tests.support import shipped
from tests.support.games import state, taken

WORLDS = 6


def played_out(view, rules, *teams):
    company, rules = Company(*map(Catalogue().team, teams)), parse_rules(rules)
    table = Table(1, company)
    worlds = company.reader(History([view]), rules).likely(asking(table, rules), WORLDS, 1).worlds
    start, cards = deal_in(worlds), list(map(word_of, view.legal))
    deals = Deals.in_play(chance.MAIN, np.arange(WORLDS), start)
    outs = play_out(table, company.duel(rules, view.seat), start, deals, cards)
    each_world = [
        OpenView(*words) for words in np.array(np.broadcast_arrays(*words_of(worlds))).T.tolist()
    ]
    return outs.lead_in(outs.end.score).tolist(), each_world


def plain_margin(world, card, players):
    """`players` are the seat's own, its left's, its partner's and its right's."""
    seat, world = world.seat, world.after(card)
    while not world.is_over:
        is_mine = world.seat == seat and world.is_leading
        if is_mine and wins_the_rest(*map(word_of, (world.hand, world.unseen, world.trumps))):
            end = solve_world(world)
            return max(end.our_score(each) - end.their_score(each) for each in world.legal)
        world = world.after(players[(world.seat - seat) % 4](world.seen()))
    return world.score_of(seat) - world.score_of(seat ^ 1)


@pytest.mark.parametrize("rules", ["classic", "ffb:declarations=true,direction=counterclockwise"])
def test_the_play_outs_are_those_of_plain_python_with_each_team_in_its_seat(rules):
    players = [shipped("player", name) for name in ("learned", "greedy", "heuristic", "greedy")]
    for record, turn in zip(taken(rules, 9), (2, 7, 13, 19, 24), strict=False):
        view = view_in(state(record, turn), 1)
        margins, worlds = played_out(
            view, rules, "expert+learned", "points+heuristic", "folk+greedy"
        )
        assert margins == [[plain_margin(w, card, players) for w in worlds] for card in view.legal]


def test_what_is_certain_is_cashed_even_by_a_player_that_would_not():
    hand = "JH 9H AH TH KH AS TS AD"
    view = PlayView.of(hand=hand, dealer="W", taker="N", trumps="H", face_up="TH")
    margins, _ = played_out(view, "classic", "always+random", "folk+greedy", "folk+greedy")
    jack = [*view.legal].index(*view.legal & Cards.parse("JH"))
    assert margins[jack] == [252] * WORLDS
