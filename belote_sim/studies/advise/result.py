"""What `advise` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields, sometimes
from belote_sim.stats.estimate import Estimate
from belote_sim.studies.shared.teams import TeamInfo


class Prospect(Fields):
    bid: str
    """pass, or a suit's letter."""
    margin: Estimate
    """Your team's score less theirs on the deal."""
    gain: Estimate = sometimes()
    """Of a take: its margin less that of passing."""
    made_rate: Estimate = sometimes()
    """Of a take: how often it is made."""
    match_win: Estimate = sometimes()
    """At a match score: your chance in the match."""


class AdviseResult(Result):
    """How each legal bid would do."""

    hand: str
    """Your five cards."""
    face_up: str
    """The card that is turned up."""
    position: int
    """From 1 for the forehand."""
    round: int
    """1 or 2."""
    score: str | None
    """The match score, ours first, if one was given."""
    deals: int
    """How many deals fitted the passes so far."""
    reached_rate: Estimate
    """The share of the deals on which the earlier seats passed."""
    partner: TeamInfo
    """How your side bid on and played."""
    opponents: TeamInfo
    """How they did."""
    options: list[Prospect]
    """Passing, and each legal take."""
    best: str
    """The bid that did best."""
    runner_up: str
    """The bid that did next best."""
    lead: Estimate
    """Of the best over the runner-up: in points, or at a match score in the chance of winning."""
    too_close: bool
    """Whether that lead could be nothing."""

    bids: Frame
    """The `options`."""
    margins: Frame
    """How often each bid led to each margin."""
    scores: Frame
    """How often each bid led to each score of yours."""
