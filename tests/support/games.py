"""Games in progress, and what each seat has heard and seen of them."""

from functools import cache

import belote_sim
from belote_sim.bidders import points
from belote_sim.notation.records import parse_record
from belote_sim.notation.replay import replay
from belote_sim.notation.rules import parse_rules
from belote_sim.players import heuristic
from belote_sim.views.playing import play_view
from reference import referee
from reference.dealing import records

ALL_CONTRACTS = "classic:contracts=all"


def games_of(game, bidder=points, player=heuristic):
    """The game before each move, and at its end."""
    games = [game]
    while not game.is_over:
        view = game.view()
        games.append(game := game.after(bidder(view) if game.is_bidding else player(view)))
    return games


def state(record, cards=0, **changes):
    cut = record | {"play": " ".join(record["play"].split()[:cards])} | changes
    return replay(parse_record(cut, parse_rules("classic"))).deal


def view_at(record, cards):
    deal = state(record, cards)
    return play_view(deal, deal.trick_size != 0)


def heard(record, cards, hands=None):
    """What the table has been told, by the referee's account."""
    _, trumps, dealt = referee.contract(record)
    hands = hands or dealt
    played = set(record["play"].split()[:cards])
    pairs = [{"K" + suit, "Q" + suit} for suit in "SHDC" if trumps in (suit, "AT")]
    belote = [s for s, hand in hands.items() for p in pairs if p <= set(hand) and p & played]
    return belote, cards >= 4 and "declarations" in record["rules"] and referee.shown(hands, trumps)


def taken(rules, deals):
    return [r for r in records("random", "random", rules=rules, deals=deals) if r["play"]]


@cache
def played_at(named):
    """Random deals of the face-up game at `NT` or `AT`."""
    return [record for record in taken(ALL_CONTRACTS, 1500) if record["bids"][-1] == named]


def replayed_as_expected(case):
    """What `replay` says of a case's record, which must be what the case expects."""
    (result,) = belote_sim.replay(case["record"])
    found = {key: result[key] for key in case["expect"]}
    for told in (found, case["expect"]):
        told.get("legal", []).sort()
    assert found == case["expect"], case["record"]
    return found
