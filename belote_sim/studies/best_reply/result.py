"""What `best-reply` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.presentation.teams import TeamInfo


class BestReplyResult(Result):
    """The bidder that was learned, and how it did on fresh deals."""

    deals: int
    """How many fresh deals it played, both ways."""
    steps: int
    """How many times it was fitted."""
    equilibrium: bool
    """Whether each step replied to the learner itself."""
    team: TeamInfo
    """The learned bidder, with its player."""
    against: TeamInfo
    """The team that it replies to."""
    margin: Estimate
    """Its score less that team's, a deal."""
    take_rate: Estimate
    """The share of the deals that it took."""
    made_rate: Estimate
    """The share of its takes that it made."""
    passed_rate: Estimate
    """The share of the deals that nobody took."""
    score: Estimate
    """Its mean score on a deal."""
    index_card: Named[int] | None
    """Its values and thresholds, if it has the form of a card."""
    source: str
    """The text of its plug-in."""

    reply: Frame
    """Its margin and rates."""
