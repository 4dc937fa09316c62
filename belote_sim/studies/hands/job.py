"""Plays out take and pass at every turn, and adds up the gains by what the hand holds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from belote_sim.engine.contracts import PASS_INDEX
from belote_sim.engine.deals import Deals, Indices, Numbers
from belote_sim.engine.finished import cards_as_text
from belote_sim.engine.table import Table
from belote_sim.game import bits, chance
from belote_sim.plugins.fitted import UNIT, holdings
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
_FITTED_FROM, _FITTED_TO = -50, 70  # points that `expert` expects; weaker tables need more to take


@dataclass
class HandsJob:
    """`values` are those of the count of `points`, by which round 2 picks its suit.

    For each group, turn and cell, it tallies the takes, their gain, its squares, and those made.
    At a match `score`, a gain is in percentage points of the chance of winning the match.
    The `repeats` play the same deals, so that a take's gain can be paired with its gain there.
    With the weights of a model to `refit`, it tallies the `products` that `fitted_model` takes.
    """

    duel: Duel
    values: dict[str, int]
    score: tuple[int, int] | None
    keep: bool
    repeats: Sequence[Duel] = ()
    refit: Numbers | None = None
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
            "face_up": takes.face_up_rank,
            "count": self._count(takes),
        }

    def _gains(self, table: Table, duel: Duel, deals: Deals, plays: list[Played]) -> list[Numbers]:
        if not self.score:
            return [played.gain.astype(np.int64) for played in plays]
        ends = [
            Ends(played.takes.index, keys)
            for played in plays
            for keys in (played.after_taking, played.after_passing)
        ]
        won = matches_won(table, duel, self.score, deals, ends)
        pairs = zip(won[::2], won[1::2], strict=True)
        return [_PER_CENT * (taking.astype(np.int64) - passing) for taking, passing in pairs]

    def _turns(self, table: Table, duel: Duel, deals: Deals) -> list[_Turn]:
        plays = play_takes(table, duel, deals, self._best_suit)
        return [
            _Turn(played, self._facts(played.takes), _shape(played.takes), gain)
            for played, gain in zip(plays, self._gains(table, duel, deals, plays), strict=True)
        ]

    def play(self, table: Table, numbers: Numbers) -> Chunk:
        deals = table.deals(chance.MAIN, numbers).at_score(*(self.score or (0, 0)))
        turns = self._turns(table, self.duel, deals)
        tally = {name: np.array([turn.sums(GROUPS[name]) for turn in turns]) for name in GROUPS}
        if self.refit is not None:
            tally["products"] = np.array([turn.products(self.refit) for turn in turns])
        for index, duel in enumerate(self.repeats):
            again = self._turns(table, duel, deals)
            for name in ("shapes", "counts"):
                tally[f"{name} {index}"] = np.array([turn.sums(GROUPS[name]) for turn in again])
            tally[f"shared {index}"] = np.array(list(map(_Turn.shared_with, turns, again)))
        return Chunk(tally, kept=_decisions(numbers, turns) if self.keep else None)


def _shape(takes: Takes) -> Facts:
    """All that an index card can count."""
    counted = takes.counted()
    for name, is_face_up in takes.face_up_tops().items():
        counted[f"{name}_from"] = np.where(is_face_up, FACE_UP, IN_HAND * counted[name])
    return counted


class _Turn(NamedTuple):
    played: Played
    facts: Facts
    shape: Facts
    gain: Numbers

    def _cells(self, sizes: dict[str, int]) -> Indices:
        facts = self.facts | self.shape
        return np.asarray(np.ravel_multi_index([facts[name] for name in sizes], [*sizes.values()]))

    def sums(self, sizes: dict[str, int]) -> Numbers:
        return _added_up(self._cells(sizes), sizes, self.gain, self.gain**2, self.played.made)

    def products(self, weights: Numbers) -> Numbers:
        """Of every two of a model's features and the gain, where the bid could be in doubt."""
        expected = self.played.takes.expected_by(weights) / UNIT
        (near,) = ((expected > _FITTED_FROM) & (expected < _FITTED_TO)).nonzero()
        rows = np.column_stack([self.played.takes.only(near).features(), self.gain[near]])
        rows = rows.astype(float)
        return np.asarray(rows.T @ rows).astype(np.int64)  # exact, as all are small integers

    def shared_with(self, other: _Turn) -> Numbers:
        """By shape, the takes that came up at both tables, their gain at each, and the product."""
        deals = self.played.takes.index, other.played.takes.index
        _, here, there = np.intersect1d(*deals, assume_unique=True, return_indices=True)
        gain, other_gain, sizes = self.gain[here], other.gain[there], GROUPS["shapes"]
        return _added_up(self._cells(sizes)[here], sizes, gain, other_gain, gain * other_gain)


def _added_up(cells: Indices, sizes: dict[str, int], *figures: ArrayLike) -> Numbers:
    """For each cell, the number of its takes, and then the sum of each figure."""
    columns = [np.bincount(cells, each, math.prod(sizes.values())) for each in (None, *figures)]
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
            "bidder_took": played.takes.bid != PASS_INDEX,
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
