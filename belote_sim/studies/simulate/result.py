"""What `simulate` answers."""

from belote_sim.commands.result import Frame
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.duels.contracts import ResultWithContracts
from belote_sim.studies.shared.presentation.teams import TeamInfo


class SideFigures(Fields):
    """Of the deals dealt, unless they say otherwise."""

    score: Estimate
    """Its mean score."""
    win_rate: Estimate
    """How often it scored more than the other team."""
    take_rate: Estimate
    """How often it took."""
    made_rate: Estimate
    """The share of its takes that it made."""
    failed_rate: Estimate
    """The share of its takes that failed."""
    held_rate: Estimate | None = None
    """In the face-up game: the share of its takes that were tied, with points held."""
    capot_rate: Estimate
    """How often it won every trick."""
    declaration_rate: Estimate
    """How often its declarations scored."""
    declared: Estimate
    """The mean points of its declarations."""
    belote_rate: Estimate
    """How often it had the belote."""


class Side(TeamInfo, SideFigures):
    """A team, and how it did."""


class Group(Fields):
    """The deals that agree in the columns of `by`. It also has a key for each of those."""

    deals: int
    """How many there were."""
    margin: Estimate
    """A's score less B's, a deal."""
    made_rate: Estimate
    """The share of the contracts that were made, whoever took."""
    takes: int
    """How many of the deals were taken."""
    taker_margin: Estimate
    """The taking team's score less the other's, a take."""


class SimulateResult(ResultWithContracts):
    """What happened when two teams met."""

    deals: int
    """How many were dealt."""
    margin: Estimate
    """A's score less B's, a deal."""
    passed_rate: Estimate
    """The share of the deals that nobody took."""
    failed_rate: Estimate
    """The share of the contracts that failed."""
    capot_rate: Estimate
    """The share of the deals with a capot."""
    belote_rate: Estimate
    """The share of the deals with a belote."""
    tied_rate: Estimate
    """The share of the deals that were played to equal scores."""
    forehand_margin: Estimate
    """The margin of the forehand's team over the dealer's."""
    held_points: Estimate | None = None
    """In the face-up game: the mean points that ties held."""
    doubled_rate: Estimate | None = None
    """In Contrée: the share of the contracts that were doubled."""
    a: Side
    """The team that sat N-S."""
    b: Side
    """The team that sat E-W."""
    by: list[str] = []  # noqa: RUF012
    """The columns that the deals were grouped by."""
    groups: list[Group] = []  # noqa: RUF012
    """The figures for each set of their values that occurred."""

    teams: Frame
    """The figures of `a` and `b`."""
    turns: Frame = Frame()
    """In the face-up game: the takes at each turn to speak."""
    face_up: Frame = Frame()
    """In the face-up game: the takes by the rank of the face-up card."""
    trumps_held: Frame = Frame()
    """In the face-up game: the takes by the trumps in the taker's eight cards."""
    scores: Frame
    """How often each team had each score."""
    margins: Frame
    """How often A had each margin."""
    trick_points: Frame
    """How often each team's taker won each number of trick points."""
    convergence: Frame
    """The margin as deals were added."""
    by_group: Frame | None = None
    """The same as `groups`, if there are any."""
