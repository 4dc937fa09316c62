"""What `suggest` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate


class Candidate(Fields):
    card: str
    """A legal card."""
    margin: Estimate
    """Your team's score less theirs, if all then play with open cards."""
    loss: Estimate
    """The best card's margin less this one's, on the same deals."""


class SuggestResult(Result):
    """How each legal card would do."""

    worlds: int
    """In how many ways the hidden cards were dealt."""
    seat: str
    """Yours."""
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

    ranking: Frame
    """The `cards`."""
