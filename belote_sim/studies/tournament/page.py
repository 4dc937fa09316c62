"""What the result of `tournament` says."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from belote_sim.commands.result import names_of, renamed
from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent, surely_above, surely_below
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.wording import (
    MATCH_METHODS,
    capitalised,
    match_goal,
    notes_on_the_cut,
)
from belote_sim.studies.tournament import plots
from belote_sim.studies.tournament.distributions import distribution_exhibits
from belote_sim.studies.tournament.gauntlet import gauntlet_page
from belote_sim.studies.tournament.result import Meeting, TournamentResult, allowance, sure_margin

_WIDEST_IN_TERMINAL = 6
_TOO_WIDE = "The cross-table is too wide for a terminal: see --out or --json."
_MOST_UPSETS = 5

Meetings = dict[tuple[str, str], Meeting]


def page(result: TournamentResult) -> Page:
    result = renamed(result, ("team", "opponent", "challenger"))
    if result.challenger is not None:
        return gauntlet_page(result)
    ranked = [(str(rank), rated) for rank, rated in enumerate(result.ratings, 1)]
    names = [rated.team for _, rated in ranked]
    met = {(pair.team, pair.opponent): pair for pair in result.pairs}
    unit = (
        f"Elo is per match {match_goal(result.rule_options)}: a team 100 ahead wins 64 % of "
        "matches. Ratings average 0."
    )
    standings = [[rank, rated.team, margin(rated.elo)] for rank, rated in ranked]
    header = ["", *(rank for rank, _ in ranked)]
    methods = sorted({MATCH_METHODS[pair.match_win_method] for pair in met.values()})
    finding = _finding(result, names, met)
    return Page(
        title=f"A tournament of {len(names)} teams",
        finding=capitalised(finding) if names_of(result) else finding,
        size=counted(result.deals, "deal"),
        teams=ranked,
        exhibits=[
            Figure(
                "ratings",
                "How do the teams rank?",
                f"{unit} Bars are 95 % intervals.",
                partial(plots.ratings, result),
            ),
            Grid("Ratings", unit, ["", "Team", "Elo"], standings, labels=2, best=[0]),
            Figure(
                "cross_table",
                "Who beats whom, and by how much?",
                "The row's margin over the column. A figure in brackets is not decided.",
                partial(plots.cross_table, result),
            ),
            Grid(
                "Cross-table",
                "The row's margin over the column, in points a deal. Teams go by their rank.",
                header,
                _crossed(names, met, lambda pair: margin(pair.margin)),
                in_terminal=len(names) <= _WIDEST_IN_TERMINAL,
            ),
            Grid(
                "Chances in a match",
                f"The row's chance against the column, {' or '.join(methods)}.",
                header,
                _crossed(names, met, lambda pair: percent(pair.match_win)),
                in_terminal=False,
            ),
            *distribution_exhibits(result),
            *contract_exhibits(result),
        ],
        notes=[*_notes(result, names, met), *notes_on_the_cut(result.rule_options)],
        notes_in_terminal=[_TOO_WIDE] if len(names) > _WIDEST_IN_TERMINAL else [],
    )


def _crossed(names: list[str], met: Meetings, show: Callable[[Meeting], str]) -> list[list[str]]:
    return [
        [str(rank), *(show(met[team, other]) if other != team else "" for other in names)]
        for rank, team in enumerate(names, 1)
    ]


def _finding(result: TournamentResult, names: list[str], met: Meetings) -> str:
    first, second = names[:2]
    lead, sure = met[first, second].margin, sure_margin(result, met[first, second])
    if lead.low is None:
        return f"Too few deals to rank the teams: {result.deals}. Play some thousands."
    meeting = ", but is not shown to beat"
    if surely_above(sure, 0):
        meeting = ", and beats"
    elif surely_below(sure, 0):
        meeting = " over all its games, but loses to"
    return (
        f"{first} ranks first of {len(names)}{meeting} the next, {second}: "
        f"its margin is {margin(lead)} points a deal."
    )


def _notes(result: TournamentResult, names: list[str], met: Meetings) -> Iterator[str]:
    yield allowance(result)
    upsets = [
        f"{lower} beats {higher}"
        for higher, lower in combinations(names, 2)
        if surely_above(sure_margin(result, met[lower, higher]), 0)
    ]
    if len(upsets) > _MOST_UPSETS:
        upsets[_MOST_UPSETS:] = ["and more"]
    if upsets:
        yield f"One rating cannot tell the whole story here: head to head, {', '.join(upsets)}."
