"""What `explain` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.presentation.teams import TeamInfo


class SituationLoss(Fields):
    """What the team's decisions in one situation cost."""

    situation: Named[str | int]
    """`phase` is auction or play. `move` is passing, bidding or doubling; or leading, following,
    ruffing or discarding. `winning` is nobody, partner or opponents, of the trick or the standing
    bid. A call has a `round`, where 2 stands for any later, and a `position`. A card has a `trick`,
    and a `side`: taking or defending."""
    decisions: int
    """How many it made there, without the cards that were forced."""
    differing: int
    """At how many of them the yardstick would have chosen otherwise."""
    loss: Estimate
    """In points a deal. Below zero, the team does better than the yardstick."""


class Mistake(Fields):
    """A typical position of a situation."""

    situation: Named[str | int]
    """As in `situations`."""
    deal: int
    """Its number."""
    record: Named[object]
    """The deal up to that decision."""
    seat: str
    """Whose decision it was."""
    chose: str
    """The team's card or call."""
    better: str
    """The yardstick's."""
    loss: Estimate
    """The points between the two, over the ways that the hidden cards may have lain."""
    test: str
    """A line of Python that fails until the team's strategy chooses as the yardstick does."""


class ExplainResult(Result):
    """Where a team loses to a yardstick."""

    deals: int
    """How many were played, each twice."""
    team: TeamInfo
    """The team whose loss is given."""
    against: TeamInfo
    """The yardstick."""
    loss: Estimate
    """The yardstick's margin over the team, in points a deal."""
    bidding_loss: Estimate
    """The part of it that the team's calls cost."""
    play_loss: Estimate
    """The part that its cards cost."""
    situations: list[SituationLoss]
    """Each in which the two differed, the worst first. Their losses add up to `loss`."""
    moves: list[SituationLoss]
    """The same, with all tricks and all turns taken together."""
    examples: list[Mistake]
    """One for each of the worst situations, where one was clearly a mistake."""

    losses: Frame
    """The `situations`."""
