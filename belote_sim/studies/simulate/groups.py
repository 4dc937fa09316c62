"""`--by`: sums for each group of deals, in a table whose size is known before any is played."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from belote_sim.engine.block import Lane
from belote_sim.engine.columns import DealColumn, deal_columns, passed
from belote_sim.errors import InputError, quoted, unknown
from belote_sim.game.scoring import MADE
from belote_sim.notation.rules import Rules
from belote_sim.stats.samples import Sample, rate
from belote_sim.studies.shared.duels.stakes import stakes_of
from belote_sim.studies.simulate.result import Group

MAX_GROUPS = 20_000

Sums = NDArray[np.int64]


@dataclass(frozen=True)
class Grouping:
    """The columns that the deals are grouped by. A grouping without any is false."""

    by: tuple[str, ...]
    rules: Rules

    def __bool__(self) -> bool:
        return bool(self.by)

    @property
    def _columns(self) -> list[DealColumn]:
        columns = deal_columns(self.rules)
        return [columns[name] for name in self.by]

    @property
    def shape(self) -> list[int]:
        return [len(_values(column)) for column in self._columns]

    def sums(self, deals: Lane) -> Sums:
        """A row for each group: its deals, takes and takes made; A's margin and its squares; and
        the taker's margin. A passed deal has no margin, so those have the same squares."""
        indices = [_indices(column, deals) for column in self._columns]
        group, count = np.ravel_multi_index(indices, self.shape), math.prod(self.shape)
        (ns, ew), (taker, defence) = deals.score, deals.taker_first(deals.score)
        margin, taker_margin = ns - ew, taker - defence
        summed = (None, ~passed(deals), deals.outcome == MADE, margin, margin**2, taker_margin)
        columns = [np.bincount(group, each, count) for each in summed]
        return np.column_stack(columns).astype(np.int64)

    def groups(self, sums: Sums) -> list[Group]:
        """The figures of each group that had a deal."""
        groups, swing = [], stakes_of(self.rules).swing
        for values, row in zip(product(*map(_values, self._columns)), sums.tolist(), strict=True):
            deals, takes, made, margin, squares, taker_margin = row
            if deals:
                figures = Group(
                    deals=deals,
                    margin=Sample(deals, margin, squares, swing).estimate(),
                    made_rate=rate(made, takes),
                    takes=takes,
                    taker_margin=Sample(takes, taker_margin, squares, swing).estimate(),
                )
                groups.append(Group.from_json(dict(zip(self.by, values, strict=True)) | figures))
        return groups


def _values(column: DealColumn) -> list[str | int | None]:
    """The values that a column can have, with None last if a deal may lack one."""
    values: list[str | int | None] = list(column.values or ())
    return [*values, None] if column.lacks else values


def _indices(column: DealColumn, deals: Lane) -> NDArray[np.int64]:
    """Each deal's place in `_values`."""
    indices, missing = np.asarray(column.read(deals), np.int64), column.missing(deals)
    if not column.names:
        indices = np.searchsorted(np.array(column.values), indices)
    return indices if missing is None else np.where(missing, len(column.values or ()), indices)


def parse_grouping(by: str | Sequence[str] | None, rules: Rules) -> Grouping:
    if by is None:
        by = []
    given = by if isinstance(by, list | tuple) else [by]
    names = [name.strip().lower() for item in given for name in str(item).split(",")]
    columns = deal_columns(rules)
    usable = [name for name, column in columns.items() if column.values]
    for index, name in enumerate(names):
        is_a_column = name in columns or re.fullmatch("deal|(five|hand)_[nesw]", name)
        if is_a_column and name not in usable:
            raise InputError(
                f"The column {quoted(name)} has too many values to group by. Choose from: "
                f"{', '.join(usable)}. For any other, use --keep-deals."
            )
        if name not in usable:
            raise unknown("column", name, usable)
        if name in names[:index]:
            raise InputError(f"by names the column {name} twice.")
    grouping = Grouping(tuple(names), rules)
    if (count := math.prod(grouping.shape)) > MAX_GROUPS:
        raise InputError(
            f"These columns could make {count:,} groups, and the limit is {MAX_GROUPS:,}."
        )
    return grouping
