"""What `sweep` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels import DuelRates
from belote_sim.studies.shared.teams import ParamValue, TeamInfo

Params = Named[ParamValue]


class Point(DuelRates):
    params: Params
    """The value of each key that was varied."""
    margin: Estimate
    """The team's score less its opponent's, a deal."""
    match_win: Estimate
    """The team's chance in a match."""
    match_win_method: str
    """computed, played, or none if the deals cannot tell."""


class SweepResult(Result):
    """Which value of a parameter is best."""

    deals: int
    """How many each point played, both ways."""
    team: TeamInfo
    """The team before anything was varied."""
    against: TeamInfo
    """Its opponent."""
    vary: list[str]
    """The keys that were varied."""
    varies_only_rules: bool
    """If so, no point is better than another."""
    points: list[Point]
    """Every combination of the values."""
    best: Point
    """The point with the largest margin, measured again on fresh deals."""
    contenders: list[Params]
    """The points that could still be best."""
    at_edge: list[str]
    """The keys whose best value is at an end of their range."""

    curve: Frame
    """The `points`."""
