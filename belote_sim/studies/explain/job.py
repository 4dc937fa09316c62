"""Splits a team's loss among its decisions, exactly.

A position is worth what the team would score from it if the yardstick played on in every seat. The
opponents are the yardstick, so that worth changes only where the team chooses otherwise. Those
changes add up to its result, less the worth of the deal itself, which cancels between the two
sides. So each needs only one play-out, and the team is asked nothing but its own real turns.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from belote_sim.engine.block import Lane
from belote_sim.engine.deals import Indices, Numbers
from belote_sim.engine.decisions import calls_in, cards_in
from belote_sim.engine.table import LineUp, Table
from belote_sim.game import chance, starts
from belote_sim.native.words import count_bits
from belote_sim.notation.rules import Rules
from belote_sim.plugins.definition import Role
from belote_sim.plugins.teams import Team
from belote_sim.runs.job import Chunk
from belote_sim.studies.explain.situations import (
    CELLS,
    COLUMNS,
    KINDS,
    cells_of_calls,
    cells_of_cards,
)
from belote_sim.studies.explain.yardstick import Positions, Words, Yardstick


class Choices(NamedTuple):
    """The team's real choices at the same turn of some deals. `at` has their places among those."""

    role: Role
    at: Indices
    positions: Positions
    cells: Words
    chose: Words
    better: Words  # what the yardstick would have chosen

    def only(self, chosen: Indices) -> "Choices":
        at, cells, chose, better = (
            each[chosen] for each in (self.at, self.cells, self.chose, self.better)
        )
        return Choices(self.role, at, self.positions.only(chosen), cells, chose, better)

    def differing(self) -> "Choices":
        return self.only(np.flatnonzero(self.chose != self.better))


def played(yardstick: Yardstick, team: Team, side: int, numbers: Numbers) -> Lane:
    """With the team as N-S for side 0, and as E-W for side 1."""
    line_up = LineUp.of(*[team, yardstick.team][:: -1 if side else 1])
    table = yardstick.table
    return table.play_out(yardstick.rules, line_up, table.deals(chance.MAIN, numbers))


def choices_in(yardstick: Yardstick, side: int, numbers: Numbers, end: Lane) -> Iterator[Choices]:
    """Turn by turn, in deals that came to this end."""
    auction = yardstick.rules.auction
    state = starts.shuffled(yardstick.rules.packed, yardstick.table.seed, chance.MAIN, numbers)
    state.dealer, state.pack = end.dealer, end.pack  # which differ if the deals were chosen
    auction.open(state)

    def at_this_turn(role: Role, has_a_choice: bool, cells: Words, moves: int) -> Choices:
        everywhere = Positions(numbers, state)
        at = everywhere.where(has_a_choice & (state.turn & 1 == side))
        positions, chose = everywhere.only(at), np.take(moves, at)
        return Choices(role, at, positions, cells[at], chose, yardstick.choices(role, positions))

    for spoken, (came, call) in enumerate(calls_in(auction, state, end)):
        yield at_this_turn("bidder", came, cells_of_calls(state, call, spoken), call)
    for came, card in cards_in(auction, state, end):
        has_a_choice = came & (count_bits(state.legal) > 1)
        yield at_this_turn("player", has_a_choice, cells_of_cards(state, card), card)


def _sums(deals: Words, groups: Words, losses: Words, size: int) -> Words:
    """For each group: the sum of its losses, and that of the squares of each deal's part in it."""
    keys, at = np.unique(deals * size + groups, return_inverse=True)
    by_deal = np.bincount(at, losses, len(keys))  # exact: these sums are far below 2⁵³
    return np.array([np.bincount(keys % size, by_deal**n, size) for n in (1, 2)], np.int64).T


@dataclass
class LossJob:
    """Tallies the loss by cell, by kind of move, by role and in all."""

    rules: Rules
    team: Team
    against: Team
    chunk_limit: int = 1 << 13

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        yardstick = Yardstick(table, self.rules, self.against)
        decisions, lost = np.zeros(CELLS, np.int64), []
        for side in range(2):
            end, sign = played(yardstick, self.team, side, numbers), 1 - 2 * side
            differing = []
            for choices in choices_in(yardstick, side, numbers, end):
                decisions += np.bincount(choices.cells, minlength=CELLS)
                differing.append(choices.differing())
            worth = sign * np.asarray(end.score[0] - end.score[1])
            for role, at, positions, cells, _, better in reversed(differing):
                before = sign * yardstick.margins_after(role, positions, better)
                lost.append([at, cells, np.full(len(at), role == "player"), before - worth[at]])
                worth[at] = before
        deals, cells, is_a_card, losses = np.hstack(lost)
        tally = {
            "deals": np.array([len(numbers)]),
            "decisions": decisions,
            "differing": np.bincount(cells, minlength=CELLS),
            "cells": _sums(deals, cells, losses, CELLS),
            "kinds": _sums(deals, cells // COLUMNS, losses, len(KINDS)),
            "roles": _sums(deals, is_a_card, losses, 2),
            "all": _sums(deals, 0 * deals, losses, 1),
        }
        return Chunk(tally)
