"""What `tournament` answers."""

from belote_sim.commands.result import Frame, is_extended
from belote_sim.fields import Fields
from belote_sim.render.text import counted
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.presentation.teams import TeamInfo


class Rated(TeamInfo):
    """A team of a tournament, with its rating."""

    elo: Estimate
    """The ratings average 0."""
    score: Estimate | None = None
    """Its mean score on a deal, over all its meetings."""


class Meeting(Fields):
    """How one team of a tournament did against another."""

    team: str
    """As it was entered."""
    opponent: str
    """As it was entered."""
    margin: Estimate
    """The team's score less the opponent's, a deal."""
    match_win: Estimate
    """The team's chance in a match."""
    match_win_method: str
    """computed, played, or none if the deals cannot tell."""


class TournamentResult(ResultWithContracts):
    """How several teams rank."""

    deals: int
    """How many each pair played, both ways."""
    elo_unit: str
    """What the ratings predict: a match."""
    target: int
    """The points that win that match, unless the rules give it a `length`."""
    ratings: list[Rated]
    """The best first."""
    pairs: list[Meeting]
    """Every pair that met, from each side."""
    challenger: str | None = None
    """In a gauntlet, the team that met all the others."""

    standings: Frame
    """The `ratings`."""
    cross_table: Frame
    """The `pairs`."""
    scores: Frame = Frame()
    """Each team's distribution of points: the number and `share` of its `plays` at each `score`."""


def sure_margin(result: TournamentResult, met: Meeting) -> Estimate:
    """With the interval that decides a meeting, which allows for all the others."""
    return among(met.margin, len(result.pairs) // 2, result.deals if is_extended(result) else None)


def allowance(result: TournamentResult) -> str:
    pairs = counted(len(result.pairs) // 2, "pair")
    return f"A win is claimed only if it is sure, allowing for the luck of {pairs}."
