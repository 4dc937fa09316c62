"""What `suggest` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.advice.results import Cause, OddMove
from belote_sim.studies.shared.presentation.teams import TeamInfo


class Candidate(Fields):
    """How one legal card would do."""

    card: str
    """A legal card."""
    margin: Estimate
    """Your team's score less theirs."""
    loss: Estimate
    """How much worse it is than the best card, on the same deals. It is in points, or at a match
    score in the chance of winning."""
    made_rate: Estimate | None = None
    """The chance that the contract is made, whoever took."""
    capot_rate: Estimate | None = None
    """The chance that either side takes every trick."""
    our_capot_rate: Estimate | None = None
    """The chance that yours does."""
    their_capot_rate: Estimate | None = None
    """The chance that the opponents do."""
    match_win: Estimate | None = None
    """At a match score: your chance in the match."""
    same_as: list[str] | None = None
    """The other legal cards that are equal to it. They have the same figures."""
    sure: bool = False
    """Whether no card beat it with open cards in any likely world. It then has no loss."""
    reason: str | None = None
    """Why it is better or worse than another, if the simulated deals show a clear cause."""
    cause: Cause | None = None
    """The same as data."""


class CardLevel(Fields):
    """The same question, with one team in the three other seats."""

    name: str
    """The level in words, such as "club players"."""
    team: str
    """The team, spelled as a command takes it."""
    worlds: int
    """In how many ways the hidden cards were dealt."""
    best: str
    """The card that did best."""
    too_close: bool
    """Whether its lead over the next card that has a loss could be due to luck."""
    lead: Estimate
    """How much better this level's best card is than the advised one. If they are the same, it is
    compared with the next best."""
    disputes: bool
    """Whether it is sure that another card is better, allowing for all that are compared."""
    options: list[Candidate]
    """The legal cards, the best first."""


class CardOnTable(Fields):
    """One card of the trick."""

    seat: str
    """Who played it."""
    card: str
    """What was played."""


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
    """The suit's letter, or NT or AT."""
    trick: str
    """The cards on the table."""
    trick_in_order: list[CardOnTable] | None = None
    """The same from the lead, with their seats."""
    winning: str | None = None
    """The seat that is winning the trick; None on lead."""
    score: str | None = None
    """The match score, ours first, if one was given."""
    partner: TeamInfo | None = None
    """How your partner bid and played; None with open cards."""
    opponents: TeamInfo | None = None
    """How the opponents did."""
    fits_teams: bool = True
    """Whether they would have bid and played as the others did. If not, the others were read as
    players who only resemble them."""
    never_chosen: list[OddMove] | None = None
    """The bids and cards that they would never have chosen."""
    best: str
    """The card to play."""
    cards: list[Candidate]
    """The best first."""
    player: str | None = None
    """The strategy that was asked too, if any."""
    choice: str | None = None
    """Its card."""
    levels: list[CardLevel] | None = None
    """Each level of play. None with `no_levels`, and with open cards."""
    holds: bool | None = None
    """Whether no level is sure that another card is better. None with `levels`."""

    ranking: Frame
    """The `cards`."""


def distinct(candidates: list[Candidate]) -> list[Candidate]:
    """Of equal cards, only the first."""
    firsts: dict[frozenset[str], Candidate] = {}
    for each in candidates:
        firsts.setdefault(frozenset(with_equals(each).split()), each)
    return list(firsts.values())


def with_equals(candidate: Candidate) -> str:
    return " ".join([candidate.card, *(candidate.same_as or [])])
