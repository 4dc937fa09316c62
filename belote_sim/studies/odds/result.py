"""What `odds` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, Named
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.advice.results import OddMove
from belote_sim.studies.shared.presentation.teams import TeamInfo


class TrumpSplit(Fields):
    """One way in which the unseen trumps, or the unseen cards of another suit, can lie."""

    split: Named[int]
    """How many of them each other seat holds."""
    chance: Estimate
    """The chance that they lie this way."""


class OddsResult(Result):
    """Where the unseen cards are. A chance that is known exactly has an interval of no width."""

    infer: str
    """none, bids or all."""
    exact: bool
    """Whether every deal that fits was counted."""
    worlds: int
    """How many ways to deal the hidden cards were counted or drawn."""
    seat: str
    """Your seat."""
    hand: str
    """The cards that you still hold."""
    trumps: str
    """The suit's letter, or NT or AT."""
    score: str | None = None
    """The match score, ours first, if one was given."""
    partner: TeamInfo | None = None
    """How your partner is taken to bid and play; None if nothing is inferred."""
    opponents: TeamInfo | None = None
    """How the opponents are."""
    fits_teams: bool = True
    """Whether they would have bid and played as the others did. If not, the others were read as
    players who only resemble them."""
    never_chosen: list[OddMove] | None = None
    """The bids and cards that they would never have chosen."""
    holds: Named[Named[Estimate]]
    """By unseen card and other seat: the chance that the seat holds it."""
    trump_splits: list[TrumpSplit]
    """Each way in which the unseen trumps can lie, the likeliest first. Empty at NT and AT."""
    suit_splits: Named[list[TrumpSplit]] | None = None
    """At NT and AT, the same for each suit."""

    holders: Frame
    """The `holds`, a row for each card and seat."""
    splits: Frame
    """The `trump_splits`, or the `suit_splits` with their `suit`."""


def other_seats(result: OddsResult) -> list[str]:
    """From the next to play."""
    return list((result.suit_splits["S"] if result.suit_splits else result.trump_splits)[0].split)
