"""The tables of `hands`: the gain of taking over passing, by what the hand holds."""

import math

import numpy as np

from belote_sim.game import bits
from belote_sim.game.scoring import DEAL_POINTS
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, surely_above, surely_below
from belote_sim.stats.rows import Row
from belote_sim.stats.samples import Sample, rate
from belote_sim.studies.hands.break_even import Sums
from belote_sim.studies.hands.figures import FEWEST_HANDS
from belote_sim.studies.hands.fitting import SHAPES, regrouped
from belote_sim.studies.hands.job import GROUPS
from belote_sim.studies.shared.advice.takes import position_of, round_of

_CHART = GROUPS["holdings"] | {"face_up": 3}
_FACE_UP_TRUMPS = ("other", "J", "9")


def _gain(cell: Sums) -> Estimate:
    hands, total, squares, _ = cell.tolist()
    return Sample(hands, total, squares, DEAL_POINTS).estimate()


def by_turn(sums: Sums, sizes: dict[str, int]) -> list[Row]:
    """A row for each turn and cell that some hand fell in."""
    rows = []
    for turn, cell in np.argwhere(sums[:, :, 0]).tolist():
        hands, _, _, made = sums[turn, cell].tolist()
        facts = Row(zip(sizes, map(int, np.unravel_index(cell, [*sizes.values()])), strict=True))
        when = {"round": round_of(turn), "position": position_of(turn)}
        gain = _gain(sums[turn, cell])
        rows.append(Row.of(**when, **facts, hands=hands, gain=gain, made_rate=rate(made, hands)))
    return rows


def by_face_up(sums: Sums) -> list[Row]:
    rows = by_turn(sums, GROUPS["face_up"])
    for row in rows:
        row["face_up"] = bits.RANK_LETTERS[row.whole("face_up")]
    return rows


def _chart_cells(shapes: Sums) -> Sums:
    trumps = sum(SHAPES[name] for name in ("jack", "nine", "ace", "ten", "trump"))
    face_up = SHAPES["jack_face_up"] + 2 * SHAPES["nine_face_up"]
    facts = SHAPES["jack"], SHAPES["nine"], trumps, SHAPES["side_ace"], face_up
    # No hand has a shape that is clipped, such as seven trumps.
    cell = np.ravel_multi_index(facts, [*_CHART.values()], mode="clip")
    return regrouped(shapes, cell, math.prod(_CHART.values()))


def _disputes(own: Sums, other: Sums, comparisons: int) -> bool:
    """Whether another level is sure that the bid which did worse here is the better."""
    if min(own[0], other[0]) < FEWEST_HANDS:
        return False
    gain = among(_gain(other), comparisons)
    return surely_below(gain, 0) if own[1] > 0 else surely_above(gain, 0)


def chart(shapes: Sums, at_levels: dict[str, Sums] | None) -> list[Row]:
    cells = _chart_cells(shapes)
    others = {name: _chart_cells(sums) for name, sums in (at_levels or {}).items()}
    rows = by_turn(cells, _CHART)
    tests = len(others) * int((cells[:, :, 0] >= FEWEST_HANDS).sum())
    for row, (turn, cell) in zip(rows, np.argwhere(cells[:, :, 0]), strict=True):
        row["face_up"] = _FACE_UP_TRUMPS[row.whole("face_up")]
        if at_levels is not None:
            own = cells[turn, cell]
            against = [name for name in others if _disputes(own, others[name][turn, cell], tests)]
            row.update(holds=not against, disputed_by=", ".join(against))
    return rows
