"""What `tune` answers."""

from belote_sim.commands.result import Frame
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.duels.varying import Params
from belote_sim.studies.shared.presentation.teams import TeamInfo


class Tuned(Fields):
    team: str
    """The team, spelled as a command takes it."""
    params: Params
    """The value of each key that was varied."""
    margin: Estimate
    """Its score less the opponent's, a deal, on fresh deals."""


class TuningRound(Fields):
    deals: int
    """How many had been spent by its end."""
    params: Params
    """The centre of the search in that round."""
    margin: Estimate
    """The margin of the centre, on that round's deals."""


class TuneResult(ResultWithContracts):
    """Which values of many parameters are best together."""

    deals: int
    """How many were spent in all, each counted once for every candidate that played it."""
    team: TeamInfo
    """The team before it was tuned."""
    against: TeamInfo
    """Its opponent."""
    ranges: Named[list[bool | int | float]]
    """The lowest and the highest value of each key that was varied."""
    start: Tuned
    """The team before it was tuned, on the same fresh deals as `best`."""
    best: Tuned
    """The answer of the search."""
    gain: Estimate
    """The margin of `best` less that of `start`, deal by deal."""
    at_edge: list[str]
    """The keys whose best number is within a hundredth of its range from an end."""
    rounds: list[TuningRound]
    """How the search went."""

    progress: Frame
    """The `rounds`."""
