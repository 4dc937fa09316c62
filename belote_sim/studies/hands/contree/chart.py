"""The lines and cells of the charts of openings and raises."""

from belote_sim.language import say
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.chart import Cells
from belote_sim.studies.hands.contree.job import CELLS
from belote_sim.studies.hands.figures import HandsFigures, common_rows
from belote_sim.studies.shared.presentation import wording

_MOST_OTHERS = CELLS["other_trumps"] - 1


def holding(jack: int, nine: int, others: int) -> str:
    """An x is any trump but the jack and the nine."""
    cards = " ".join("J" * jack + "9" * nine + "x" * others) or "none"
    return f"{cards}+" if others == _MOST_OTHERS else cards


# From the top: each family of honours, and its holdings from the longest.
FAMILIES = [
    [holding(jack, nine, others) for others in range(_MOST_OTHERS, -1, -1)]
    for jack, nine in ((1, 1), (1, 0), (0, 1), (0, 0))
]


def _cells(rows: list[Row]) -> Cells:
    return {
        (holding(*map(row.whole, ("jack", "nine", "other_trumps"))), row.whole("side_aces")): row
        for row in rows
    }


def opening_cells(result: HandsFigures, position: int) -> Cells:
    return _cells([row for row in common_rows(result, "openings") if row["position"] == position])


def raise_cells(result: HandsFigures) -> Cells:
    return _cells(common_rows(result, "raises"))


def holdings_in(cells: Cells) -> list[str]:
    held = {each for each, _ in cells}
    return [each for family in FAMILIES for each in family if each in held]


def differ(one: Row, other: Row) -> bool:
    """Whether no call might be the best of both."""
    return any(a.whole("lowest") > b.whole("highest") for a, b in ((one, other), (other, one)))


def best_call(row: Row) -> str:
    """With the range of those that are too close to it to tell apart."""
    name, sign = ("opening", "") if "opening" in row else ("raise_by", "+")
    best, low, high = (
        f"{sign}{row[key]}" if row[key] else wording.call("pass")
        for key in (name, "lowest", "highest")
    )
    best += "*" if row.get("disputed_by") else ""
    close = say("{low} to {high}", low=low, high=high)
    return best if low == high else f"{best} ({close})"
