"""The rows of a result's tables, in which an estimate takes three columns."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from belote_sim.stats.estimate import Estimate

Cell = str | int | float | bool | None
Histogram = tuple[NDArray[np.int64], NDArray[np.int64]]  # values, and how often each occurred


class Row(dict[str, Cell]):
    """Cells by the names of their columns. A cell is read as the kind that its column holds."""

    @staticmethod
    def of(**cells: Cell | Estimate) -> "Row":
        row = Row()
        for name, cell in cells.items():
            if isinstance(cell, Estimate):
                row.update(zip(columns_of(name), (cell.value, cell.low, cell.high), strict=True))
            else:
                row[name] = cell
        return row

    def text(self, column: str) -> str:
        return str(self[column])

    def whole(self, column: str) -> int:
        cell = self[column]
        assert isinstance(cell, int), column
        return cell

    def number(self, column: str) -> float | None:
        cell = self[column]
        assert not isinstance(cell, str), column
        return cell

    def estimate(self, name: str) -> Estimate:
        value, low, high = map(self.number, columns_of(name))
        return Estimate(value=value, low=low, high=high)


def columns_of(name: str) -> tuple[str, str, str]:
    """The columns that hold the estimate of this name."""
    return name, f"{name}_low", f"{name}_high"


def distribution(name: str, groups: Mapping[str, Histogram]) -> list[Row]:
    """A row for each value that occurs, with its count in each group."""
    distinct = np.unique(np.concatenate([values for values, _ in groups.values()]))
    columns = {name: distinct}
    for group, (values, counts) in groups.items():
        columns[group] = np.zeros(len(distinct), np.int64)
        np.add.at(columns[group], np.searchsorted(distinct, values), counts)
    lines = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [Row(zip(columns, line, strict=True)) for line in lines]
