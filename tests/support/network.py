"""Views for the network, and its rows made in the plain way."""

import belote_sim
from belote_sim import Game, bidders, player, players
from belote_sim.network import facts, layout
from belote_sim.views.words import word_of

RULES = ["classic", "casual", "ffb:declarations=true"]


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


@player
def side_suits_first(view):
    return players.learned(view.only(view.hand - view.trumps))
