"""What `match` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.teams import TeamInfo


class MatchFigures(Fields):
    win_rate: Estimate
    """The share of the matches that it won."""
    win_rate_dealing_first: Estimate
    """The same, of the matches in which it dealt first."""
    final_score: Estimate
    """Its mean score when a match ended."""


class MatchSide(TeamInfo, MatchFigures):
    """A team, and how it did."""


class MatchResult(Result):
    """Who won whole matches."""

    matches: int
    """How many were played."""
    deals: int
    """How many deals they took in all."""
    a: MatchSide
    """The team that sat N-S."""
    b: MatchSide
    """The team that sat E-W."""
    deals_per_match: Estimate
    """Passed deals included."""
    passed_per_match: Estimate
    """The deals of a match that nobody took."""
    series_to_show: Estimate
    """How many matches a series needs for the better team to win it 19 times in 20."""
    first_dealer_win_rate: Estimate
    """The share of the matches won by the team that dealt first."""

    teams: Frame
    """The figures of `a` and `b`."""
    lengths: Frame
    """How many matches had each number of deals."""
    final_scores: Frame
    """How often each team ended on each score."""
