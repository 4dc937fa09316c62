"""What `advise` answers."""

from belote_sim.commands.result import Frame, Result
from belote_sim.fields import Fields
from belote_sim.stats.corrections import among
from belote_sim.stats.estimate import Estimate, surely_above
from belote_sim.studies.shared.presentation.teams import TeamInfo


class Prospect(Fields):
    """How one bid would do."""

    bid: str
    """pass, a suit's letter, NT or AT. In Contrée, a call as a record spells it, such as 100H."""
    margin: Estimate
    """Your team's score less theirs on the deal."""
    gain: Estimate | None = None
    """Of any bid but the pass: its margin less that of passing."""
    made_rate: Estimate | None = None
    """Of any bid but the pass: how often it is made. In Contrée the auction goes on, so this is of
    the contracts that your team comes to play; after a double, it is of theirs."""
    take_rate: Estimate | None = None
    """In Contrée: how often your team comes to play the contract."""
    match_win: Estimate | None = None
    """At a match score: your chance in the match."""


class Level(Fields):
    """The same question, with one team in the three other seats."""

    name: str
    """The level in words, such as "club players"."""
    team: str
    """The team, spelled as a command takes it."""
    deals: int
    """How many deals fitted the auction so far, as this team bids."""
    best: str
    """The bid that did best."""
    too_close: bool
    """Whether its lead over the next best could be due to luck."""
    lead: Estimate
    """How much better this level's best bid is than the advised one. If they are the same, it is
    compared with the next best."""
    options: list[Prospect]
    """Passing, and each legal take."""


class RoundTwo(Fields):
    """The take that a pass in round 1 waits for."""

    suit: str
    """Its letter, or NT or AT."""
    rate: Estimate
    """The share of the deals on which the auction comes back to you, and you take it."""


class AdviseResult(Result):
    """How each legal bid would do."""

    hand: str
    """Your cards, with a ? for each that is left to chance."""
    face_up: str | None
    """The card that is turned up. None in Contrée."""
    calls: list[str] | None = None
    """In Contrée, the calls so far."""
    position: int
    """From 1 for the forehand."""
    round: int
    """From 1 for your first turn to speak."""
    score: str | None
    """The match score, ours first, if one was given."""
    target: int | None = None
    """With a score: the points that win the match."""
    deals: int
    """How many deals fitted the auction so far."""
    reached_rate: Estimate | None = None
    """The share of the deals on which the earlier seats passed. None in Contrée."""
    leeway: int = 0
    """In Contrée, 0 unless the named bidders would almost never make the calls so far. Then the
    others hold hands with which `expert` thinks their calls at most so many points behind its own.
    At 1000, the calls were not read at all."""
    wariness: int = 0
    """How many points of `boldness` were taken from the seats before you, so that your turn comes
    often enough. It is 0 unless `expert` almost never passes at those turns."""
    me: TeamInfo | None = None
    """How you bid later and played. It is None if that was as your partner did."""
    partner: TeamInfo
    """How your partner bid and played."""
    opponents: TeamInfo
    """How the opponents bid and played."""
    options: list[Prospect]
    """Passing, and each legal take. In Contrée, each sensible call."""
    best: str
    """The bid that did best."""
    runner_up: str
    """The bid that did next best."""
    lead: Estimate
    """How much better the best bid is than the runner-up. It is in points, or at a match score in
    the chance of winning."""
    too_close: bool
    """Whether that lead could be due to luck."""
    round_two: RoundTwo | None = None
    """If a pass is best, and owes a third of its lead or more to your take in round 2."""
    levels: list[Level] | None = None
    """Each level of play at which this turn comes. None with `no_levels`."""
    holds: bool | None = None
    """Whether no level is sure that another bid is better. None with `no_levels`."""

    bids: Frame
    """The `options`."""
    margins: Frame
    """How often each bid led to each margin."""
    scores: Frame
    """How often each bid led to each score of yours."""


def disputing(levels: list[Level] | None, advised: str) -> list[Level]:
    """The levels that are sure of another bid, allowing for all the bids and levels compared."""
    rivals = sum(len(level.options) - 1 for level in levels or [])
    others = (level for level in levels or [] if level.best != advised)
    return [level for level in others if surely_above(among(level.lead, rivals), 0)]
