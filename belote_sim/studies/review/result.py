"""What `review` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.replayed import DealState


class JudgedCard(Fields):
    trick: int
    """From 1."""
    seat: str
    """Who played it."""
    card: str
    """What was played."""
    cost: int
    """The trick points that it lost, with open cards."""
    score_cost: int
    """The margin of score that it lost, with open cards."""
    best: str
    """The best card with open cards."""
    search: str
    """The best card on what the seat knew."""
    expected_loss: Estimate
    """The margin of score that it lost against `search`, on what the seat knew."""
    verdict: str
    """forced, sound, bad luck or mistake."""


class ReviewedDeal(Fields):
    number: int
    """Its place in the file, from 1."""
    rules: str
    """Those that it was played under."""
    direction: str = "clockwise"
    """The way round in which its seats were read: clockwise or counterclockwise."""
    dealer: str
    """The seat that dealt."""
    taker: str
    """The seat that took."""
    trumps: str
    """The suit's letter."""
    face_up: str | None
    """The card that was turned up, if it is known."""
    hands: Named[str]
    """The eight cards of each seat."""
    result: DealState
    """Where the play ended."""
    cards: list[JudgedCard]
    """In the order of play."""


class ReviewResult(Result):
    """Which cards cost points."""

    worlds: int
    """In how many ways the hidden cards were dealt at each turn."""
    reviews: list[ReviewedDeal]
    """Each deal in which a card was played."""

    cards: Frame
    """The cards of all the `reviews`."""
