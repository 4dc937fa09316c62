"""The lines and cells of a chart, which the report, the headline and the handout all read."""

from belote_sim.stats.rows import Row
from belote_sim.studies.hands.figures import HandsFigures, common_rows

# The chart's lines, from the top. An x is any trump but the jack and the nine, and ↑ is face up.
FAMILIES = (
    ("J 9 x x", "J 9 x", "J 9", "J↑ 9 x", "J↑ 9", "J 9↑ x", "J 9↑"),
    ("J x x x", "J x x", "J x", "J", "J↑ x x", "J↑ x", "J↑"),
    ("9 x x x", "9 x x", "9 x", "9", "9↑ x x x", "9↑ x x", "9↑ x", "9↑"),
    ("x x x x x", "x x x x", "x x x", "x x", "x"),
)
HOLDINGS = [holding for family in FAMILIES for holding in family]
SIDE_ACES = range(4)  # its columns

Cells = dict[tuple[str, int], Row]  # by the holding of trumps and the number of side aces


def _holding_of(row: Row) -> str:
    tops = [rank for rank, name in (("J", "jack"), ("9", "nine")) if row[name]]
    marked = [f"{rank}↑" if rank == row.get("face_up") else rank for rank in tops]
    return " ".join([*marked, *["x"] * (row.whole("trumps") - len(tops))])


def cells_of(result: HandsFigures, round: int, position: int | None) -> Cells:
    """The cells that enough hands fell in. A chart without positions pools all four."""
    return {
        (_holding_of(row), row.whole("side_aces")): row
        for row in common_rows(result, "chart")
        if (row["round"], row.get("position")) == (round, position)
    }
