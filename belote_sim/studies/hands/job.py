"""Plays out take and pass at every turn, and adds up the gains by what the hand holds."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from belote_sim.engine.contracts import NO_SUIT
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.finished import cards_as_text
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.plugins.fitted import holdings
from belote_sim.runs.job import Chunk
from belote_sim.studies.shared.advice.at_score import Ends, matches_won
from belote_sim.studies.shared.advice.takes import Played, Takes, play_takes, position_of, round_of
from belote_sim.studies.shared.duels.mirrored import Duel

if TYPE_CHECKING:
    import pyarrow as pa

Facts = dict[str, Numbers]

# What each table groups the takes by, besides the turn: facts, and how many values each takes.
GROUPS = {
    "holdings": {"jack": 2, "nine": 2, "trumps": 7, "side_aces": 4},
    "belote": {"belote": 2},
    "face_up": {"face_up": 8},
    "counts": {"count": 160},
    "shapes": {
        "jack_from": 3,
        "nine_from": 3,
        "ace": 2,
        "ten": 2,
        "trump": 5,
        "side_ace": 4,
        "side_ten": 4,
        "belote": 2,
    },
}
NOT_HELD, IN_HAND, FACE_UP = range(3)  # where the jack or nine of trumps comes from
_PER_CENT = 100


@dataclass
class HandsJob:
    """`values` are those of the count of `points`, by which round 2 picks its suit.

    For each group, turn and cell, it tallies the takes, their gain, its squares, and those made.
    At a match `score`, a gain is in percentage points of the chance of winning the match.
    """

    duel: Duel
    values: dict[str, int]
    score: tuple[int, int] | None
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

    def _gains(self, table: Table, deals: Deals, plays: list[Played]) -> list[Numbers]:
        if not self.score:
            return [played.gain.astype(np.int64) for played in plays]
        ends = [
            Ends(played.takes.index, keys)
            for played in plays
            for keys in (played.after_taking, played.after_passing)
        ]
        won = matches_won(table, self.duel, self.score, deals, ends)
        pairs = zip(won[::2], won[1::2], strict=True)
        return [_PER_CENT * (taking.astype(np.int64) - passing) for taking, passing in pairs]

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = table.deals(chance.MAIN, numbers).at_score(*(self.score or (0, 0)))
        plays = play_takes(table, self.duel, deals, self._best_suit)
        turns = [
            _Turn(played, self._facts(played.takes), _shape(played.takes), gain)
            for played, gain in zip(plays, self._gains(table, deals, plays), strict=True)
        ]
        tally = {name: np.array([turn.sums(GROUPS[name]) for turn in turns]) for name in GROUPS}
        return Chunk(tally, kept=_decisions(numbers, turns) if self.keep else None)


def _shape(takes: Takes) -> Facts:
    """All that an index card can count."""
    counted, is_trump = takes.counted(), round_of(takes.turn) == 1
    for name, rank in (("jack", bits.JACKS), ("nine", bits.NINES)):
        is_face_up = is_trump & (takes.face_up & rank != 0)
        counted[f"{name}_from"] = np.where(is_face_up, FACE_UP, IN_HAND * counted[name])
    return counted


class _Turn(NamedTuple):
    played: Played
    facts: Facts
    shape: Facts
    gain: Numbers

    def sums(self, sizes: dict[str, int]) -> Numbers:
        facts, cells = self.facts | self.shape, math.prod(sizes.values())
        cell = np.ravel_multi_index([facts[name] for name in sizes], [*sizes.values()])
        weights = (None, self.gain, self.gain**2, self.played.made)
        columns = [np.bincount(cell, each, cells) for each in weights]
        return np.column_stack(columns).astype(np.int64)


def _decisions(numbers: Numbers, turns: list[_Turn]) -> pa.Table:
    """A row for each decision, in the order of the deals."""
    import pyarrow as pa

    by_turn = [
        {
            "deal": numbers[played.takes.index],
            "round": np.full(len(gain), round_of(played.takes.turn)),
            "position": np.full(len(gain), position_of(played.takes.turn)),
            "hand": played.takes.five,
            **facts,
            "face_up": played.takes.face_up,
            "suit": np.array([*bits.SUIT_LETTERS])[played.takes.suit],
            "bidder_took": played.takes.bid != NO_SUIT,
            "margin_taking": played.taking,
            "margin_passing": played.passing,
            "gain": gain.astype(np.int32),
            "made": played.made,
        }
        for played, facts, _, gain in turns
    ]
    joined = {name: np.concatenate([turn[name] for turn in by_turn]) for name in by_turn[0]}
    order = np.argsort(joined["deal"], kind="stable")
    columns = {name: column[order] for name, column in joined.items()}
    columns["hand"] = cards_as_text(columns["hand"], 5)
    columns["face_up"] = cards_as_text(columns["face_up"], 1)
    return pa.table(columns)
