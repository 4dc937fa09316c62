"""Views for the network, and its rows made in the plain way."""

from belote_sim import Game, bidders, player, players
from belote_sim.network import AUCTION_ROWS, ENDING_CARDS, facts, layout
from belote_sim.network.auction_facts import heard_in
from belote_sim.network.certainties import outlook_of
from belote_sim.views.words import word_of
from training.no_suit_bidders import no_suit_bids, no_suit_takes

RULES = ["classic", "casual", "ffb:declarations=true"]
CONTREE_RULES = ["contree", "coinche", "contree:scoring=bid,belote_counts=false"]
NO_SUIT_BIDDERS = {"classic:contracts=all": no_suit_takes, "coinche:contracts=all": no_suit_bids}
NO_SUIT_RULES = list(NO_SUIT_BIDDERS)


def views(rules, deals):
    bidder = bidders.contree_expert if rules in CONTREE_RULES else bidders.random
    bidder = NO_SUIT_BIDDERS.get(rules, bidder)
    for number in range(deals):
        game = Game.deal(3, number, rules)
        while not game.is_over:
            if not game.is_bidding:
                yield game.view()
            game = game.after((bidder if game.is_bidding else players.random)(game.view()))


def plain_rows(view, card, table=layout.MAIN):
    position = facts.position_of(view)
    given = position, outlook_of(view, position), position.legal
    parts = [table.slot_rows(*given, slot)[-1] for slot in range(4, 8)]
    *own, output, _ = table.slot_rows(*given, sorted(view.legal, key=word_of).index(card))
    return [*parts, *layout.position_rows(view, position), *own], (output - table.rows) // 2


def plain_auction_rows(view, card, table):
    rows, output = plain_rows(view, card, table)
    position = facts.position_of(view)
    slot = sorted(view.legal, key=word_of).index(card)
    given = position, outlook_of(view, position), heard_in(view), position.legal, slot
    return [*layout.auction_rows(*given), *(AUCTION_ROWS + row for row in rows)], output


def is_ending(view):
    return len(view.hand) <= ENDING_CARDS


@player
def side_suits_first(view):
    return players.learned(view.only(view.hand - view.trumps))
