"""What the result of `match` says."""

from functools import partial

from belote_sim.commands.result import names_of
from belote_sim.render.page import Figure, Grid, Page
from belote_sim.render.text import counted
from belote_sim.stats.estimate import amount, bounded, percent
from belote_sim.studies.match import plots
from belote_sim.studies.match.repeats import changes, table_of_repeats
from belote_sim.studies.match.result import MatchResult
from belote_sim.studies.shared.presentation.contracts import contract_exhibits
from belote_sim.studies.shared.presentation.teams import introduced
from belote_sim.studies.shared.presentation.wording import INTERVALS, capitalised, match_goal


def page(result: MatchResult) -> Page:
    a, b = result.a, result.b
    teams = [
        ["Matches won", percent(a.win_rate), percent(b.win_rate)],
        ["Won, when it dealt first", *(percent(team.win_rate_dealing_first) for team in (a, b))],
        ["Mean final score", amount(a.final_score), amount(b.final_score)],
    ]
    course = [
        ["Deals a match", amount(result.deals_per_match)],
        ["Of which passed", amount(result.passed_per_match)],
        ["Won by the first dealer's team", percent(result.first_dealer_win_rate)],
    ]
    dealing = "Dealing first is a handicap if the first dealer's team wins under 50 %."
    return Page(
        title=f"Matches: {a.team} against {b.team}",
        finding=_finding(result),
        size=counted(result.matches, "match"),
        teams=introduced(result, a, b),
        exhibits=[
            *([table_of_repeats(result, result.by_rules)] if result.by_rules else []),
            Grid("The two teams", INTERVALS, ["", "A (N-S)", "B (E-W)"], teams),
            Grid("A match", dealing, ["", ""], course),
            Figure(
                "lengths",
                "How long does a match last?",
                "The share of the matches of each length, passed deals included.",
                partial(plots.lengths, result),
            ),
            Figure(
                "final_scores",
                "Where do the teams finish?",
                "The share of the matches that each team ended with at least this score.",
                partial(plots.final_scores, result),
            ),
            *contract_exhibits(result),
        ],
    )


def _finding(result: MatchResult) -> str:
    names, goal = names_of(result), match_goal(result.rule_options)
    if result.by_rules and len(result.by_rules) > 1:
        usual, *others = result.by_rules
        team = names[0] if names else "A"
        return " ".join(changes(result, usual, other, team) for other in others)
    won = percent(result.a.win_rate)
    finding = (
        f"A won {won} of {counted(result.matches, 'match')} {goal}, "
        f"of {amount(result.deals_per_match)} deals each."
    )
    if names:
        finding = capitalised(f"{names[0]} wins {won} of matches {goal} against {names[1]}.")
    if series := bounded(result.series_to_show):
        likely, low, high = series
        length = counted(round(likely), "match")
        if low < high:
            length += f" ({low:,.0f} to {high:,.0f})"
        finding += f" The better team needs {length} to come out ahead 19 times in 20."
    return finding
