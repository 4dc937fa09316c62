"""What the result of `hands` says in Contrée."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import margin, surely_above
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.chart import SIDE_ACES
from belote_sim.studies.hands.contree import chart, plots
from belote_sim.studies.hands.contree.job import HIGHEST_RAISED, OPENINGS, RAISES
from belote_sim.studies.hands.figures import HandsFigures, RaiseRule
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.wording import POSITIONS

_LEGEND = (
    "x is any card of the suit but the jack and the nine. In brackets are the calls that "
    "may be as good; blank is too rare."
)
_DISPUTED = " A star marks a hand that another level of play surely opens, or surely passes."
_ACES = [counted(aces, "side ace") for aces in SIDE_ACES]


def page(result: HandsFigures, rule: RaiseRule) -> Page:
    tried = (
        f"Each call is played on, with these teams in every seat, so its worth depends on how "
        f"partner reads it. Openings from {OPENINGS[0]} to {OPENINGS[-1]} are tried, and raises "
        f"of up to {RAISES[-1]}."
    )
    return Page(
        title="What should you open, and what does partner add?",
        finding=" ".join(filter(None, (_what_opens(result), _what_partner_adds(rule)))),
        size=counted(result.deals, "deal"),
        teams=[("Team", result.team), ("Against", result.against)],
        exhibits=list(_exhibits(result)),
        notes=[tried, wording.LUCK_OF_THE_SAMPLE],
    )


def _what_opens(result: HandsFigures) -> str:
    """The shortest holding of each family on which the forehand surely gains with no side ace."""
    cells, named = chart.opening_cells(result, position=1), []
    for family in chart.FAMILIES:
        rows = [(each, cells[each, 0]) for each in reversed(family) if (each, 0) in cells]
        sure = [f"{row['opening']} with {each}" for each, row in rows if _surely_opens(row)]
        named += sure[:1]
    if not named:
        return "These deals show no sure opening without a side ace."
    return f"First to speak and with no side ace, open {wording.listed(named)}."


def _surely_opens(row: Row) -> bool:
    level, tests = row.whole("opening"), len(OPENINGS) * sum(map(len, chart.FAMILIES))
    return bool(level) and surely_above(among(row.estimate(f"gain_{level}"), tests), 0)


def _what_partner_adds(rule: RaiseRule) -> str:
    if not surely_above(rule.gain, 0):
        return ""
    counts = {
        "the jack": rule.jack,
        "the nine": rule.nine,
        "each other trump": rule.other_trump,
        "each side ace": rule.side_ace,
    }
    adds = [f"{points} for {what}" for what, points in counts.items() if points]
    if rule.start:
        adds.append(f"{rule.start} more" if rule.start > 0 else f"less {-rule.start}")
    return f"Partner adds {', '.join(adds)}: that earns {margin(rule.gain)} points on passing."


def _exhibits(result: HandsFigures) -> Iterator[Exhibit]:
    legend = _LEGEND if result.holds is None else _LEGEND + _DISPUTED
    by_position = [chart.opening_cells(result, position) for position in (1, 2, 3, 4)]
    yield _grid("What to open as forehand", legend, by_position[0])
    if (later := _later_positions(by_position)).rows:
        yield later
    reading = (
        f"By what you hold in partner's suit, after an opening of at most {HIGHEST_RAISED} and a "
        "pass."
    )
    yield _grid("What to add to partner's opening", reading, chart.raise_cells(result))
    for position, (name, cells) in enumerate(zip(POSITIONS, by_position, strict=True), 1):
        title = f"{name.capitalize()}{', after passes' * (position > 1)}: what to open"
        reading = legend if position == 1 else "Read as the forehand's chart."
        yield Figure(f"openings_{name}", title, reading, partial(plots.openings, cells))


def _later_positions(by_position: list[chart.Cells]) -> Grid:
    """The hands that a later position surely opens otherwise than the forehand."""
    forehand, rows = by_position[0], []
    for holding, aces in product(chart.holdings_in(forehand), SIDE_ACES):
        first, *later = seats = [cells.get((holding, aces)) for cells in by_position]
        if first and any(row and chart.differ(row, first) for row in later):
            rows.append(
                [holding, str(aces), *(chart.best_call(row) if row else "" for row in seats)]
            )
    header = ["Trumps", "Side aces", *map(str.capitalize, POSITIONS)]
    return Grid(
        "Where position changes it",
        "After passes. For other hands, the same level may be the best at every position.",
        header,
        rows,
    )


def _grid(title: str, reading: str, cells: chart.Cells) -> Grid:
    rows = [
        [
            holding,
            *(
                chart.best_call(cells[holding, n]) if (holding, n) in cells else ""
                for n in SIDE_ACES
            ),
        ]
        for holding in chart.holdings_in(cells)
    ]
    return Grid(title, reading, ["Trumps", *_ACES], rows)
