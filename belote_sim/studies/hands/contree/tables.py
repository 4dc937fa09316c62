"""The call to make in each cell, and the rule for raising that earns most.

`swing` is that of the rules' `Stakes`.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np

from belote_sim.engine.deals import Numbers
from belote_sim.runs.job import Tally
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import surely_above, surely_below
from belote_sim.stats.rows import Cell, Row
from belote_sim.stats.samples import Paired, Sample
from belote_sim.studies.hands.contree.job import CELLS, OPENINGS, RAISES, Products
from belote_sim.studies.hands.figures import FEWEST_HANDS, RaiseRule

_FACTS = dict(zip(CELLS, np.indices([*CELLS.values()]).reshape(len(CELLS), -1), strict=True))
_TENS = range(0, 40, 10)
_STARTS = (0, -10, 10, -20, -30, -40)  # of rules that earn the same, the first is chosen


def _gap(cell: Products, first: int, second: int, swing: int) -> Sample:
    return Paired(cell, swing).gap(first, second, swing)


def _rows(
    cells: Products, usual: Numbers, name: str, bids: Sequence[int], swing: int
) -> Iterator[tuple[int, Row]]:
    """A row for each cell that some hand fell in, with the call to make in the column `name`.

    Among calls that the deals cannot part, the one that did best is mostly the luckiest: it may be
    to pass five trumps. So it is the one that the team makes most often, and partner expects.
    """
    tried = (0, *bids)
    for index in np.flatnonzero(cells[:, 0, 0]).tolist():
        cell = cells[index]
        totals = cell[0, 1:]
        best = int(totals.argmax())
        leads = (
            among(_gap(cell, best, at, swing).estimate(), len(bids)) for at in range(len(tried))
        )
        close = [at for at, lead in enumerate(leads) if not surely_above(lead, 0)]
        *_, chosen = max((usual[index, at], totals[at], at) for at in close)
        facts: dict[str, Cell] = {fact: int(values[index]) for fact, values in _FACTS.items()}
        calls = {
            "hands": int(cell[0, 0]),
            name: tried[chosen],
            "lowest": tried[close[0]],
            "highest": tried[close[-1]],
        }
        gains = {
            f"gain_{bid}": _gap(cell, at, 0, swing).estimate() for at, bid in enumerate(bids, 1)
        }
        yield index, Row.of(**facts, **calls, **gains)


def _disputes(own: Row, other: Products, comparisons: int, swing: int) -> bool:
    """Whether another level surely passes what opens here, or surely opens what passes."""
    if min(own.whole("hands"), other[0, 0]) < FEWEST_HANDS:
        return False
    gains = [
        among(_gap(other, at + 1, 0, swing).estimate(), comparisons) for at in range(len(OPENINGS))
    ]
    if own["opening"]:
        return all(surely_below(gain, 0) for gain in gains)
    return any(surely_above(gain, 0) for gain in gains)


def openings(own: Tally, at_levels: Mapping[str, Tally] | None, swing: int) -> list[Row]:
    rows, others = [], at_levels or {}
    tests = len(others) * len(OPENINGS) * int((own["openings"][:, :, 0, 0] >= FEWEST_HANDS).sum())
    for position, cells in enumerate(own["openings"]):
        for index, row in _rows(cells, own["usual_openings"][position], "opening", OPENINGS, swing):
            if at_levels is not None:
                theirs = {name: each["openings"][position, index] for name, each in others.items()}
                against = [name for name in theirs if _disputes(row, theirs[name], tests, swing)]
                row.update(holds=not against, disputed_by=", ".join(against))
            rows.append(Row({"position": position + 1, **row}))
    return rows


def raises(own: Tally, swing: int) -> list[Row]:
    return [row for _, row in _rows(own["raises"], own["usual_raises"], "raise_by", RAISES, swing)]


def raise_rule(own: Tally, swing: int) -> RaiseRule:
    """Of the rules that add whole tens, the one that earns most on these hands."""
    cells, facts = own["raises"], np.array([np.ones_like(_FACTS["jack"]), *_FACTS.values()])
    rules = np.array([*product(_STARTS, *[_TENS] * len(CELLS))])
    choices = np.clip(rules @ facts // RAISES[0], 0, len(RAISES))
    best = cells[np.arange(len(cells)), 0, 1 + choices].sum(axis=1).argmax()
    gaps = [
        _gap(cell, choice, 0, swing)
        for cell, choice in zip(cells, choices[best].tolist(), strict=True)
    ]
    size, total, squares = np.sum([(gap.size, gap.total, gap.squares) for gap in gaps], 0).tolist()
    start, jack, nine, other_trump, side_ace = rules[best].tolist()
    gain = Sample(size, total, squares, swing).estimate()
    return RaiseRule(
        start=start, jack=jack, nine=nine, other_trump=other_trump, side_ace=side_ace, gain=gain
    )
