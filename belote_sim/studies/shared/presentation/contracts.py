"""What a report says of the contracts' kinds, levels and doubles, whichever study counted them."""

from functools import partial

from belote_sim.commands.result import Result, table_rows
from belote_sim.notation.calls import write_level
from belote_sim.render.page import Exhibit, Figure, Grid
from belote_sim.stats.estimate import margin, percent
from belote_sim.stats.rows import Row
from belote_sim.studies.shared.presentation import contract_plots as plots
from belote_sim.studies.shared.presentation.wording import INTERVALS

_MOST_IN_TERMINAL = 3  # teams, in a table with a row for each at each level
_EARNS = "Earns is the team's score less the other's, a contract."
_GAINS = "Gains is the team's margin less what the same tricks would have given it undoubled."


def contract_exhibits(result: Result, whose: str = "") -> list[Exhibit]:
    """`whose` is a sentence on who the teams are, if that is needed."""
    return [*_by_kind(result, whose), *_by_level(result, whose)]


def _by_kind(result: Result, whose: str) -> list[Exhibit]:
    if not (rows := table_rows(result, "kinds")):
        return []
    names = {"bid_rate": "Bid", "made_rate": "Made", "doubled_rate": "Doubled"}
    rates = tuple(name for name in (*names, "capot_rate") if name in rows[0])
    return [
        Grid(
            "Suits, no trump and all trump",
            "Bid is the share of a team's deals that ended in its contract of that kind, and the "
            f"other rates are shares of those contracts. {_EARNS} {whose}".strip(),
            ["Kind", "Team", *(names.get(name, "Capot") for name in rates), "Earns"],
            [
                [row.text("kind"), row.text("team"), *_cells(row, rates, "taker_margin")]
                for row in rows
                if row["contracts"]
            ],
            labels=2,
        )
    ]


def _by_level(result: Result, whose: str) -> list[Exhibit]:
    if not (teams := table_rows(result, "contracts")):
        return []
    levels = table_rows(result, "levels")
    drawn = f"Bars are 95 % intervals. A point needs {plots.FEWEST} cases to be drawn."
    if len(teams) > plots.MOST_TEAMS:
        drawn += f" These are the first {plots.MOST_TEAMS} teams."
    deals = sorted({row.whole("deals") for row in teams})
    size = " to ".join(f"{count:,}" for count in dict.fromkeys((deals[0], deals[-1])))
    return [
        Grid(
            "Contracts",
            f"Bid is the share of a team's {size} deals that ended in its contract. "
            f"{_EARNS} {whose}".strip(),
            ["Team", *_OF_CONTRACTS],
            [[row.text("team"), *_of_contracts(row)] for row in teams],
        ),
        Grid(
            "Contracts by level",
            f"Made and doubled are shares of those contracts. {INTERVALS}",
            ["Level", "Team", *_OF_CONTRACTS],
            [[*_labels(row), *_of_contracts(row)] for row in levels if row["contracts"]],
            labels=2,
            in_terminal=len(teams) <= _MOST_IN_TERMINAL,
        ),
        Figure(
            "levels",
            "How high do the contracts go?",
            "The share of a team's deals that ended in its contract at each level.",
            partial(plots.bid, result),
        ),
        Figure(
            "levels_made",
            "How often is each level made, and doubled?",
            f"Shares of the team's contracts at that level. {drawn}",
            partial(plots.made_and_doubled, result),
        ),
        Figure(
            "levels_earned",
            "What does a contract earn at each level?",
            "The taker's score less the defence's. Higher bids come with better hands, so this "
            f"is not what bidding higher would earn. {drawn}",
            partial(plots.earned, result),
        ),
        Figure(
            "level_points",
            "How many points does the taker win, against the level bid?",
            "The median, the middle half and the middle nine tenths of the trick points. A capot "
            "is drawn at 162. Belote and declarations, which help to reach a bid, are left out.",
            partial(plots.points, result),
        ),
        *_doubling(result, teams, levels, drawn),
    ]


def _doubling(result: Result, teams: list[Row], levels: list[Row], drawn: str) -> list[Exhibit]:
    title = "What doubling earns"
    reading = f"Doubles is the share of the opponents' contracts that the team doubled. {_GAINS}"
    summary = [[row.text("team"), *_of_doubles(row)] for row in teams]
    by_level = [[*_labels(row), *_of_doubles(row)] for row in levels if row["doubles"]]
    exhibits: list[Exhibit] = [Grid(title, reading, ["Team", *_OF_DOUBLES], summary)]
    if by_level:
        header = ["Level", "Team", *_OF_DOUBLES]
        exhibits += [
            Grid(f"{title}, by level", INTERVALS, header, by_level, labels=2, in_terminal=False),
            Figure(
                "doubling",
                "What does a double gain at each level?",
                f"Against what the same tricks would have scored undoubled. {drawn}",
                partial(plots.doubling, result),
            ),
        ]
    return exhibits


def _labels(row: Row) -> list[str]:
    return [write_level(row.whole("level")), row.text("team")]


_OF_CONTRACTS = ("Bid", "Made", "Doubled", "Earns")
_OF_DOUBLES = ("Doubles", "Defeated", "Redoubled", "Gains")


def _of_contracts(row: Row) -> list[str]:
    return _cells(row, ("bid_rate", "made_rate", "doubled_rate"), "taker_margin")


def _of_doubles(row: Row) -> list[str]:
    return _cells(row, ("double_rate", "defeated_rate", "redoubled_rate"), "double_gain")


def _cells(row: Row, rates: tuple[str, ...], points: str) -> list[str]:
    return [*(percent(row.estimate(name)) for name in rates), margin(row.estimate(points))]
