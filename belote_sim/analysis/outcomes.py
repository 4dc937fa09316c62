"""Rates and distributions, read from counted keys."""

from typing import Any

import numpy as np

from belote_sim.analysis.estimates import Estimate, Sample, mean, rate
from belote_sim.analysis.study import Rows
from belote_sim.engine.counts import Counts
from belote_sim.engine.keys import SCORE, Key
from belote_sim.game.scoring import FAILED, HELD, MADE, PASSED


class Outcomes:
    """Counted keys, whose fields are attributes: arrays with an item for each distinct key."""

    def __init__(self, counts: Counts, key: Key) -> None:
        self.counts = counts.counts
        self.total = counts.total
        self._fields = key.unpack(counts.keys)

    def __getattr__(self, name: str) -> Any:
        return self._fields[name]

    @property
    def played(self) -> Any:
        return self.outcome != PASSED

    def count(self, chosen: Any) -> int:
        return int(self.counts[chosen].sum())

    def rate(self, chosen: Any, among: Any = None) -> Estimate:
        if among is None:
            return rate(self.count(chosen), self.total)
        return rate(self.count(chosen & among), self.count(among))

    def mean(self, values: Any, among: Any = slice(None)) -> Estimate:
        return mean(values[among], self.counts[among])

    def taken_by(self, team: int) -> Any:
        return self.played & (self.taking_team == team)


class Scores(Outcomes):
    """Counted score keys, in which team 0 (N-S) is A."""

    def __init__(self, counts: Counts) -> None:
        super().__init__(counts, SCORE)

    @property
    def margin(self) -> Any:
        return self.ns - self.ew

    @property
    def margin_variance(self) -> float:
        return Sample.of(self.margin, self.counts).variance

    def of_team(self, team: int) -> dict[str, Estimate]:
        ours, theirs = (self.ew, self.ns) if team else (self.ns, self.ew)
        took = self.taken_by(team)
        return {
            "score": self.mean(ours),
            "win_rate": self.rate(ours > theirs),
            "take_rate": self.rate(took),
            "made_rate": self.rate(self.outcome == MADE, took),
            "failed_rate": self.rate(self.outcome == FAILED, took),
            "held_rate": self.rate(self.outcome == HELD, took),
        }


def distribution(name: str, groups: dict[str, tuple[Any, Any]]) -> Rows:
    """A row for each value that occurs, with its count in each group of (values, counts)."""
    distinct = np.unique(np.concatenate([values for values, _ in groups.values()]))
    table = {name: distinct}
    for group, (values, counts) in groups.items():
        table[group] = np.zeros(len(distinct), np.int64)
        np.add.at(table[group], np.searchsorted(distinct, values), counts)
    rows = zip(*(column.tolist() for column in table.values()), strict=True)
    return [dict(zip(table, row, strict=True)) for row in rows]
