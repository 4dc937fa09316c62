"""What `suggest` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate


class Candidate(Fields):
    """How one legal card would do."""

    card: str
    """A legal card."""
    margin: Estimate
    """Your team's score less theirs."""
    loss: Estimate
    """The best card's margin less this one's, on the same deals."""
    made_rate: Estimate | None = None
    """The chance that the contract is made, whoever took."""


class SuggestResult(Result):
    """How each legal card would do."""

    worlds: int
    """In how many ways the hidden cards were dealt."""
    method: str = "open"
    """real or open."""
    seat: str
    """Your seat."""
    hand: str
    """The cards that you still hold."""
    trumps: str
    """The suit's letter."""
    trick: str
    """The cards on the table."""
    best: str
    """The card to play."""
    cards: list[Candidate]
    """The best first."""
    player: str | None = None
    """The strategy that was asked too, if any."""
    choice: str | None = None
    """Its card."""

    ranking: Frame
    """The `cards`."""
