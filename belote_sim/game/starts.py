"""The states from which a deal is played: a numbered shuffle, a given pack, or given hands.

The engine's `Deals` describes the same starts for many deals at once. Branch-free.
"""

from typing import Any

from belote_sim.game import chance, pack
from belote_sim.game.contract import Contract
from belote_sim.game.deal import Deal, Phase
from belote_sim.game.rules import PackedRules
from belote_sim.native.values import words_of


def dealer_of(number: chance.Whole) -> chance.Whole:
    """The deal goes round from N: a fair draw, without its noise."""
    return number & 3


def shuffled(rules: PackedRules, seed: int, series: int, number: Any) -> Deal:
    """The deal of this number, or a deal of arrays for an array of them, before its first bid."""
    deal = Deal(words_of(rules), dealer_of(number))
    deal.shuffle(chance.split(seed), series, chance.split(number))
    deal.open_bidding()
    return deal


def dealt(
    rules: PackedRules, dealer: int, fives: list[int], face_up: int, stock: list[int]
) -> Deal:
    """A deal before its first bid, from the first five cards of each seat, and the rest."""
    deal = Deal(words_of(rules), dealer)
    by_position = [fives[(deal.forehand + position) & 3] for position in range(4)]
    deal.pack = pack.planes_of([*by_position, face_up, *stock], 4)
    deal.open_bidding()
    return deal


def at_first_lead(
    rules: PackedRules, dealer: int, face_up: int, contract: Contract, hands: list[int]
) -> Deal:
    """A deal whose auction is over, from the eight cards of each seat."""
    deal = Deal(words_of(rules), dealer, face_up=face_up)
    deal.skip_to(contract)
    deal.pick_up(hands)
    deal.carry_on(since=Phase.DEALING_THE_STOCK)
    return deal


def give_streams(deal: Deal, seed: int, number: int = 0) -> None:
    """Give the seats of a deal that was not shuffled the draws that this numbered deal has."""
    deal.streams = chance.seat_streams(chance.split(seed), chance.MAIN, chance.split(number))
