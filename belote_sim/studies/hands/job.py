"""Plays out take and pass at every turn, and adds up the gains by what the hand holds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from belote_sim.engine.contracts import NO_SUIT
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.finished import cards_as_text
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.runner.job import Chunk
from belote_sim.strategy.fitted import holdings
from belote_sim.studies.shared.duels import Duel
from belote_sim.studies.shared.takes import Played, Takes, play_takes, position_of, round_of

if TYPE_CHECKING:
    import pyarrow as pa

Facts = dict[str, Numbers]

# What each table groups the takes by, besides the turn: facts, and how many values each takes.
GROUPS = {
    "holdings": {"jack": 2, "nine": 2, "trumps": 7, "side_aces": 4},
    "belote": {"belote": 2},
    "face_up": {"face_up": 8},
    "counts": {"count": 160},
}


@dataclass
class HandsJob:
    """`values` are those of the count, by which round 2 picks the suit that it would name.

    For each group, turn and cell, it tallies the takes, their gain, its squares, and those made.
    """

    duel: Duel
    values: dict[str, int]
    keep: bool
    chunk_limit: int = 1 << 15

    def _count(self, takes: Takes) -> Numbers:
        counted = takes.counted().items()
        return np.asarray(sum(self.values[name] * number for name, number in counted))

    def _best_suit(self, takes: Takes) -> Indices:
        suits = 1 if round_of(takes.turn) == 1 else 3
        counts = self._count(takes).reshape(-1, suits)
        return counts.argmax(axis=1) + suits * np.arange(len(counts))

    def _facts(self, takes: Takes) -> Facts:
        counted = takes.counted()
        return {
            "jack": counted["jack"],
            "nine": counted["nine"],
            "belote": counted["belote"],
            "trumps": holdings()["length"][takes.holding()],
            "side_aces": counted["side_ace"],
            "face_up": np.asarray(bits.rank_index(takes.face_up)),
            "count": self._count(takes),
        }

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        plays = play_takes(table, self.duel, Deals.numbered(chance.MAIN, numbers), self._best_suit)
        turns = [(played, self._facts(played.takes)) for played in plays]
        tally = {
            name: np.array([_sums(played, facts, sizes) for played, facts in turns])
            for name, sizes in GROUPS.items()
        }
        return Chunk(tally, kept=_decisions(numbers, turns) if self.keep else None)


def _sums(played: Played, facts: Facts, sizes: dict[str, int]) -> Numbers:
    cell = np.ravel_multi_index([facts[name] for name in sizes], [*sizes.values()])
    cells, weights = math.prod(sizes.values()), (None, played.gain, played.gain**2, played.made)
    return np.column_stack([np.bincount(cell, each, cells) for each in weights]).astype(np.int64)


def _decisions(numbers: Numbers, turns: list[tuple[Played, Facts]]) -> pa.Table:
    """A row for each, by deal."""
    import pyarrow as pa

    by_turn = [
        {
            "deal": numbers[played.takes.index],
            "round": np.full(len(played.gain), round_of(played.takes.turn)),
            "position": np.full(len(played.gain), position_of(played.takes.turn)),
            "hand": played.takes.five,
            **facts,
            "face_up": played.takes.face_up,
            "suit": np.array([*bits.SUIT_LETTERS])[played.takes.suit],
            "bidder_took": played.takes.bid != NO_SUIT,
            "margin_taking": played.taking,
            "margin_passing": played.passing,
            "gain": played.gain,
            "made": played.made,
        }
        for played, facts in turns
    ]
    joined = {name: np.concatenate([turn[name] for turn in by_turn]) for name in by_turn[0]}
    order = np.argsort(joined["deal"], kind="stable")
    columns = {name: column[order] for name, column in joined.items()}
    columns["hand"] = cards_as_text(columns["hand"], 5)
    columns["face_up"] = cards_as_text(columns["face_up"], 1)
    return pa.table(columns)
