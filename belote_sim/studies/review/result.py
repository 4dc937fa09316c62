"""What `review` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.advice.results import Cause, OddMove
from belote_sim.studies.shared.presentation.replayed import DealState
from belote_sim.studies.shared.presentation.teams import TeamInfo

FORCED, SOUND, BAD_LUCK, MISTAKE = "forced", "sound", "bad luck", "mistake"
UNSURE, NOT_JUDGED = "unsure", "not judged"


class Escape(Fields):
    """A card whose place made a mistake harmless: it loses mostly when that card is elsewhere."""

    card: str
    """One that the seat could not see."""
    seat: str
    """Who held it."""


class JudgedCard(Fields):
    """One card of a review. The figures that need open cards are None unless all four hands are
    known."""

    trick: int
    """From 1."""
    seat: str
    """Who played it."""
    card: str
    """What was played; ? if it is forgotten."""
    cost: int | None
    """The trick points that it lost, with open cards."""
    score_cost: int | None
    """The margin of score that it lost, with open cards."""
    best: str | None
    """The best card with open cards."""
    search: str
    """The card that the seat should have chosen, on what it knew."""
    expected_loss: Estimate
    """The margin of score that it lost against `search`, on what the seat knew. At a match score
    it is in the chance of winning."""
    verdict: str
    """forced, sound, bad luck, unsure or mistake; or not judged, if it is forgotten."""
    worlds: int | None = None
    """In how many ways the hidden cards were dealt for it."""
    reason: str | None = None
    """Why it loses to `search`, if it is a mistake or unsure and the deals show a clear cause."""
    cause: Cause | None = None
    """The same as data."""
    made_rate: Estimate | None = None
    """The chance, on what the seat knew, that the contract is made after it. A forced card has
    none with the method `open`."""
    search_made_rate: Estimate | None = None
    """The same after `search`."""
    escape: Escape | None = None
    """For a mistake that cost nothing: the hidden card that spared it, if one card did."""


class JudgedBid(Fields):
    """One bid of a review."""

    round: int
    """From 1."""
    seat: str
    """Who spoke."""
    hand: str
    """Its five cards; in Contrée, its eight."""
    bid: str
    """As a record spells it: pass, a suit's letter, NT, AT, or a call of Contrée."""
    best: str | None
    """The bid that does best with the partner and opponents that are named."""
    expected_loss: Estimate
    """The margin of score that it lost against `best`; at a match score, the chance of winning."""
    verdict: str
    """sound, unsure or mistake; forced, if it could only pass; or not judged, at a turn that
    almost never comes."""
    holds: bool | None
    """For a mistake: true unless it surely beats `best` at some level of play."""
    right_among: list[str]
    """The levels of play at which it surely beats `best`."""


class PlayedTrick(Fields):
    """One trick of a review."""

    leader: str
    """The seat that led."""
    cards: list[str]
    """From the lead, with ? for one that is forgotten."""
    winner: str | None
    """None for a trick that is not complete."""
    points: int | None
    """Those of its cards."""


class BestLine(Fields):
    """One way to play the whole deal perfectly with open cards."""

    tricks: list[PlayedTrick]
    """All eight."""
    result: DealState
    """Where it ends."""


class ReviewedDeal(Fields):
    """One deal of a review."""

    number: int
    """Its place in the file, from 1."""
    deal: int | None = None
    """The number that its record gives it, if any."""
    rules: str
    """Those that it was played under."""
    direction: str = "clockwise"
    """The way round in which its seats were read: clockwise or counterclockwise."""
    dealer: str
    """The seat that dealt."""
    taker: str | None
    """The seat that took; None if all passed."""
    trumps: str | None
    """The suit's letter, or NT or AT."""
    face_up: str | None
    """The card that was turned up, if it is known."""
    calls: list[str] | None = None
    """In Contrée: the whole auction, from the forehand."""
    hands: Named[str]
    """The cards that each seat is known to have been dealt."""
    result: DealState
    """Where the play ended."""
    cards: list[JudgedCard]
    """Those of the seats that are judged, in the order of play."""
    bids: list[JudgedBid]
    """With the method `real`, those of the seats whose cards at the time are known."""
    tricks: list[PlayedTrick]
    """The play."""
    best_line: BestLine | None = None
    """If all four hands are known."""
    fits_teams: bool = True
    """Whether the named teams would have bid and played as the others did. Where not, the others
    were read as players who only resemble them."""
    never_chosen: list[OddMove] | None = None
    """The bids and cards that those teams would never have chosen."""


class ReviewResult(Result):
    """Which bids and cards were mistakes."""

    worlds: int
    """In how many ways the hidden cards were dealt at an ordinary turn."""
    method: str = "open"
    """real or open."""
    score: str | None = None
    """The match score, ours first, if one was given."""
    partner: TeamInfo | None = None
    """How the partner of each judged seat bid and played; None with open cards."""
    opponents: TeamInfo | None = None
    """How its opponents did."""
    reviews: list[ReviewedDeal]
    """Each deal. The method `open` leaves out those in which no card was played."""

    cards: Frame
    """The cards of all the `reviews`."""
    bids: Frame
    """Their bids."""
