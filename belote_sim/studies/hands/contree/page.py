"""What the result of `hands` says in Contrée."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from belote_sim.language import marked, say, say_counted
from belote_sim.render.page import Exhibit, Figure, Grid, Page
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import amount, surely_above
from belote_sim.stats.rows import Row
from belote_sim.studies.hands.chart import SIDE_ACES, Cells
from belote_sim.studies.hands.contree import chart, plots
from belote_sim.studies.hands.contree.job import HIGHEST_RAISED, OPENINGS, RAISES
from belote_sim.studies.hands.figures import HandsFigures, RaiseRule
from belote_sim.studies.shared.presentation import wording
from belote_sim.studies.shared.presentation.wording import POSITIONS

_LEGEND = marked(
    "x is any card of the suit but the jack and the nine. In brackets are the calls that "
    "may be as good; blank is too rare."
)
_CLOSE_CALLS = marked(
    "Where calls are too close to part, a chart has the one that this team makes most often. "
    "A pass may cost little even with a good hand, since the seat can still bid later."
)
_DISPUTED = marked("A star marks a hand that another level of play surely opens, or surely passes.")
_OPENINGS_AS_FOREHAND = marked("{position}: what to open")
_OPENINGS_AFTER_PASSES = marked("{position}, after passes: what to open")


def page(result: HandsFigures, rule: RaiseRule) -> Page:
    tried = say(
        "Each call is played on, with these teams in every seat, so its worth depends on how "
        "partner reads it. Openings from {lowest} to {highest} are tried, and raises "
        "of up to {most}.",
        lowest=OPENINGS[0],
        highest=OPENINGS[-1],
        most=RAISES[-1],
    )
    return Page(
        title=say("What should you open, and what does partner add?"),
        finding=" ".join(filter(None, (_what_opens(result), _what_partner_adds(rule)))),
        size=wording.deals_played(result.deals),
        teams=[(say("Team"), result.team), (say("Against"), result.against)],
        exhibits=list(_exhibits(result)),
        notes=[tried, say(_CLOSE_CALLS), say(wording.LUCK_OF_THE_SAMPLE)],
    )


def _what_opens(result: HandsFigures) -> str:
    """The shortest holding of each family on which the forehand surely gains with no side ace."""
    cells, named = chart.opening_cells(result, position=1), []
    for family in chart.FAMILIES:
        rows = [(each, cells[each, 0]) for each in reversed(family) if (each, 0) in cells]
        sure = [
            say("{level} with {holding}", level=row["opening"], holding=wording.holding(each))
            for each, row in rows
            if _surely_opens(row)
        ]
        named += sure[:1]
    if not named:
        return say("These deals show no sure opening without a side ace.")
    return say(
        "First to speak and with no side ace, open {openings}.", openings=wording.listed(named)
    )


def _surely_opens(row: Row) -> bool:
    level, tests = row.whole("opening"), len(OPENINGS) * sum(map(len, chart.FAMILIES))
    return bool(level) and surely_above(among(row.estimate(f"gain_{level}"), tests), 0)


def _what_partner_adds(rule: RaiseRule) -> str:
    if not surely_above(rule.gain, 0):
        return ""
    counts = {
        marked("{points} for the jack"): rule.jack,
        marked("{points} for the nine"): rule.nine,
        marked("{points} for each other trump"): rule.other_trump,
        marked("{points} for each side ace"): rule.side_ace,
    }
    adds = [say(what, points=points) for what, points in counts.items() if points]
    if rule.start:
        start = marked("{points} more") if rule.start > 0 else marked("and then takes off {points}")
        adds.append(say(start, points=abs(rule.start)))
    return say(
        "Partner adds {additions}. That is worth {gain} points more than always passing.",
        additions=", ".join(adds),
        gain=amount(rule.gain),
    )


def _exhibits(result: HandsFigures) -> Iterator[Exhibit]:
    legend = say(_LEGEND) if result.holds is None else f"{say(_LEGEND)} {say(_DISPUTED)}"
    by_position = [chart.opening_cells(result, position) for position in (1, 2, 3, 4)]
    yield _grid(say("What to open as forehand"), legend, by_position[0])
    if (later := _later_positions(by_position)).rows:
        yield later
    reading = say(
        "By what you hold in partner's suit, after an opening of at most {level} and a pass.",
        level=HIGHEST_RAISED,
    )
    yield _grid(say("What to add to partner's opening"), reading, chart.raise_cells(result))
    for position, (name, cells) in enumerate(zip(POSITIONS, by_position, strict=True), 1):
        heading = _OPENINGS_AS_FOREHAND if position == 1 else _OPENINGS_AFTER_PASSES
        title = say(heading, position=say(name).capitalize())
        reading = legend if position == 1 else say("Read as the forehand's chart.")
        yield Figure(f"openings_{name}", title, reading, partial(plots.openings, cells))


def _later_positions(by_position: list[Cells]) -> Grid:
    """The hands that a later position surely opens otherwise than the forehand."""
    forehand, rows = by_position[0], []
    for holding, aces in product(chart.holdings_in(forehand), SIDE_ACES):
        first, *later = seats = [cells.get((holding, aces)) for cells in by_position]
        if first and any(row and chart.differ(row, first) for row in later):
            calls = map(_best_call, seats)
            rows.append([wording.holding(holding), str(aces), *calls])
    header = [say("Trumps"), say("Side aces"), *(say(name).capitalize() for name in POSITIONS)]
    return Grid(
        say("Where position changes it"),
        say("After passes. For other hands, the same level may be the best at every position."),
        header,
        rows,
    )


def _best_call(row: Row | None) -> str:
    return chart.best_call(row) if row else ""


def _grid(title: str, reading: str, cells: Cells) -> Grid:
    rows = [
        [wording.holding(holding), *(_best_call(cells.get((holding, n))) for n in SIDE_ACES)]
        for holding in chart.holdings_in(cells)
    ]
    aces = [say_counted("{count} side ace", "{count} side aces", n) for n in SIDE_ACES]
    return Grid(title, reading, [say("Trumps"), *aces], rows)
