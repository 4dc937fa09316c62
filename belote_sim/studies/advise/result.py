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


class Level(Fields):
    """The same question, with one team in all four seats."""

    name: str
    """Who plays so, in words."""
    team: str
    """As it can be typed."""
    deals: int
    """How many deals fitted the passes so far, as this team bids."""
    best: str
    """The bid that did best."""
    too_close: bool
    """Whether its lead over the next best could be nothing."""
    lead: Estimate
    """Of its best bid over the one advised, or over the next best if they are the same."""
    options: list[Prospect]
    """Passing, and each legal take."""


class AdviseResult(Result):
    """How each legal bid would do."""

    hand: str
    """Your five cards, with a ? for each that is left to chance."""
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
    wariness: int = 0
    """If `expert` almost never passes so: how many points warier those seats are taken to be."""
    me: TeamInfo | None = None
    """How you bid on and played, if not as your partner."""
    partner: TeamInfo
    """How your partner did."""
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
    levels: list[Level] = sometimes()
    """Each level of play at which this turn comes. Left out with `no_levels`."""
    holds: bool = sometimes()
    """Whether no level is sure that another bid is better. Left out with `no_levels`."""

    bids: Frame
    """The `options`."""
    margins: Frame
    """How often each bid led to each margin."""
    scores: Frame
    """How often each bid led to each score of yours."""
