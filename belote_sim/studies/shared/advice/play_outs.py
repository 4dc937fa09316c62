"""Plays some cards out in each of many worlds, with every seat seeing only its own cards."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from belote_sim.beliefs.candidates import Words
from belote_sim.engine.deals import Deals
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import pack
from belote_sim.game.deal import Deal
from belote_sim.game.equals import wins_the_rest
from belote_sim.game.scoring import TRICKS
from belote_sim.studies.shared.duels.mirrored import Duel


class PlayOuts(NamedTuple):
    """The words of `end` have a row for each card that `seat` tried, and a column for each world.
    So has each of the eight `tricks`, its cards, and of `won`, whether that seat's team took it."""

    seat: int
    end: Deal
    tricks: Words
    won: NDArray[np.bool_]

    def lead_in(self, pair: list[int]) -> Words:
        """The seat's team's, of a pair for N-S and E-W."""
        return np.asarray(pair[self.seat & 1] - pair[~self.seat & 1])


def play_out(table: Table, duel: Duel, start: Deal, deals: Deals, cards: list[int]) -> PlayOuts:
    """`deals` are those of `start`. The seat to play cashes whatever becomes certain, even if its
    player would not: advice must not rest on a blunder that its taker would never make."""
    seat, worlds = start.turn, np.arange(len(deals))
    tried = deals.only(np.tile(worlds, len(cards))).with_next_cards(np.repeat(cards, len(worlds)))
    line_up = LineUp(players=(duel.a.players, duel.b.players))
    (words,) = table.play(duel.rules, [line_up], tried, ["trick_numbers", "leads", "ns_cards"])
    *planes, leads, ns_cards = words.astype(np.int64).reshape(-1, len(cards), len(worlds))
    tricks = np.array([pack.cards_at(planes, number) for number in range(TRICKS)])
    won = (tricks & ns_cards != 0) ^ bool(seat & 1)
    _cash(start, tricks, leads, won)
    by_ns = won ^ bool(seat & 1)
    taken = {"ns_cards": (tricks * by_ns).sum(axis=0), "ns_tricks": by_ns.sum(axis=0)}
    end = replace(start, **taken, winner=1 - by_ns[-1], leads=leads)
    end.settle()
    return PlayOuts(seat, end, tricks, won)


def _cash(start: Deal, tricks: Words, leads: Words, won: NDArray[np.bool_]) -> None:
    """Give the seat the rest wherever it came to lead with a hand that must win it."""
    own, left = np.broadcast_to(start.dealt_to(start.turn), leads.shape), np.zeros_like(leads)
    for number in range(TRICKS - 1, start.tricks_done, -1):
        left |= tricks[number]
        at = (leads & tricks[number] & own != 0) & ~won[number:].all(axis=0)
        at[at] = wins_the_rest(left[at] & own[at], left[at] & ~own[at], start.trumps)
        won[number:, at] = True
