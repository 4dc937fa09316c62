"""The states from which a deal is played: a numbered shuffle, a given pack, or given hands.

The engine's `Deals` describes the same starts for many deals at once. Branch-free.
"""

from copy import copy
from typing import Any

from belote_sim.game import chance, pack
from belote_sim.game.auctions import auction_of
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import words_of


def dealer_of(number: chance.Whole) -> chance.Whole:
    """The deal goes round from N: a fair draw, without its noise."""
    return number & 3


def shuffled(rules: PackedRules, seed: int, series: int, number: Any) -> Deal:
    """The deal of this number, or a deal of arrays for an array of them, before its first bid."""
    deal, auction = Deal(words_of(rules), dealer_of(number)), auction_of(rules)
    auction.shuffle(deal, chance.split(seed), series, chance.split(number))
    auction.open(deal)
    return deal


def dealt(
    rules: PackedRules, dealer: int, hands: list[int], face_up: int, stock: list[int]
) -> Deal:
    """A deal before its first bid, from the first cards of each seat, and the rest."""
    deal = Deal(words_of(rules), dealer)
    by_position = [hands[(deal.forehand + position) & 3] for position in range(4)]
    deal.pack = pack.planes_of([*by_position, face_up, *stock], 4)
    auction_of(rules).open(deal)
    return deal


def at_first_lead(taken: Deal, hands: list[int]) -> Deal:
    """A deal with the same auction and contract, whose seats pick up these eight cards."""
    deal = copy(taken)
    deal.clear_the_play()
    deal.after_call(taken.contract, is_last=True)
    deal.pick_up(hands)
    deal.carry_on(since=Phase.PICKING_UP)
    return deal


def give_streams(deal: Deal, seed: int, number: int = 0) -> None:
    """Give the seats of a deal that was not shuffled the draws that this numbered deal has."""
    deal.streams = chance.seat_streams(chance.split(seed), chance.MAIN, chance.split(number))
