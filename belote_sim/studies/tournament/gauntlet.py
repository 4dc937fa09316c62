"""What the result of `tournament --gauntlet` says: how one team did against each of a field."""

from functools import partial

from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import margin, percent, surely_above, surely_below
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.wording import match_goal, notes_on_the_cut
from belote_sim.studies.tournament import plots
from belote_sim.studies.tournament.distributions import distribution_exhibits
from belote_sim.studies.tournament.result import Meeting, TournamentResult, allowance, sure_margin


def gauntlet_page(result: TournamentResult) -> Page:
    meetings = [pair for pair in result.pairs if pair.team == result.challenger]
    rows = [
        [met.opponent, _verdict(result, met), margin(met.margin), percent(met.match_win)]
        for met in meetings
    ]
    return Page(
        title=f"{result.challenger} against a field of {len(meetings)}",
        finding=_finding(result, meetings),
        size=counted(result.deals, "deal"),
        teams=[(str(rank), rated) for rank, rated in enumerate(result.ratings, 1)],
        exhibits=[
            Figure(
                "gauntlet",
                "How does the first team do against each opponent?",
                "Right of the line, it is the better of the two. Bars are 95 % intervals.",
                partial(plots.gauntlet, result),
            ),
            Grid(
                "Against each opponent",
                "The first team's margin in points a deal, and its chance in a match "
                f"{match_goal(result.rule_options)}.",
                ["Opponent", "Outcome", "Margin", "Matches won"],
                rows,
                labels=2,
            ),
            *distribution_exhibits(result),
            *contract_exhibits(result),
        ],
        notes=[allowance(result), *notes_on_the_cut(result.rule_options)],
    )


def _verdict(result: TournamentResult, met: Meeting) -> str:
    lead = sure_margin(result, met)
    if surely_above(lead, 0):
        return "wins"
    return "loses" if surely_below(lead, 0) else "not decided"


def _finding(result: TournamentResult, meetings: list[Meeting]) -> str:
    hardest = min(meetings, key=lambda met: met.margin.value or 0)
    if hardest.margin.low is None:
        return f"Too few deals to tell: {result.deals}. Play some thousands."
    verdicts = [_verdict(result, met) for met in meetings]
    record = f"beats {verdicts.count('wins')} of {counted(len(meetings), 'opponent')}"
    if "loses" in verdicts:
        record += f", and loses to {verdicts.count('loses')}"
    if set(verdicts) == {"not decided"}:
        return f"{hardest.team} {record}: no meeting is decided."
    return (
        f"{hardest.team} {record}. It does worst against {hardest.opponent}, "
        f"with a margin of {margin(hardest.margin)} points a deal."
    )
